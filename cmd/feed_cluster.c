#include "cmd/feed_cluster.h"

#include "cmd/console.h"
#include "sys/clock.h"

static void note_if_stalest(struct watched_fleet *watched, const struct cluster *cluster)
{
    const struct mirror_status *status = mirror_status(cluster->mirror);
    if (status->stale_since_ms == 0 ||
        (watched->stale_since_ms && watched->stale_since_ms <= status->stale_since_ms))
        return;
    watched->stale_since_ms = status->stale_since_ms;
    watched->stale_reason = status->failure;
    if (watched->fleet.clusters.len > 1)
        err_prefix(&watched->stale_reason, "%.*s", STR_ARG(cluster->snapshot->context));
}

static void step(struct watched_fleet *watched)
{
    watched->wake_ms = usage_feed_step(&watched->usage);
    watched->stale_since_ms = 0;
    FOR_EACH (const struct cluster, cluster, watched->fleet.clusters) {
        if (!cluster->mirror)
            continue;
        int64_t step_ms = mirror_step(cluster->mirror);
        int64_t dispatch_ms = client_dispatch(cluster->client);
        watched->wake_ms = MIN(watched->wake_ms, MIN(step_ms, dispatch_ms));
        note_if_stalest(watched, cluster);
    }
}

void clusters_wait(struct watched_fleet *watched, const int *fds, size_t fd_count, int64_t until_ms)
{
    http_wait_for(watched->fleet.http, fds, fd_count, MIN(until_ms, watched->wake_ms));
    step(watched);
}

/* Returns one that is still starting, or NULL. */
static const struct cluster *note_outcomes(const struct fleet *fleet)
{
    const struct cluster *starting = NULL;
    FOR_EACH (struct cluster, cluster, fleet->clusters) {
        const struct mirror_status *status =
            cluster->mirror ? mirror_status(cluster->mirror) : NULL;
        if (status && status->is_starting)
            starting = cluster;
        else if (status && status->has_picture)
            cluster->failure.kind = ERR_NONE;
        else if (status && status->failure.kind)
            cluster->failure = status->failure;
    }
    return starting;
}

bool clusters_begin(struct watched_fleet *watched, struct err *err)
{
    const struct fleet *fleet = &watched->fleet;
    FOR_EACH (struct cluster, cluster, fleet->clusters)
        if (cluster->client)
            cluster->mirror = mirror_start(cluster->client, &cluster->plan, cluster->snapshot);

    console_progress_begin();
    for (const struct cluster *starting; (starting = note_outcomes(fleet));) {
        clusters_wait(watched, NULL, 0,
                      console_progress("reading %s", client_server(starting->client).ptr));
        clusters_apply(watched);
    }
    console_progress_end();
    return fleet_conclude(fleet, err);
}

struct feed_status clusters_status(const struct watched_fleet *watched)
{
    struct feed_status status = {.has_changes = watched->usage.has_news,
                                 .stale_since_ms = watched->stale_since_ms};
    if (status.stale_since_ms)
        status.stale_reason = str_from(watched->stale_reason.text);
    FOR_EACH (const struct cluster, cluster, watched->fleet.clusters)
        status.has_changes |= cluster->mirror && mirror_status(cluster->mirror)->has_changes;
    return status;
}

void clusters_apply(struct watched_fleet *watched)
{
    usage_feed_apply(&watched->usage);
    FOR_EACH (const struct cluster, cluster, watched->fleet.clusters) {
        cluster->snapshot->now = clock_unix_seconds();
        if (cluster->mirror)
            mirror_apply(cluster->mirror);
    }
}
