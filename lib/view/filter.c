#include "view/filter.h"

#include "base/map.h"

bool filter_narrows_pods(const struct filter *filter)
{
    return filter->pod_labels.len || filter->namespace.len;
}

bool filter_narrows_cards(const struct filter *filter)
{
    return filter->uuid.len || filter->gpu_index.known;
}

static bool shows_pod(const struct filter *filter, const struct pod *pod)
{
    return (filter->namespace.len == 0 || str_equal(pod->meta.namespace, filter->namespace)) &&
           selector_matches(filter->pod_labels, pod->meta.labels);
}

static bool shows_gpu(const struct filter *filter, const struct gpu_node *node,
                      const struct gpu *gpu)
{
    return (filter->uuid.len == 0 || str_equal_ignoring_case(gpu->uuid, filter->uuid)) &&
           (!filter->gpu_index.known ||
            (gpu->index == filter->gpu_index.value && gpu_node_has_indices(node)));
}

bool filter_may_miss_pods(const struct filter *filter, const struct gpu_node *node)
{
    if (!filter_narrows_cards(filter))
        return false;
    if (filter->gpu_index.known && !gpu_node_has_indices(node))
        return true;
    FOR_EACH (const struct gpu, gpu, node->gpus)
        if (shows_gpu(filter, node, gpu))
            return node->unplaced.len;
    return false;
}

static bool shows_waiting(const struct filter *filter, const struct waiting_pod *waiting)
{
    return shows_pod(filter, waiting->pod) && !filter_narrows_cards(filter) &&
           (filter->scheme.len == 0 || str_list_has(waiting->schemes, filter->scheme));
}

static void narrow_shares(const struct filter *filter, share_list *shares)
{
    VEC_KEEP(struct share, share, shares, shows_pod(filter, share->pod));
}

/* Returns whether the node is shown at all. */
static bool narrow_node(const struct filter *filter, struct gpu_node *node)
{
    if (filter->scheme.len && !str_is(filter->scheme, node->scheme))
        return false;
    if (filter->node_labels.len &&
        !(node->node && selector_matches(filter->node_labels, node->node->meta.labels)))
        return false;

    VEC_KEEP(struct gpu, gpu, &node->gpus, shows_gpu(filter, node, gpu));
    FOR_EACH (struct gpu, gpu, node->gpus) {
        narrow_shares(filter, &gpu->shares);
        if (filter_narrows_pods(filter))
            gpu->reserved = (struct measures){0};
    }
    narrow_shares(filter, &node->unplaced);
    if (!filter_narrows_cards(filter))
        return true;
    node->unplaced.len = 0;
    return node->gpus.len;
}

static struct str node_key(struct arena *arena, struct str context, struct str name)
{
    return str_format(arena, "%.*s/%.*s", STR_ARG(context), STR_ARG(name));
}

void filter_apply(const struct filter *filter, struct ledger *ledger)
{
    struct arena *arena = &ledger->arena;
    size_t node_count = ledger->nodes.len;
    VEC_KEEP(struct gpu_node, node, &ledger->nodes, narrow_node(filter, node));
    VEC_KEEP(struct waiting_pod, waiting, &ledger->waiting, shows_waiting(filter, waiting));
    if (ledger->nodes.len == node_count)
        return;

    /* A notice about a pod that is not shown stays, since it explains its node's figures. */
    struct map shown = {0};
    FOR_EACH (struct gpu_node, node, ledger->nodes)
        map_put(&shown, node_key(arena, node->context, node->name), node);
    VEC_KEEP(struct notice, notice, &ledger->notices,
             !notice->node.len || map_get(&shown, node_key(arena, notice->context, notice->node)));
    map_free(&shown);
}
