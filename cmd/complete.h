/* Completes commands, flags, their choices and columns, from the same tables as the help. */
#ifndef CMD_COMPLETE_H
#define CMD_COMPLETE_H

#include "cmd/commands.h"

/* As a first word, it asks for the completions of the rest. No node can have this name. */
#define COMPLETE_WORD "__complete"

/* The last word is the one being typed, and may be empty. */
enum exit_status complete(struct arena *arena, str_list words);

#endif
