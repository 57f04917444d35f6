#include "cmd/commands.h"

#define COMMANDS(ROW)                                                                              \
    ROW(default)                                                                                   \
    ROW(models)                                                                                    \
    ROW(nodes)                                                                                     \
    ROW(gpus)                                                                                      \
    ROW(pods)                                                                                      \
    ROW(jobs)                                                                                      \
    ROW(by)                                                                                        \
    ROW(queues)                                                                                    \
    ROW(why)                                                                                       \
    ROW(fit)                                                                                       \
    ROW(plan)                                                                                      \
    ROW(plan_drain)                                                                                \
    ROW(plan_room)                                                                                 \
    ROW(plan_compact)                                                                              \
    ROW(check)                                                                                     \
    ROW(idle)                                                                                      \
    ROW(history)                                                                                   \
    ROW(groups)                                                                                    \
    ROW(snapshot)                                                                                  \
    ROW(diff)                                                                                      \
    ROW(version)                                                                                   \
    ROW(help)

#define DECLARE(name) extern const struct command_spec command_##name;
COMMANDS(DECLARE)

#define ADDRESS(name) &command_##name,
const struct command_spec *const all_commands[] = {COMMANDS(ADDRESS) NULL};
