/* What -w does: the live view on a terminal, and otherwise a report after each change. */
#ifndef CLI_WATCH_H
#define CLI_WATCH_H

#include "cli/inspection.h"

/* The inspection has its flags read, and no snapshots yet. The arena lasts for the run. */
bool watch_is_live(const struct options *options);

enum exit_status watch_run(struct inspection *inspection, const struct inquiry *inquiry);

#endif
