#include "cmd/source_cluster.h"

#include "cmd/console.h"
#include "cmd/fleet.h"
#include "cmd/source_usage.h"
#include "sys/clock.h"

static void finish(struct cluster *cluster)
{
    if (fetch_result(cluster->fetch, &cluster->failure))
        cluster->failure.kind = ERR_NONE;
    fetch_free(cluster->fetch);
    cluster->fetch = NULL;
    if (cluster->failure.kind) {
        client_free(cluster->client);
        cluster->client = NULL;
    }
}

static int64_t show_progress(const struct cluster *cluster)
{
    struct fetch_progress progress = fetch_progress(cluster->fetch);
    const char *server = client_server(cluster->client).ptr;
    if (progress.nodes_wanted == 0)
        return console_progress("reading %s", server);
    return console_progress("reading %s: %zu of %zu GPU nodes", server, progress.nodes_read,
                            progress.nodes_wanted);
}

/* Returns false once all are over. */
static bool step(struct fleet *fleet)
{
    const struct cluster *busy = NULL;
    int64_t wake_ms = CLOCK_NEVER;
    FOR_EACH (struct cluster, cluster, fleet->clusters) {
        if (cluster->fetch && fetch_is_done(cluster->fetch))
            finish(cluster);
        if (!cluster->fetch)
            continue;
        int64_t dispatch_ms = client_dispatch(cluster->client);
        wake_ms = MIN(wake_ms, dispatch_ms);
        busy = cluster;
    }
    if (!busy)
        return false;
    int64_t progress_ms = show_progress(busy);
    http_wait(fleet->http, MIN(wake_ms, progress_ms));
    return true;
}

bool read_clusters(struct arena *arena, const struct options *options,
                   const struct interest *interest, str_list node_names, snapshot_group *snapshots,
                   struct err *err)
{
    struct fleet fleet;
    struct fetch_plan plan = {interest, node_names, .is_consistent = options->consistent};
    if (!fleet_open(arena, options, plan, snapshots, &fleet, err))
        return false;
    FOR_EACH (struct cluster, cluster, fleet.clusters)
        if (cluster->client)
            cluster->fetch = fetch_start(cluster->client, &cluster->plan, cluster->snapshot);

    console_progress_begin();
    while (step(&fleet))
        continue;
    console_progress_end();
    bool ok = fleet_conclude(&fleet, err) && read_usage(options, &fleet, err);
    fleet_free(&fleet);
    return ok;
}
