/* The server's cache indexes pods by node, so one small list for each GPU node is far cheaper than
 * one of the whole cluster, except where the forecast or the rules below say otherwise. */
#include "kube/fetch.h"

#include "base/alloc.h"
#include "kube/outcome.h"
#include "kube/spot_check.h"
#include "sys/clock.h"

#include <stdlib.h>

/* On a slow link, only so many nodes are tried until all are known: lists that are given up have
 * still taken their share of it. */
#define SAMPLE_NODES 3

/* Any pod may repel one that waits, which shows no sign of it. The pods of so few nodes without
 * GPUs cost little, and make the answer certain. */
#define FEW_OTHER_NODES 50

/* Enough to keep every connection busy. One for each node would take more memory than the nodes. */
#define MAX_OPEN_POD_LISTS 128

/* The requests for one planned list: one for each node, or for each API version. */
struct requests {
    struct fetch *fetch;
    struct planned_list *list;
    VEC(struct listing *) listings;
    size_t first_version; /* that of the first listing */

    /* Of nodes and pods that come from the server's cache. */
    struct spot_check *check;
    struct str oldest_version;
    bool has_cached_list;
};

struct fetch {
    struct arena arena;
    struct plan *plan;
    bool is_over;
    VEC(struct requests *) requests; /* in the order of the plan's lists */
    struct requests *nodes, *pods;   /* their listings go as they end */

    bool lists_all_pods, has_asked_for_unbound;
    bool is_checked; /* the server's cache */
    size_t nodes_asked;
    struct forecast forecast;
    int64_t pause_until_ms; /* that the server has asked for */
};

static void cancel(struct requests *requests)
{
    while (requests->listings.len)
        listing_free(requests->listings.items[--requests->listings.len]);
}

static void end_check(struct requests *requests)
{
    spot_check_free(requests->check);
    requests->check = NULL;
}

static void drop(struct requests *requests, struct listing *listing)
{
    for (size_t i = 0; i < requests->listings.len; i++)
        if (requests->listings.items[i] == listing)
            requests->listings.items[i] = requests->listings.items[--requests->listings.len];
    listing_free(listing);
}

/* Only what was asked for arrives, and it is not held for long, so all of it is kept. */
static struct meta *observe(void *context, struct meta *object)
{
    plan_observe(((const struct requests *)context)->list, object);
    return object;
}

static void on_uncached(void *context);
static void on_put_off(void *context, int64_t until_ms);
static void on_done(void *context, struct listing *listing, const struct err *failure);

static void on_pods_of_a_node(void *context, struct listing *listing, const struct err *failure)
{
    struct fetch *fetch = ((struct requests *)context)->fetch;
    traffic_add(&fetch->forecast.by_node, listing_state(listing)->traffic);
    on_done(context, listing, failure);
}

static void list_nodes_or_pods(struct requests *requests, const struct str *node_name)
{
    struct fetch *fetch = requests->fetch;
    const struct plan *plan = fetch->plan;
    struct arena scratch = {0};
    struct listing_query query = plan_query(&scratch, requests->list, 0, node_name);
    query.not_before_ms = fetch->pause_until_ms;
    query.probes_cache =
        requests == fetch->nodes ? !node_name : node_name && plan->node_names.len != 1;
    if (!query.is_consistent && !requests->check && !fetch->is_checked && plan->node_names.len != 1)
        requests->check = spot_check_start(requests->list, NULL, STR(""));
    struct listing_handler handler = {observe, on_uncached, on_done, requests,
                                      .put_off = on_put_off};
    if (requests == fetch->pods && node_name && node_name->len)
        handler.done = on_pods_of_a_node;
    VEC_PUSH(&fetch->arena, &requests->listings,
             listing_start(plan->client, plan->read_set, &query, handler));
    arena_free(&scratch);
}

static void list_all_pods(struct fetch *fetch)
{
    cancel(fetch->pods);
    snapshot_clear(fetch->plan->snapshot, KIND_POD);
    fetch->lists_all_pods = fetch->plan->has_other_pods = true;
    list_nodes_or_pods(fetch->pods, NULL);
}

static void prefer_one_list(struct fetch *fetch, const char *reason)
{
    /* Even without the cache, one node costs no more than the cluster. */
    if (fetch->lists_all_pods || fetch->plan->node_names.len == 1)
        return;
    log_line(client_log(fetch->plan->client), LOG_DECISIONS, "listing all pods at once: %s",
             reason);
    list_all_pods(fetch);
}

static void on_uncached(void *context)
{
    struct fetch *fetch = ((struct requests *)context)->fetch;
    prefer_one_list(fetch, context == fetch->nodes
                               ? "the server does not list nodes from its cache"
                               : "the server does not list pods from its cache");
}

static void note_version(struct requests *requests, struct str version)
{
    if (!requests->has_cached_list ||
        version_number(version) < version_number(requests->oldest_version))
        requests->oldest_version = str_copy(&requests->fetch->arena, version);
    requests->has_cached_list = true;
}

static void on_done(void *context, struct listing *listing, const struct err *failure)
{
    struct requests *requests = context;
    struct fetch *fetch = requests->fetch;
    bool is_of_pods = requests == fetch->pods;
    if (!failure) {
        listing_commit(listing, fetch->plan->snapshot);
        if (listing_state(listing)->is_from_cache)
            note_version(requests, listing_state(listing)->version);
        fetch->plan->has_agent |= listing_state(listing)->has_agent;
    } else if (plan_fail(requests->list, failure)) {
        end_check(requests); /* it too has to keep to one namespace */
        list_all_pods(fetch);
        return;
    } else if (requests->list->state == LIST_FAILED) {
        cancel(requests);
        return;
    } else if (!is_of_pods && fetch->plan->node_names.len == 0) {
        prefer_one_list(fetch, "the nodes are forbidden");
    }
    drop(requests, listing);
}

static size_t lists_left(const struct fetch *fetch)
{
    return fetch->plan->new_gpu_nodes.len - fetch->nodes_asked + fetch->pods->listings.len;
}

static void on_put_off(void *context, int64_t until_ms)
{
    struct fetch *fetch = ((struct requests *)context)->fetch;
    if (context != fetch->pods || lists_left(fetch) <= FEW_LISTS)
        return;
    fetch->pause_until_ms = until_ms;
    prefer_one_list(fetch, "the server turns requests away");
}

static bool is_sampling(const struct fetch *fetch)
{
    return fetch->nodes->listings.len && link_is_slow(fetch->forecast.link, clock_monotonic_ms());
}

static void ask_for_pods(struct fetch *fetch)
{
    str_list wanted = fetch->plan->new_gpu_nodes;
    if (fetch->lists_all_pods)
        return;
    if (fetch->plan->wants_unbound_pods && !fetch->has_asked_for_unbound)
        list_nodes_or_pods(fetch->pods, &STR(""));
    fetch->has_asked_for_unbound = fetch->plan->wants_unbound_pods;
    size_t most = is_sampling(fetch) ? MIN(wanted.len, SAMPLE_NODES) : wanted.len;
    while (fetch->nodes_asked < most && fetch->pods->listings.len < MAX_OPEN_POD_LISTS)
        list_nodes_or_pods(fetch->pods, &wanted.items[fetch->nodes_asked++]);
}

/* The page that checks the cache has no selector, so the server counts the pods that follow it. */
static void update_forecast(struct fetch *fetch)
{
    const struct plan *plan = fetch->plan;
    struct forecast *forecast = &fetch->forecast;
    forecast->is_compressed = client_compresses(plan->client);
    forecast->node_count = plan->node_names.len ? 0 : plan->snapshot->objects[KIND_NODE].len;
    if (!fetch->pods->check)
        return;
    const struct listing_state *page = spot_check_state(fetch->pods->check);
    forecast->first_pods = page->traffic;
    if (page->remaining_count || !page->has_more)
        forecast->pod_count = page->traffic.items + page->remaining_count;
}

static void reconsider(struct fetch *fetch, struct feed_status *status)
{
    if (fetch->lists_all_pods || fetch->nodes->listings.len)
        return;
    update_forecast(fetch);
    struct estimate estimate =
        forecast_estimate(&fetch->forecast, lists_left(fetch), clock_monotonic_ms());
    status->wake_ms = MIN(status->wake_ms, estimate.again_ms);
    if (estimate.prefers_one_list)
        prefer_one_list(fetch,
                        str_format(&fetch->arena,
                                   "that takes about %.0f ms, and %zu nodes' lists %.0f ms",
                                   estimate.one_list_ms, lists_left(fetch), estimate.by_node_ms)
                            .ptr);
}

static bool has_few_other_nodes(const struct fetch *fetch)
{
    size_t all = fetch->plan->snapshot->objects[KIND_NODE].len;
    size_t with_gpus = fetch->plan->new_gpu_nodes.len;
    return fetch->nodes->listings.len == 0 && all > with_gpus && all - with_gpus <= FEW_OTHER_NODES;
}

/* GPU nodes may have none, as when their taint keeps every DaemonSet off. */
static void seek_agents(struct fetch *fetch)
{
    const struct plan *plan = fetch->plan;
    if (fetch->lists_all_pods || fetch->nodes->listings.len || fetch->pods->listings.len ||
        plan->pods->state != LIST_UNREAD || !plan_misses_agents(plan))
        return;
    log_line(client_log(plan->client), LOG_DECISIONS,
             "listing all pods at once: no DaemonSet's or static pod is in sight");
    list_all_pods(fetch);
}

static void step_pods(struct fetch *fetch, struct feed_status *status)
{
    if (fetch->plan->wants_other_pods)
        prefer_one_list(fetch, "a rule looks at the pods of nodes without GPUs");
    if (fetch->plan->has_waiting_pod && has_few_other_nodes(fetch))
        prefer_one_list(fetch, "a pod waits, and few nodes have no GPUs");
    reconsider(fetch, status);
    ask_for_pods(fetch);
    seek_agents(fetch);
    status->nodes_wanted = fetch->lists_all_pods ? 0 : fetch->plan->new_gpu_nodes.len;
    status->nodes_read = MIN(fetch->forecast.by_node.lists, status->nodes_wanted);
}

/* Asking for all versions of an API at once finds the one that the server has in no round trip. */
static void list_api_resource(struct requests *requests)
{
    struct arena *arena = &requests->fetch->arena;
    const struct planned_list *list = requests->list;
    const char *const *versions = list->type.api_resource->api_versions;
    requests->first_version = list->version;
    for (size_t i = list->version;
         versions[i] && (i == list->version || plan_tries_all_versions(list)); i++) {
        struct listing_query query = plan_query(arena, list, i, NULL);
        struct listing_handler handler = {.admit = observe, .context = requests};
        VEC_PUSH(arena, &requests->listings,
                 listing_start(list->plan->client, list->plan->read_set, &query, handler));
    }
}

/* The best version decides, once every better one is known to be absent. */
static void step_api_resource(struct requests *requests)
{
    struct planned_list *list = requests->list;
    while (list->state == LIST_UNREAD) {
        if (list->version - requests->first_version >= requests->listings.len) {
            cancel(requests);
            if (!plan_may_ask(list))
                return;
            list_api_resource(requests);
        }
        size_t version = list->version;
        struct listing *best = requests->listings.items[version - requests->first_version];
        const struct err *failure = listing_state(best)->failure;
        if (!listing_state(best)->is_done || (failure && !plan_can_judge(list, failure)))
            return;
        if (!failure) {
            listing_commit(best, list->plan->snapshot);
            plan_succeed(list);
        } else if (plan_fail(list, failure) && list->version == version) {
            cancel(requests); /* to ask again, in one namespace */
        }
    }
    cancel(requests);
}

static bool is_awaited(const struct requests *requests)
{
    const struct planned_list *list = requests->list;
    return list->type.api_resource ? list->state == LIST_UNREAD : requests->listings.len > 0;
}

static struct requests *add_requests(struct fetch *fetch)
{
    struct requests *requests = ARENA_NEW(&fetch->arena, struct requests);
    *requests = (struct requests){fetch, .list = fetch->plan->lists.items[fetch->requests.len]};
    return *VEC_PUSH(&fetch->arena, &fetch->requests, requests);
}

static void start_nodes_and_pods(struct fetch *fetch)
{
    const struct plan *plan = fetch->plan;
    if (plan->node_names.len == 0)
        list_nodes_or_pods(fetch->nodes, NULL);
    FOR_EACH (const struct str, name, plan->node_names)
        list_nodes_or_pods(fetch->nodes, name);

    if (plan->is_consistent)
        prefer_one_list(fetch, "a consistent read may not come from the cache");
    if (plan->read_set->wants_all_pods || plan->wants_other_pods)
        prefer_one_list(fetch, "the command needs them all");
    ask_for_pods(fetch);
}

/* A cache that has stopped for one kind of object has probably done so for all. */
static void read_past_cache(struct fetch *fetch)
{
    struct plan *plan = fetch->plan;
    log_line(client_log(plan->client), LOG_DECISIONS,
             "reading everything again: the server's cache may be behind");
    plan->is_consistent = true;
    FOR_EACH (struct planned_list *const, list, plan->lists) {
        struct delta_queue removal = {plan->snapshot, .type = (*list)->type};
        delta_queue_keep_only(&removal, &(struct str_set){0});
        delta_queue_apply(&removal);
        if ((*list)->state == LIST_READ || (*list)->state == LIST_PARTIAL)
            plan_set_state(*list, LIST_UNREAD);
    }
    fetch->lists_all_pods = fetch->has_asked_for_unbound = plan->has_other_pods = false;
    fetch->nodes_asked = 0;
    start_nodes_and_pods(fetch);
}

/* For one node, a page of the whole cluster's pods would take as long as all the rest. */
static void check_beside_a_pod(struct requests *pods)
{
    size_t cursor = 0;
    const struct meta *pod = map_next(&pods->list->plan->snapshot->objects[KIND_POD], &cursor);
    bool may_narrow = pod && !pods->list->is_confined;
    pods->check = spot_check_start(pods->list, NULL, may_narrow ? pod->namespace : STR(""));
}

static enum spot_finding judge_cache(struct requests *requests)
{
    const struct planned_list *list = requests->list;
    if (!requests->has_cached_list)
        return SPOT_CURRENT;
    if (!requests->check)
        check_beside_a_pod(requests);
    return spot_check_judge(requests->check, requests->oldest_version,
                            &(struct delta_queue){list->plan->snapshot, .type = list->type});
}

/* For when all lists are in. Returns whether they stand. A change that has only just overtaken a
 * sound cache costs a second read too, which is rare and never wrong. */
static bool check_cache(struct fetch *fetch, struct feed_status *status)
{
    if (!fetch->pods || fetch->is_checked)
        return true;
    enum spot_finding nodes = judge_cache(fetch->nodes), pods = judge_cache(fetch->pods);
    if (nodes == SPOT_PENDING || pods == SPOT_PENDING)
        return false;
    fetch->is_checked = true;
    end_check(fetch->nodes);
    end_check(fetch->pods);
    if (nodes == SPOT_CURRENT && pods == SPOT_CURRENT)
        return true;
    read_past_cache(fetch);
    status->wake_ms = 0;
    return false;
}

static void step(void *context, struct feed_status *status)
{
    struct fetch *fetch = context;
    struct plan *plan = fetch->plan;
    if (fetch->is_over)
        return;
    while (fetch->requests.len < plan->lists.len)
        add_requests(fetch);
    FOR_EACH (struct requests *const, requests, fetch->requests)
        if ((*requests)->list->type.api_resource)
            step_api_resource(*requests);
    if (fetch->pods)
        step_pods(fetch, status);

    bool has_answer = plan_check(plan);
    FOR_EACH (struct requests *const, requests, fetch->requests)
        if (has_answer && is_awaited(*requests))
            status->awaited = client_server(plan->client).ptr;
    if (!status->awaited && has_answer && !check_cache(fetch, status))
        status->awaited = client_server(plan->client).ptr;
    if (!status->awaited && has_answer && plan_follow_job(plan)) {
        status->awaited = client_server(plan->client).ptr;
        status->wake_ms = 0;
    }
    if (status->awaited)
        return;

    fetch->is_over = true;
    FOR_EACH (struct requests *const, requests, fetch->requests) {
        cancel(*requests);
        end_check(*requests);
        if ((*requests)->list->state == LIST_UNREAD)
            plan_succeed((*requests)->list);
    }
    if (has_answer)
        plan_record(plan);
    else
        snapshot_fail(plan->snapshot, plan->failure.text);
}

static void fetch_free(void *context)
{
    struct fetch *fetch = context;
    FOR_EACH (struct requests *const, requests, fetch->requests) {
        cancel(*requests);
        end_check(*requests);
    }
    arena_free(&fetch->arena);
    free(fetch);
}

struct feed fetch_start(struct plan *plan)
{
    struct fetch *fetch = xcalloc(1, sizeof *fetch);
    fetch->plan = plan;
    fetch->forecast =
        (struct forecast){.link = client_link(plan->client), .qps = client_qps(plan->client)};
    if (plan->nodes) {
        fetch->nodes = add_requests(fetch);
        fetch->pods = add_requests(fetch);
        start_nodes_and_pods(fetch);
    }
    return (struct feed){step, NULL, fetch_free, fetch, plan->snapshot};
}
