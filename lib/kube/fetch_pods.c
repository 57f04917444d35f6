/* Chooses how to list pods. The server's cache indexes them by node, so one small list for each GPU
 * node is far cheaper than one of the whole cluster, except where the rules below say otherwise.
 * docs/performance.md has the measurements. */
#include "kube/fetch_job.h"
#include "kube/queries.h"

/* On a slow link, this many nodes are tried before the choice is made. */
#define SAMPLE_NODES 3

/* There, one gzipped list wins above these shares of GPU nodes. The second holds where nodes have
 * few pods: the server compresses no reply under 128 KiB. */
#define ONE_LIST_PERCENT 70
#define ONE_LIST_PERCENT_IF_UNCOMPRESSED 20

static void on_done(void *context, struct listing *listing, const struct err *failure);

static void on_uncached(void *context)
{
    pods_use_one_list(context, "the server does not list pods from its cache");
}

static void on_pod(void *context, const struct meta *object)
{
    struct fetch *fetch = context;
    FOR_EACH (const struct needs, needs, fetch->plan.read_set->needs)
        if (needs->api_resources.len && marks_pod(&needs->pod, (const struct pod *)object))
            sides_want(fetch, needs);
}

static void list_pods(struct fetch *fetch, struct str namespace, const struct str *node_name)
{
    struct arena *arena = &fetch->arena;
    struct listing_query query = query_pods(arena, namespace, node_name);
    query.is_consistent = fetch->plan.is_consistent;
    query.probes_cache = node_name && fetch->plan.node_names.len != 1;
    struct listing_handler handler = {on_pod, on_uncached, on_done, .context = fetch};
    VEC_PUSH(arena, &fetch->pods.running,
             listing_start(fetch->client, fetch->plan.read_set, &query, handler));
}

static void change_strategy(struct fetch *fetch, enum pod_strategy strategy, struct str namespace)
{
    listing_set_clear(&fetch->pods.running);
    snapshot_clear(fetch->snapshot, KIND_POD);
    fetch->pods.strategy = strategy;
    list_pods(fetch, namespace, NULL);
}

void pods_use_one_list(struct fetch *fetch, const char *reason)
{
    /* Even without the cache, one node costs no more than the cluster. */
    if (fetch->pods.strategy != PODS_BY_NODE || fetch->plan.node_names.len == 1)
        return;
    log_line(client_log(fetch->client), LOG_DECISIONS, "listing all pods at once: %s", reason);
    change_strategy(fetch, PODS_OF_CLUSTER, STR(""));
}

static bool is_sampling(const struct fetch *fetch)
{
    return client_compresses(fetch->client) && !fetch->pods.is_weighed;
}

static void ask_for_wanted(struct fetch *fetch)
{
    struct pod_fetch *pods = &fetch->pods;
    size_t most = is_sampling(fetch) ? MIN(pods->wanted.len, SAMPLE_NODES) : pods->wanted.len;
    while (pods->strategy == PODS_BY_NODE && pods->asked < most)
        list_pods(fetch, STR(""), &pods->wanted.items[pods->asked++]);
}

void pods_want_node(struct fetch *fetch, struct str node_name)
{
    struct pod_fetch *pods = &fetch->pods;
    node_name = str_set_add(&pods->wanted_set, node_name);
    if (node_name.len == 0)
        return;
    VEC_PUSH(&fetch->arena, &pods->wanted, node_name);
    ask_for_wanted(fetch);
}

void pods_want_unbound(struct fetch *fetch)
{
    if (fetch->pods.strategy == PODS_BY_NODE && !fetch->pods.has_asked_for_unbound)
        list_pods(fetch, STR(""), &STR(""));
    fetch->pods.has_asked_for_unbound = true;
}

void pods_reconsider(struct fetch *fetch)
{
    struct pod_fetch *pods = &fetch->pods;
    if (!is_sampling(fetch) || fetch->node_listings.len || pods->strategy != PODS_BY_NODE)
        return;

    size_t node_count = fetch->snapshot->objects[KIND_NODE].len;
    size_t percent = 100 * pods->wanted.len / MAX(node_count, 1);
    bool has_more = pods->asked < pods->wanted.len;
    bool sample_matters = has_more && percent > ONE_LIST_PERCENT_IF_UNCOMPRESSED;
    if (has_more && percent > ONE_LIST_PERCENT)
        pods_use_one_list(fetch, "the link is slow, and most nodes have GPUs");
    else if (sample_matters && pods->compressed == 0 && pods->running.len)
        return;
    else if (sample_matters && pods->compressed == 0)
        pods_use_one_list(fetch, "the link is slow, and a node's pods come uncompressed");
    pods->is_weighed = true;
    ask_for_wanted(fetch);
}

static void on_forbidden(struct fetch *fetch, const struct err *failure)
{
    struct pod_fetch *pods = &fetch->pods;
    if (pods->strategy == PODS_OF_NAMESPACE) {
        fetch->snapshot->pod_namespace = (struct str){0};
        snapshot_set_list(fetch->snapshot, POD_LIST, LIST_FORBIDDEN,
                          snapshot_list(fetch->snapshot, POD_LIST).reason);
        listing_set_clear(&pods->running);
        return;
    }
    fetch->snapshot->pod_namespace = str_copy(&fetch->snapshot->arena, fetch->plan.namespace);
    snapshot_set_list(fetch->snapshot, POD_LIST, LIST_PARTIAL, str_from(failure->text));
    change_strategy(fetch, PODS_OF_NAMESPACE, fetch->plan.namespace);
}

static void on_done(void *context, struct listing *listing, const struct err *failure)
{
    struct fetch *fetch = context;
    struct pod_fetch *pods = &fetch->pods;
    if (failure && failure->kind == ERR_FORBIDDEN) {
        on_forbidden(fetch, failure);
        return;
    }
    if (failure) {
        fetch_fail(fetch, "pods", failure);
        return;
    }
    listing_commit(listing, fetch->snapshot);
    pods->read++;
    pods->compressed += listing_was_compressed(listing);
    listing_set_drop(&pods->running, listing);
    pods_reconsider(fetch);
}

void pods_start(struct fetch *fetch)
{
    if (fetch->plan.is_consistent)
        pods_use_one_list(fetch, "a consistent read may not come from the cache");
    if (fetch->plan.read_set->wants_all_pods)
        pods_use_one_list(fetch, "the command needs them all");
    if (fetch->plan.node_names.len == 0)
        pods_want_unbound(fetch);
    FOR_EACH (const struct str, name, fetch->plan.node_names)
        pods_want_node(fetch, *name);
}

void pods_free(struct pod_fetch *pods)
{
    listing_set_clear(&pods->running);
    str_set_free(&pods->wanted_set);
}
