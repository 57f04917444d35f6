/* Shell completion, in the protocol that kubectl expects of a plugin: the words so far come as
 * arguments, and each candidate goes on a line with its description, followed by a directive. The
 * scripts in completions/ speak it too. */
#ifndef CLI_COMPLETE_H
#define CLI_COMPLETE_H

#include "cli/commands.h"

/* As a first word, it asks for the completions of the rest. No node can have this name. */
#define COMPLETE_WORD "__complete"

/* So does being run through a link whose name begins so, as kubectl does it. */
#define COMPLETE_PROGRAM_PREFIX "kubectl_complete-"

/* The last word is the one being typed, and may be empty. */
enum exit_status complete(struct arena *arena, const struct command_spec *const *commands,
                          str_list words);

#endif
