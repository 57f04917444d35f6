#include "account/cluster.h"

#include "scheme/gpu_resources.h"
#include "scheme/notices.h"
#include "scheme/slots/resources.h"

const struct scheme_handle *cluster_scheme_for(const struct cluster *cluster, const struct pod *pod)
{
    if (pod->is_non_gpu)
        return NULL;
    FOR_EACH (const struct scheme_handle, handle, cluster->handles)
        if (handle->scheme->is_requested_by(handle, pod))
            return handle;
    return NULL;
}

const struct scheme_handle *cluster_scheme_of(const struct cluster *cluster,
                                              const struct gpu_node *node)
{
    /* Detecting reads all of a node's pods for each scheme, which need not be done twice. */
    FOR_EACH (const struct scheme_handle, handle, cluster->handles)
        if (node->scheme && handle->scheme == node->accounted_by)
            return handle;

    const struct scheme_handle *chosen = NULL;
    enum presence strongest = PRESENCE_NONE;
    FOR_EACH (const struct scheme_handle, handle, cluster->handles) {
        enum presence presence = handle->scheme->detect(handle, node);
        if (presence > strongest) {
            strongest = presence;
            chosen = handle;
        }
    }
    return chosen;
}

/* As with an integrated GPU beside cards that a sharing scheme books, which are mostly NVIDIA's. */
static bool holds_other_makers_gpus(const struct scheme_handle *handle, const struct gpu_node *node,
                                    const struct pod *pod)
{
    struct slot_requests requests = slot_requests_of(handle, pod);
    FOR_EACH (const struct slot_request, request, requests.list)
        if (!is_of_another_maker(handle->vendors, request->resource) ||
            !node_offers(node, request->resource))
            return false;
    return requests.list.len && !handle->scheme->rule->allocates_claims;
}

/* Two device plugins on one node hand out the same cards, and neither knows of the other. */
static void notice_foreign_pods(const struct cluster *cluster, const struct scheme_handle *handle,
                                struct gpu_node *node)
{
    struct arena scratch = {0};
    holding_list holdings = gpu_node_holdings(&scratch, node);
    size_t next = 0; /* both lists are in the order of their pods */
    for (size_t i = 0; i < node->pods.len; i++) {
        const struct pod *pod = node->pods.items[i];
        size_t first = next;
        while (next < holdings.len && holdings.items[next].share->pod == pod)
            next++;
        if (next > first || !cluster_scheme_for(cluster, pod) ||
            handle->scheme->is_requested_by(handle, pod))
            continue;
        bool is_apart = holds_other_makers_gpus(handle, node, pod);
        node->may_hold_more |= !is_apart;
        ledger_notice(
            handle->ledger, is_apart ? NOTICE_UNKNOWN_LAYOUT : NOTICE_SUSPICIOUS_REQUEST, node, pod,
            "it asks for a GPU in a way that %s does not book, and was not counted", node->scheme);
    }
    arena_free(&scratch);
}

void cluster_account_with(const struct cluster *cluster, const struct scheme_handle *handle,
                          struct gpu_node *node)
{
    node->scheme = handle->scheme->name;
    node->accounted_by = handle->scheme;
    handle->scheme->account(handle, node);
    node->may_hold_more |= essential_list_is_missing(&cluster->common, handle->scheme);
    notice_foreign_pods(cluster, handle, node);
}

void cluster_set_vendors(struct cluster *cluster, const struct vendors *vendors)
{
    cluster->common.vendors = vendors;
    FOR_EACH (struct scheme_handle, handle, cluster->handles)
        handle->vendors = vendors;
}

struct cluster cluster_redirect(const struct cluster *cluster, struct ledger *ledger,
                                struct arena *arena)
{
    struct cluster copy = *cluster;
    copy.common.ledger = ledger;
    copy.common.arena = arena;
    copy.common.scratch = &ledger->scratch;
    copy.handles.len = 0;
    FOR_EACH (const struct scheme_handle, handle, cluster->handles) {
        struct scheme_handle *each = VEC_PUSH(arena, &copy.handles, *handle);
        each->ledger = ledger;
        each->arena = arena;
        each->scratch = &ledger->scratch;
    }
    return copy;
}

struct cluster cluster_copy(const struct cluster *cluster, struct ledger *scratch)
{
    struct cluster copy = cluster_redirect(cluster, scratch, &scratch->arena);
    scratch->nodes = ledger_as_booked(cluster->common.ledger)->nodes;
    FOR_EACH (struct scheme_handle, handle, copy.handles)
        handle->memo = ARENA_NEW(handle->arena, void *);
    return copy;
}

struct gpu_node cluster_account_as(const struct cluster *cluster,
                                   const struct scheme_handle *handle, const struct gpu_node *node)
{
    struct gpu_node afresh = {node->context,
                              node->name,
                              node->now,
                              node->node,
                              node->pods,
                              node->snapshot,
                              .may_hold_more = node->may_hold_more};
    cluster_account_with(cluster, handle, &afresh);
    ledger_finish_node(handle->ledger, &afresh);
    return afresh;
}

enum resource_role resource_role(const struct scheme_handle *handle, struct str resource)
{
    const struct rule *rule = handle->scheme->rule;
    /* Only a resource with a domain can be a scheme's, and most are cpu or memory. */
    return rule->role_of && str_cut(resource, '/', NULL, NULL) ? rule->role_of(handle, resource)
                                                               : RESOURCE_OTHER;
}

bool resource_is_gpu(const struct cluster *cluster, struct str resource)
{
    FOR_EACH (const struct scheme_handle, handle, cluster->handles)
        if (resource_role(handle, resource) != RESOURCE_OTHER)
            return true;
    return false;
}
