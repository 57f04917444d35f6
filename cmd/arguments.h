/* Parses a command line with kubectl's syntax: --flag value, --flag=value, -f value, -fvalue and
 * -f=value, anywhere among the other words, and with no abbreviations. */
#ifndef CMD_ARGUMENTS_H
#define CMD_ARGUMENTS_H

#include "base/err.h"
#include "cmd/flags.h"
#include "cmd/options.h"

/* words is without the program's name. An error never quotes the value of an unknown flag. */
MUST_CHECK bool arguments_parse(struct arena *arena, str_list words, struct options *options,
                                struct err *err);

/* NULL if there is none. A name of one character is taken for a flag's letter. */
const struct flag *flag_find(struct str name);

/* "a, b or c". */
struct str flag_choices(struct arena *arena, const struct flag *flag);

#endif
