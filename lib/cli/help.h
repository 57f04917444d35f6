/* The pages of help. Each fits 80 columns and 24 lines. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/commands.h"

/* What `help` takes besides a command's name, each with a summary. */
pair_list help_topics(struct arena *arena);

/* Prints the page that the arguments name; with --help, that of the options' command. */
enum exit_status help_run(struct arena *arena, const struct options *options);

#endif
