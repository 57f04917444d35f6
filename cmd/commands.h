/* The table of commands. Each row is a file here, which defines a command_spec. */
#ifndef CMD_COMMANDS_H
#define CMD_COMMANDS_H

#include "cli/commands.h"

/* The default first, and the others as --help lists them. It ends in NULL. */
extern const struct command_spec *const all_commands[];

#endif
