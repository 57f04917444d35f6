/* The candidates that only a cluster can tell, or the saved objects that stand for one. */
#ifndef CLI_COMPLETE_LIVE_H
#define CLI_COMPLETE_LIVE_H

#include "cli/commands.h"

/* Names with their descriptions, from the source that the options name. It never prompts, and gives
 * none on any failure or after a few seconds. */
pair_list live_candidates(struct arena *arena, const struct options *options, enum candidates kind);

#endif
