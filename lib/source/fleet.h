/* What the sources share: the snapshots that they fill, the clusters behind those, and one loop
 * that runs all their feeds. */
#ifndef SOURCE_FLEET_H
#define SOURCE_FLEET_H

#include "kube/feed.h"
#include "kube/plan.h"
#include "metrics/prometheus.h"
#include "nodegroup/capi.h"
#include "source/options.h"

/* Set the first four, and zero the rest. */
struct fleet {
    struct arena *arena;
    struct source_options options;
    struct read_set *read_set;
    snapshot_set *snapshots;

    struct capi_settings capi;
    struct prometheus_access prometheus;
    struct kubeconfig config;
    VEC(struct plan) clusters; /* none for files; one whose login failed has no client */
    struct http *http;
    VEC(struct client *) clients;
    VEC(struct feed) feeds; /* stepped and applied in this order, and freed with the fleet */

    struct feed_status status; /* of all feeds, as of the last step */
    struct err stale_reason;
};

/* The client is the fleet's to dispatch and free. A limit of 0 stands for that of
 * --request-timeout. NULL on failure. */
struct client *fleet_log_in(struct fleet *fleet, const struct kube_target *target, int64_t limit_ms,
                            struct err *err);

/* The server that the options name, for the cluster of that snapshot. It is the caller's to step
 * and to free. --request-timeout overrides the limit. NULL if it takes a login that has failed. */
struct prometheus *fleet_prometheus(struct fleet *fleet, const struct snapshot *snapshot,
                                    int64_t limit_ms);

/* Reads the plan once or watches it, as the options say. */
struct feed fleet_follow(const struct fleet *fleet, struct plan *plan);

void fleet_step(struct fleet *fleet);
void fleet_apply(struct fleet *fleet);

/* Blocks, showing progress, until each feed's first read is over and applied. */
void fleet_sync(struct fleet *fleet);

void fleet_free(struct fleet *fleet);

#endif
