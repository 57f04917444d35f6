/* One piece of work at a time on a second thread, for a loop that must not wait. {0} is idle. */
#ifndef SYS_WORKER_H
#define SYS_WORKER_H

#include "base/macros.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

struct worker {
    bool is_busy;              /* from worker_start until it is collected */
    atomic_bool is_called_off; /* for the work to read, so that it can end early */

    atomic_bool is_done;
    pthread_t thread;
    void (*run)(void *context);
    void *context;
};

/* The context is the thread's until the worker is collected. False if no thread could be had. */
MUST_CHECK bool worker_start(struct worker *worker, void (*run)(void *context), void *context);

/* True once for each piece of work, when it has ended. It never waits. */
bool worker_collect(struct worker *worker);

void worker_call_off(struct worker *worker);

/* Calls the work off, and waits for it to end. Returns whether there was any. */
bool worker_stop(struct worker *worker);

#endif
