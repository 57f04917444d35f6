#include "view/filter.h"

#include "account/portion.h"
#include "base/map.h"

bool filter_narrows_pods(const struct filter *filter)
{
    return filter->pod_labels.len || filter->namespace.len;
}

bool filter_narrows_cards(const struct filter *filter)
{
    return filter->uuid.len || filter->gpu_index.known;
}

bool filter_selects_cards(const struct filter *filter)
{
    return filter->scheme.len || filter->model.len || filter_narrows_cards(filter);
}

bool filter_narrows_nodes(const struct filter *filter)
{
    return filter->node_names.len || filter->node_labels.len || filter_selects_cards(filter);
}

bool filter_shows_model(const struct filter *filter, struct str name)
{
    return str_contains_ignoring_case(name, filter->model);
}

bool filter_shows_any_model(const struct filter *filter, str_list names)
{
    FOR_EACH (const struct str, name, names)
        if (filter_shows_model(filter, *name))
            return true;
    return filter->model.len == 0;
}

bool filter_shows_pod(const struct filter *filter, const struct pod *pod)
{
    return (filter->namespace.len == 0 || str_equal(pod->meta.namespace, filter->namespace)) &&
           selector_matches(filter->pod_labels, pod->meta.labels);
}

bool filter_shows_gpu(const struct filter *filter, const struct gpu_node *node,
                      const struct gpu *gpu)
{
    return filter_shows_model(filter, holding_model(node, gpu, NULL)) &&
           (filter->uuid.len == 0 || str_equal_ignoring_case(gpu->uuid, filter->uuid)) &&
           (!filter->gpu_index.known ||
            (gpu->index == filter->gpu_index.value && gpu_node_has_indices(node)));
}

bool filter_shows_waiting(const struct filter *filter, const struct waiting_pod *waiting)
{
    return filter_shows_pod(filter, waiting->pod) && !filter_narrows_cards(filter) &&
           filter->model.len == 0 &&
           (filter->scheme.len == 0 || str_list_has(waiting->schemes, filter->scheme));
}

static share_list shown_shares(struct arena *arena, const struct filter *filter, share_list shares)
{
    share_list shown = {0};
    FOR_EACH (const struct share, share, shares)
        if (filter_shows_pod(filter, share->pod))
            VEC_PUSH(arena, &shown, *share);
    return shown;
}

static bool has_model(const struct filter *filter, const struct gpu_node *node)
{
    FOR_EACH (const struct gpu, gpu, node->gpus)
        if (filter_shows_model(filter, gpu->model))
            return true;
    FOR_EACH (const struct slot_pool, pool, node->pools)
        if (filter_shows_model(filter, pool->model))
            return true;
    return filter_shows_model(filter, node->model);
}

bool filter_shows_node(const struct filter *filter, const struct gpu_node *node)
{
    if (filter->scheme.len && !str_is(filter->scheme, node->scheme))
        return false;
    if (filter->node_labels.len &&
        !(node->node && selector_matches(filter->node_labels, node->node->meta.labels)))
        return false;
    return has_model(filter, node);
}

/* A pod whose model is not known may well have the one that is asked for. */
static bool may_have_model(const struct filter *filter, const struct gpu_node *node,
                           const struct share *unplaced)
{
    struct str model = filter->model.len ? holding_model(node, NULL, unplaced->pod) : STR("");
    return model.len == 0 || filter_shows_model(filter, model);
}

/* Narrows a copy of the node. Returns whether it is shown at all. */
static bool narrow_node(struct arena *arena, const struct filter *filter,
                        const struct gpu_node *whole, struct gpu_node *node)
{
    if (!filter_shows_node(filter, node))
        return false;
    if (!filter_narrows_pods(filter) && !filter_narrows_cards(filter) && !filter->model.len)
        return true;

    node->unfiltered = whole;
    node->gpus.items = arena_array(arena, whole->gpus.len, sizeof(struct gpu));
    node->gpus.len = 0;
    FOR_EACH (const struct gpu, gpu, whole->gpus) {
        if (!filter_shows_gpu(filter, node, gpu))
            continue;
        struct gpu *shown = &node->gpus.items[node->gpus.len++];
        *shown = *gpu;
        shown->shares = shown_shares(arena, filter, gpu->shares);
        if (filter_narrows_pods(filter))
            shown->reserved = (struct measures){0};
    }
    node->unplaced = filter_narrows_cards(filter) ? (share_list){0}
                                                  : shown_shares(arena, filter, whole->unplaced);
    VEC_KEEP(struct share, share, &node->unplaced, may_have_model(filter, whole, share));
    return node->gpus.len || !filter_narrows_cards(filter);
}

/* A notice about a pod that is not shown stays, since it explains its node's figures. */
static void add_nodes(struct arena *arena, const struct filter *filter, const struct ledger *ledger,
                      struct ledger *view)
{
    struct map shown = {0};
    bool hides_some = false;
    FOR_EACH (struct gpu_node, node, ledger->nodes) {
        struct gpu_node copy = *node;
        if (narrow_node(arena, filter, node, &copy))
            map_put(&shown, VEC_PUT(&view->nodes, copy)->name, node);
        else
            hides_some = true;
    }
    FOR_EACH (const struct notice, notice, ledger->notices)
        if (!hides_some || !notice->node.len || map_get(&shown, notice->node))
            VEC_PUSH(arena, &view->notices, *notice);
    map_free(&shown);
}

struct ledger filter_view(struct arena *arena, const struct filter *filter, cluster_list clusters)
{
    struct ledger view = {0};
    /* The plain report has no memory to spare for a copy. */
    bool copies_nodes =
        clusters.len > 1 || filter_narrows_nodes(filter) || filter_narrows_pods(filter);
    size_t node_count = 0;
    FOR_EACH (const struct cluster *const, cluster, clusters)
        node_count += (*cluster)->common.ledger->nodes.len;
    VEC_RESERVE(arena, &view.nodes, copies_nodes ? node_count : 0);

    FOR_EACH (const struct cluster *const, cluster, clusters) {
        const struct ledger *ledger = (*cluster)->common.ledger;
        if (filter->ignores_metrics)
            ledger = ledger_as_booked(ledger);
        view.is_partial |= ledger->is_partial;
        view.more_may_wait |= ledger->more_may_wait;
        view.has_usage |= ledger->has_usage;
        view.peak_seconds = MAX(view.peak_seconds, ledger->peak_seconds);
        FOR_EACH (const struct waiting_pod, waiting, ledger->waiting)
            if (filter_shows_waiting(filter, waiting))
                VEC_PUSH(arena, &view.waiting, *waiting);
        if (copies_nodes) {
            add_nodes(arena, filter, ledger, &view);
            continue;
        }
        view.nodes = ledger->nodes;
        VEC_PUSH_ALL(arena, &view.notices, ledger->notices);
    }
    return view;
}
