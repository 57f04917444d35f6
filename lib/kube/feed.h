/* Something that fills a snapshot, or keeps it up to date, without ever blocking. Its user runs one
 * loop for all feeds: step each, dispatch the clients, and wait for the network. */
#ifndef KUBE_FEED_H
#define KUBE_FEED_H

#include "base/err.h"
#include "model/snapshot.h"

struct feed_status {
    int64_t wake_ms;  /* the monotonic time by which to step again */
    bool has_changes; /* waiting to be applied */

    /* What the first read waits for, as in "reading ...". NULL once that read is over. */
    const char *awaited;
    size_t nodes_read, nodes_wanted; /* whose pods; both 0 while that tells nothing */

    int64_t stale_since_ms; /* 0 unless changes may have been missed */
    const struct err *stale_reason;
};

struct feed {
    /* The status comes as zero, with wake_ms set to never. */
    void (*step)(void *context, struct feed_status *status);
    void (*apply)(void *context); /* NULL if it is only read once, straight into the snapshot */
    void (*free)(void *context);
    void *context;
    const struct snapshot *snapshot;
};

#endif
