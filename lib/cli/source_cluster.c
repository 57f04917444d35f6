#include "cli/source_cluster.h"

#include "cli/console.h"
#include "cli/fleet.h"
#include "cli/source_usage.h"
#include "sys/clock.h"

static void finish(struct fleet_member *member)
{
    if (fetch_result(member->fetch, &member->failure))
        member->failure.kind = ERR_NONE;
    fetch_free(member->fetch);
    member->fetch = NULL;
    if (member->failure.kind) {
        client_free(member->client);
        member->client = NULL;
    }
}

static int64_t show_progress(const struct fleet_member *member)
{
    struct fetch_progress progress = fetch_progress(member->fetch);
    const char *server = client_server(member->client).ptr;
    if (progress.nodes_wanted == 0)
        return console_progress("reading %s", server);
    return console_progress("reading %s: %zu of %zu GPU nodes", server, progress.nodes_read,
                            progress.nodes_wanted);
}

/* Returns false once all are over. */
static bool step(struct fleet *fleet)
{
    const struct fleet_member *busy = NULL;
    int64_t wake_ms = CLOCK_NEVER;
    FOR_EACH (struct fleet_member, member, fleet->clusters) {
        if (member->fetch && fetch_is_done(member->fetch))
            finish(member);
        if (!member->fetch)
            continue;
        int64_t dispatch_ms = client_dispatch(member->client);
        wake_ms = MIN(wake_ms, dispatch_ms);
        busy = member;
    }
    if (!busy)
        return false;
    int64_t progress_ms = show_progress(busy);
    http_wait(fleet->http, MIN(wake_ms, progress_ms));
    return true;
}

bool read_clusters(struct arena *arena, const struct options *options,
                   const struct read_set *read_set, str_list node_names, snapshot_set *snapshots,
                   struct err *err)
{
    struct fleet fleet;
    struct fetch_plan plan = {read_set, node_names, .is_consistent = options->consistent};
    if (!fleet_open(arena, options, plan, snapshots, &fleet, err))
        return false;
    FOR_EACH (struct fleet_member, member, fleet.clusters)
        if (member->client)
            member->fetch = fetch_start(member->client, &member->plan, member->snapshot);

    console_progress_begin();
    while (step(&fleet))
        continue;
    console_progress_end();
    bool ok = fleet_conclude(&fleet, err) && read_usage(options, &fleet, err);
    fleet_free(&fleet);
    return ok;
}
