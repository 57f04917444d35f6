/* Carries out a command line: help, a single answer, a watch or the live view. */
#ifndef CLI_EXECUTE_H
#define CLI_EXECUTE_H

#include "cli/commands.h"

/* Prints its own errors. */
enum exit_status execute(struct arena *arena, const struct options *options);

#endif
