#include "source/feed_cluster.h"

#include "sys/clock.h"

static void note_if_stalest(struct watched_fleet *watched, const struct fleet_member *member)
{
    const struct mirror_status *status = mirror_status(member->mirror);
    if (status->stale_since_ms == 0 ||
        (watched->stale_since_ms && watched->stale_since_ms <= status->stale_since_ms))
        return;
    watched->stale_since_ms = status->stale_since_ms;
    watched->stale_reason = status->failure;
    if (watched->fleet.clusters.len > 1)
        err_prefix(&watched->stale_reason, "%.*s", STR_ARG(member->snapshot->context));
}

static void step(struct watched_fleet *watched)
{
    watched->wake_ms = usage_feed_step(&watched->usage);
    watched->stale_since_ms = 0;
    FOR_EACH (const struct fleet_member, member, watched->fleet.clusters) {
        if (!member->mirror)
            continue;
        int64_t step_ms = mirror_step(member->mirror);
        int64_t dispatch_ms = client_dispatch(member->client);
        watched->wake_ms = MIN(watched->wake_ms, MIN(step_ms, dispatch_ms));
        note_if_stalest(watched, member);
    }
}

void clusters_wait(struct watched_fleet *watched, const int *fds, size_t fd_count, int64_t until_ms)
{
    http_wait_for(watched->fleet.http, fds, fd_count, MIN(until_ms, watched->wake_ms));
    step(watched);
}

/* Returns one that is still starting, or NULL. */
static const struct fleet_member *note_outcomes(const struct fleet *fleet)
{
    const struct fleet_member *starting = NULL;
    FOR_EACH (struct fleet_member, member, fleet->clusters) {
        const struct mirror_status *status = member->mirror ? mirror_status(member->mirror) : NULL;
        if (status && status->is_starting)
            starting = member;
        else if (status && status->has_picture)
            member->failure.kind = ERR_NONE;
        else if (status && status->failure.kind)
            member->failure = status->failure;
    }
    return starting;
}

bool clusters_begin(struct watched_fleet *watched, struct err *err)
{
    const struct fleet *fleet = &watched->fleet;
    FOR_EACH (struct fleet_member, member, fleet->clusters)
        if (member->client)
            member->mirror = mirror_start(member->client, &member->plan, member->snapshot);

    for (const struct fleet_member *starting; (starting = note_outcomes(fleet));) {
        clusters_wait(watched, NULL, 0,
                      fleet->options->progress("reading %s", client_server(starting->client).ptr));
        clusters_apply(watched);
    }
    return fleet_conclude(fleet, err);
}

struct source_status clusters_status(const struct watched_fleet *watched)
{
    struct source_status status = {.has_changes = watched->usage.has_news,
                                   .stale_since_ms = watched->stale_since_ms};
    if (status.stale_since_ms)
        status.stale_reason = str_from(watched->stale_reason.text);
    FOR_EACH (const struct fleet_member, member, watched->fleet.clusters)
        status.has_changes |= member->mirror && mirror_status(member->mirror)->has_changes;
    return status;
}

void clusters_apply(struct watched_fleet *watched)
{
    usage_feed_apply(&watched->usage);
    FOR_EACH (const struct fleet_member, member, watched->fleet.clusters) {
        member->snapshot->now = clock_unix_seconds();
        if (member->mirror)
            mirror_apply(member->mirror);
    }
}
