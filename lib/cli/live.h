/* The live view: one loop that serves the source and the keyboard until the user leaves. */
#ifndef CLI_LIVE_H
#define CLI_LIVE_H

#include "cli/run.h"

/* stdin and stdout must be a terminal. The run has its source open. */
enum exit_status live_run(struct run *run);

#endif
