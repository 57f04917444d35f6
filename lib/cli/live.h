/* The live view: one loop that serves the source and the keyboard until the user leaves. */
#ifndef CLI_LIVE_H
#define CLI_LIVE_H

#include "cli/inspection.h"
#include "source/source.h"

/* Adds what the findings and the verdicts need. */
void live_widen(struct arena *arena, struct read_set *read_set);

/* stdin and stdout must be a terminal. The inspection comes with a ledger, not yet filtered. */
enum exit_status live_run(struct inspection *inspection, struct source *source,
                          str_list node_names);

#endif
