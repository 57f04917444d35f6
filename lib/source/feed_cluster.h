/* The part of a feed that follows clusters. Each function is that of feed.h, for a fleet. */
#ifndef SOURCE_FEED_CLUSTER_H
#define SOURCE_FEED_CLUSTER_H

#include "source/source.h"
#include "source/usage.h"

struct watched_fleet {
    struct fleet fleet;
    struct usage_feed usage;
    int64_t wake_ms;
    struct err stale_reason;
    int64_t stale_since_ms;
};

/* The fleet is open. A cluster that cannot be read at first is tried again, if another can. */
MUST_CHECK bool clusters_begin(struct watched_fleet *watched, struct err *err);

void clusters_wait(struct watched_fleet *watched, const int *fds, size_t fd_count,
                   int64_t until_ms);
struct source_status clusters_status(const struct watched_fleet *watched);
void clusters_apply(struct watched_fleet *watched);

#endif
