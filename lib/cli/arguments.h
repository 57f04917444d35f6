/* Parses a command line with kubectl's syntax: --flag value, --flag=value, -f value, -fvalue and
 * -f=value, anywhere among the other words, and with no abbreviations. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "base/err.h"
#include "cli/flags.h"
#include "cli/options.h"

/* words is without the program's name. The options come with their commands, and zeros for the
 * rest. An error never quotes the value of an unknown flag. */
MUST_CHECK bool arguments_parse(struct arena *arena, str_list words, struct options *options,
                                struct err *err);

/* What the next word of an unfinished line would be. */
struct line_end {
    const struct flag *open_flag; /* its value, if this is set */
    bool is_literal;              /* it follows "--" */
    bool has_own_flags;           /* of the command, or of the default */
    bool has_conflict;            /* two of the flags before it cannot go together */
};

/* Takes what it can from an unfinished line, and passes over what is wrong. */
struct line_end arguments_skim(struct arena *arena, str_list words, struct options *options);

#endif
