#include "source/fleet.h"

#include "base/version.h"
#include "kube/fetch.h"
#include "kube/informer.h"
#include "sys/clock.h"
#include "sys/http_library.h"

/* What tells a cluster's own Prometheus from one that only watches an application. */
#define USAGE_METRICS "DCGM_FI_DEV_.*|hami_.*|HostGPUMemoryUsage|vGPU.*"
#define HISTORY_METRICS "kube_pod_status_phase|kube_pod_container_resource_requests|hami_.*|vGPU.*"

/* Made on first use, since a report from files has no need of it. */
static struct http *fleet_http(struct fleet *fleet)
{
    if (!fleet->http)
        fleet->http = http_new();
    return fleet->http;
}

struct client *fleet_log_in(struct fleet *fleet, const struct kube_target *target, int64_t limit_ms,
                            struct err *err)
{
    if (!http_library_check(err))
        return NULL;
    const struct source_options *options = &fleet->options;
    struct client_options client_options = {
        .user_agent = PROGRAM "/" VERSION,
        .request_timeout_ms = limit_ms ? limit_ms : options->request_timeout_ms,
        .qps = options->qps,
        .burst = MAX(options->burst, 1),
        .is_lasting = options->watch,
        .log = options->log,
    };
    struct client *client = client_new(fleet_http(fleet), target, &client_options, err);
    if (client)
        VEC_PUSH(fleet->arena, &fleet->clients, client);
    return client;
}

struct prometheus *fleet_prometheus(struct fleet *fleet, const struct snapshot *snapshot,
                                    int64_t limit_ms)
{
    const struct source_options *options = &fleet->options;
    struct prometheus_options server = {
        .access = &fleet->prometheus,
        .http = fleet_http(fleet),
        .sought = options->usage.is_for_history ? HISTORY_METRICS : USAGE_METRICS,
        .timeout_ms = options->request_timeout_ms ? options->request_timeout_ms : limit_ms,
        .user_agent = PROGRAM "/" VERSION,
        .log = options->log,
    };
    if (options->usage.prometheus.url.len)
        return prometheus_new(&server);
    FOR_EACH (const struct plan, plan, fleet->clusters)
        if (plan->snapshot == snapshot)
            server.cluster = plan->client;
    return server.cluster ? prometheus_new(&server) : NULL;
}

struct feed fleet_follow(const struct fleet *fleet, struct plan *plan)
{
    return fleet->options.watch ? informers_start(plan) : fetch_start(plan);
}

static void step_feed(struct fleet *fleet, const struct feed *feed)
{
    struct feed_status *all = &fleet->status, own = {.wake_ms = CLOCK_NEVER};
    feed->step(feed->context, &own);
    all->wake_ms = MIN(all->wake_ms, own.wake_ms);
    all->has_changes |= own.has_changes;
    if (own.awaited && !all->awaited) {
        all->awaited = own.awaited;
        all->nodes_read = own.nodes_read;
        all->nodes_wanted = own.nodes_wanted;
    }
    if (own.stale_since_ms && (!all->stale_since_ms || own.stale_since_ms < all->stale_since_ms)) {
        all->stale_since_ms = own.stale_since_ms;
        fleet->stale_reason = *own.stale_reason;
        if (fleet->snapshots->len > 1)
            err_prefix(&fleet->stale_reason, "%.*s", STR_ARG(feed->snapshot->context));
    }
}

void fleet_step(struct fleet *fleet)
{
    fleet->status = (struct feed_status){.wake_ms = CLOCK_NEVER};
    FOR_EACH (const struct feed, feed, fleet->feeds)
        step_feed(fleet, feed);
    FOR_EACH (struct client *const, client, fleet->clients) {
        int64_t dispatch_ms = client_dispatch(*client);
        fleet->status.wake_ms = MIN(fleet->status.wake_ms, dispatch_ms);
    }
}

void fleet_apply(struct fleet *fleet)
{
    FOR_EACH (const struct feed, feed, fleet->feeds)
        if (feed->apply)
            feed->apply(feed->context);
    fleet->status.has_changes = false;
    fleet->status.wake_ms = 0; /* a feed may have waited for these changes */
}

void fleet_sync(struct fleet *fleet)
{
    const struct feed_status *status = &fleet->status;
    for (fleet_step(fleet); status->awaited; fleet_step(fleet)) {
        int64_t progress_ms =
            status->nodes_wanted
                ? fleet->options.progress("reading %s: %zu of %zu GPU nodes", status->awaited,
                                          status->nodes_read, status->nodes_wanted)
                : fleet->options.progress("reading %s", status->awaited);
        http_wait(fleet->http, NULL, 0, MIN(status->wake_ms, progress_ms));
    }
    fleet_apply(fleet);
}

void fleet_free(struct fleet *fleet)
{
    FOR_EACH (const struct feed, feed, fleet->feeds)
        feed->free(feed->context);
    FOR_EACH (struct plan, plan, fleet->clusters)
        plan_free(plan);
    FOR_EACH (struct client *const, client, fleet->clients)
        client_free(*client);
    http_free(fleet->http);
    *fleet = (struct fleet){.options = fleet->options, .capi = fleet->capi};
}
