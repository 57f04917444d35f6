/* What a command is made of. Each is one file in cmd/, and one row of the table there. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/flags.h"
#include "cli/options.h"
#include "tui/pages.h"

/* A contract: see docs/scripts.md. */
enum exit_status {
    EXIT_ANSWERED = 0,
    EXIT_NO_ANSWER = 1,
    EXIT_USAGE = 2,
    EXIT_NEGATIVE = 3,
    EXIT_PARTIAL = 4,
};

#define READS_A_CLUSTER (FLAGS_GENERAL | FLAGS_SOURCE | KUBECTL_FLAGS)
#define PRINTS_A_VIEW (READS_A_CLUSTER | FLAGS_OUTPUT | FLAGS_TABLE | ALL_FILTERS)

/* The members of a command whose arguments are any number of nodes. */
#define TAKES_NODES                                                                                \
    .arguments = "[NODE...]", .most_arguments = SIZE_MAX, .candidates = CANDIDATES_NODES

enum form {
    FORM_DOCUMENT,
    FORM_METRICS,
    FORM_TABLE,
    FORM_TEXT,
};

struct run;

struct command_spec {
    const char *name; /* empty for the default; "plan drain" for a subcommand */
    const char *arguments;
    const char *summary;
    const char *const *examples; /* pairs of arguments and what they answer; ends in NULL */
    flag_list own_flags;
    size_t own_size; /* of options.own, which starts as zeros: its flags, question and result */
    size_t least_arguments, most_arguments;
    unsigned flag_groups;
    enum candidates candidates; /* for the arguments; nodes also select what is read */
    const column_list *columns; /* those that --sort-by takes */
    bool has_subcommands;       /* and does nothing without one */
    bool reads_all_nodes;       /* whichever are named */
    bool lists_pods;            /* so -l selects pods */
    enum page tab;              /* of the live view */

    /* For a command that reads no cluster, in place of all below. It prints its own errors. */
    enum exit_status (*run)(struct arena *arena, const struct options *options);

    /* Optional: it reads the arguments before anything is fetched, says what to fetch, adds to the
     * snapshots before they are accounted, and asks its question once the report is there. */
    bool (*prepare)(struct run *run, struct err *err);
    void (*needs)(struct arena *arena, struct read_set *read_set);
    void (*amend)(struct run *run);
    void (*ask)(struct run *run);

    /* The forms of its answer, which decide what -o takes. A document serves JSON and YAML, and an
     * array stands for several. The text replaces the table, except in CSV or if it returns false.
     * The notes come last, and are optional. */
    struct doc *(*document)(struct run *run);
    void (*metrics)(struct run *run);
    struct table (*table)(struct run *run);
    bool (*text)(struct run *run);
    void (*notes)(struct run *run, enum form form);
};

/* NULL if the word names none of the options' commands. */
const struct command_spec *command_find(const struct options *options, struct str word);

/* The command's own word, if it is one of the parent's; else empty. The default's are all that are
 * no subcommand. */
struct str command_word(const struct command_spec *command, const struct command_spec *parent);

/* NULL if the word names none of the parent's. */
const struct command_spec *subcommand_find(const struct options *options,
                                           const struct command_spec *parent, struct str word);

/* The name of the command that a mistyped word comes close to, or NULL. */
const char *command_guess(const struct options *options, struct str word);

/* Whether its arguments are the only nodes that it reads. */
bool command_selects_nodes(const struct command_spec *command);

bool command_takes(const struct command_spec *command, const struct flag *flag);
bool command_takes_files(const struct command_spec *command); /* as its arguments */
bool command_writes(const struct command_spec *command, enum output_format format);

/* All that it takes, its own first. */
flag_list command_flags(struct arena *arena, const struct command_spec *command);

/* Those of a flag's choices that the command takes. */
str_list command_choices(struct arena *arena, const struct command_spec *command,
                         const struct flag *flag);

/* "a, b or c". */
struct str either_of(struct arena *arena, str_list names);

#endif
