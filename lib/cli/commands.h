/* The table of commands. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/flags.h"
#include "cli/options.h"
#include "report/table.h"

/* A contract: see docs/usage.md. */
enum exit_status {
    EXIT_ANSWERED = 0,
    EXIT_NO_ANSWER = 1,
    EXIT_USAGE = 2,
    EXIT_NEGATIVE = 3,
    EXIT_PARTIAL = 4,
};

#define READS_A_CLUSTER (FLAGS_GENERAL | FLAGS_SOURCE | KUBECTL_FLAGS)
#define PRINTS_A_VIEW (READS_A_CLUSTER | FLAGS_OUTPUT | FLAGS_TABLE | ALL_FILTERS)

#define FORMAT_BIT(format) (1U << (format))

struct command_spec {
    const char *name; /* empty for the classic report */
    const char *arguments;
    const char *summary;
    const char *const *examples; /* pairs of arguments and what they answer; ends in NULL */
    unsigned flag_groups;
    unsigned lacked_formats; /* FORMAT_BITs */
    size_t least_arguments, most_arguments;
    enum candidates candidates; /* for the arguments */
    const column_list *columns; /* those that --sort-by takes */
    bool lists_pods;            /* so -l selects pods */

    /* Prints its own errors. The arena lives as long as the run. */
    enum exit_status (*run)(struct arena *arena, const struct options *options);
};

/* The first is the default. It ends in NULL. */
extern const struct command_spec *const all_commands[];

/* Each stands beside its code. */
extern const struct command_spec command_classic, command_nodes, command_gpus, command_pods,
    command_by, command_check, command_why, command_fit, command_idle, command_groups,
    command_snapshot, command_version, command_help;

/* NULL if the word names no command. */
const struct command_spec *command_find(struct str word);

/* The name of the command that a mistyped word comes close to, or NULL. */
const char *command_guess(struct str word);

/* Those of a flag's choices that the command takes. */
str_list command_choices(struct arena *arena, const struct command_spec *command,
                         const struct flag *flag);

/* "a, b or c". */
struct str either_of(struct arena *arena, str_list names);

#endif
