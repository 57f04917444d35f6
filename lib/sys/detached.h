/* Work that must neither disturb the terminal nor take long, whatever programs it starts. */
#ifndef SYS_DETACHED_H
#define SYS_DETACHED_H

#include "base/str.h"

struct detached_work {
    void (*run)(void *context);
    void *context;
    int64_t limit_ms;
    size_t max_output_bytes;
};

/* Runs the work in a child that has no terminal, no stdin and no stderr. Returns its stdout, or
 * nothing if it is not done within the limits. Call it before any thread is started.
 *
 * A program that the work has started is left to finish: a credential plugin that is killed may
 * lose a refresh token. */
struct str detached_run(struct arena *arena, struct detached_work work);

#endif
