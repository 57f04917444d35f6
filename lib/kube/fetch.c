#include "kube/fetch.h"

#include "base/alloc.h"
#include "kube/fetch_job.h"
#include "kube/queries.h"

#include <stdlib.h>

void fetch_fail(struct fetch *fetch, const char *description, const struct err *cause)
{
    if (fetch->failure.kind)
        return;
    fetch->failure = *cause;
    err_prefix(&fetch->failure, "listing %s at %s", description, client_server(fetch->client).ptr);
}

void listing_set_drop(listing_set *set, struct listing *listing)
{
    for (size_t i = 0; i < set->len; i++)
        if (set->items[i] == listing)
            set->items[i] = set->items[--set->len];
    listing_free(listing);
}

void listing_set_clear(listing_set *set)
{
    while (set->len)
        listing_free(set->items[--set->len]);
}

static void on_node(void *context, const struct meta *object)
{
    struct fetch *fetch = context;
    const struct node *node = (const struct node *)object;
    bool has_scheme = false;
    FOR_EACH (const struct needs, needs, fetch->plan.read_set->needs) {
        bool is_marked = marks_node(&needs->node, node);
        has_scheme |= is_marked;
        if (is_marked || marks_node(&needs->node_traces, node)) {
            sides_want(fetch, needs);
            fetch_found_node(fetch, object->name);
            if (needs->charges_unbound_pods)
                pods_want_unbound(fetch);
        }
    }
    if (!has_scheme && fetch->plan.node_names.len)
        sides_discover(fetch);
}

void fetch_found_node(struct fetch *fetch, struct str name)
{
    if (fetch->plan.node_names.len == 0)
        pods_want_node(fetch, name);
}

static void on_nodes_uncached(void *context)
{
    pods_use_one_list(context, "the server does not list nodes from its cache");
}

static void on_nodes_done(void *context, struct listing *listing, const struct err *failure)
{
    struct fetch *fetch = context;
    if (!failure) {
        listing_commit(listing, fetch->snapshot);
    } else if (failure->kind == ERR_FORBIDDEN) {
        snapshot_set_list(fetch->snapshot, NODE_LIST, LIST_FORBIDDEN, str_from(failure->text));
        if (fetch->plan.node_names.len == 0)
            pods_use_one_list(fetch, "the nodes are forbidden");
    } else {
        fetch_fail(fetch, "nodes", failure);
    }
    listing_set_drop(&fetch->node_listings, listing);
    pods_reconsider(fetch);
}

static void list_nodes(struct fetch *fetch, struct str name)
{
    struct listing_query query = query_nodes(&fetch->arena, name);
    query.is_consistent = fetch->plan.is_consistent;
    query.probes_cache = name.len == 0;
    struct listing_handler handler = {on_node, on_nodes_uncached, on_nodes_done, .context = fetch};
    VEC_PUSH(&fetch->arena, &fetch->node_listings,
             listing_start(fetch->client, fetch->plan.read_set, &query, handler));
}

struct fetch *fetch_start(struct client *client, const struct fetch_plan *plan,
                          struct snapshot *snapshot)
{
    struct fetch *fetch = xcalloc(1, sizeof *fetch);
    fetch->client = client;
    fetch->plan = *plan;
    fetch->snapshot = snapshot;
    snapshot_set_list(snapshot, NODE_LIST, LIST_READ, STR(""));
    snapshot_set_list(snapshot, POD_LIST, LIST_READ, STR(""));

    if (plan->node_names.len == 0)
        list_nodes(fetch, STR(""));
    FOR_EACH (const struct str, name, plan->node_names)
        list_nodes(fetch, *name);
    pods_start(fetch);
    if (plan->node_names.len == 0)
        sides_discover(fetch);
    FOR_EACH (const struct needs, needs, plan->read_set->needs)
        if (needs->always_lists)
            sides_want(fetch, needs);
    return fetch;
}

bool fetch_is_done(const struct fetch *fetch)
{
    return fetch->failure.kind ||
           (fetch->node_listings.len == 0 && fetch->pods.running.len == 0 && sides_are_done(fetch));
}

struct fetch_progress fetch_progress(const struct fetch *fetch)
{
    if (fetch->pods.strategy != PODS_BY_NODE)
        return (struct fetch_progress){0};
    return (struct fetch_progress){MIN(fetch->pods.read, fetch->pods.wanted.len),
                                   fetch->pods.wanted.len};
}

void fetch_explain_no_rights(const struct client *client, struct str namespace, struct str reason,
                             struct err *err)
{
    /* Of the API server's usual words, only those that name the user add anything. */
    if (str_strip_prefix(&reason, STR("HTTP 403 Forbidden: nodes is forbidden: ")))
        str_strip_suffix(&reason, STR(" in API group \"\" at the cluster scope"));
    err_record(err, ERR_FORBIDDEN,
               "you may list neither nodes nor pods at %s, not even in namespace \"%.*s\": %.*s",
               client_server(client).ptr, STR_ARG(namespace), STR_ARG(reason));
    err_advise(err, "ask for the right to list nodes and pods, or try another namespace with -n");
}

bool fetch_result(const struct fetch *fetch, struct err *err)
{
    if (fetch->failure.kind) {
        *err = fetch->failure;
        return false;
    }
    struct list_status nodes = snapshot_list(fetch->snapshot, NODE_LIST);
    if (nodes.state == LIST_READ ||
        snapshot_list(fetch->snapshot, POD_LIST).state != LIST_FORBIDDEN)
        return true;

    fetch_explain_no_rights(fetch->client, fetch->plan.namespace, nodes.reason, err);
    return false;
}

void fetch_free(struct fetch *fetch)
{
    if (!fetch)
        return;
    listing_set_clear(&fetch->node_listings);
    pods_free(&fetch->pods);
    sides_free(fetch);
    arena_free(&fetch->arena);
    free(fetch);
}
