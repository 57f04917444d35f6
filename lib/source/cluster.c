#include "source/fleet.h"
#include "source/usage.h"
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

static int64_t show_progress(const struct fleet *fleet, const struct fleet_member *member)
{
    struct fetch_progress progress = fetch_progress(member->fetch);
    const char *server = client_server(member->client).ptr;
    if (progress.nodes_wanted == 0)
        return fleet->options->progress("reading %s", server);
    return fleet->options->progress("reading %s: %zu of %zu GPU nodes", server, progress.nodes_read,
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
    int64_t progress_ms = show_progress(fleet, busy);
    http_wait(fleet->http, MIN(wake_ms, progress_ms));
    return true;
}

bool read_clusters(struct fleet *fleet, struct err *err)
{
    FOR_EACH (struct fleet_member, member, fleet->clusters)
        if (member->client)
            member->fetch = fetch_start(member->client, &member->plan, member->snapshot);

    while (step(fleet))
        continue;
    return fleet_conclude(fleet, err);
}
