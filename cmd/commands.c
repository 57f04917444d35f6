#include "cmd/commands.h"

const struct command_spec *const all_commands[] = {
    &command_classic,  &command_nodes,   &command_gpus,  &command_pods, &command_by,
    &command_why,      &command_fit,     &command_check, &command_idle, &command_groups,
    &command_snapshot, &command_version, &command_help,  NULL,
};

const struct command_spec *command_find(struct str word)
{
    for (const struct command_spec *const *command = all_commands; *command; command++)
        if (word.len && str_is(word, (*command)->name))
            return *command;
    return NULL;
}
