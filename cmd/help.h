/* The pages of help. Each fits 80 columns and 24 lines. */
#ifndef CMD_HELP_H
#define CMD_HELP_H

#include "base/str.h"

/* What `help` takes besides a command's name, each with a summary. */
pair_list help_topics(struct arena *arena);

#endif
