#include "sys/worker.h"

/* That of a main thread, for which the bounds on recursion were chosen. musl gives far less. */
#define STACK_BYTES ((size_t)8 << 20)

static void *work(void *context)
{
    struct worker *worker = context;
    worker->run(worker->context);
    atomic_store(&worker->is_done, true);
    return NULL;
}

bool worker_start(struct worker *worker, void (*run)(void *context), void *context)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes))
        return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    worker->run = run;
    worker->context = context;
    atomic_store(&worker->is_done, false);
    atomic_store(&worker->is_called_off, false);
    worker->is_busy = pthread_create(&worker->thread, &attributes, work, worker) == 0;
    pthread_attr_destroy(&attributes);
    return worker->is_busy;
}

static bool join(struct worker *worker)
{
    if (!worker->is_busy)
        return false;
    pthread_join(worker->thread, NULL);
    worker->is_busy = false;
    return true;
}

bool worker_collect(struct worker *worker)
{
    return atomic_load(&worker->is_done) && join(worker);
}

void worker_call_off(struct worker *worker)
{
    atomic_store(&worker->is_called_off, true);
}

bool worker_stop(struct worker *worker)
{
    worker_call_off(worker);
    return join(worker);
}
