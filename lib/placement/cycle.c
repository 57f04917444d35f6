#include "placement/cycle.h"

#define FILTER_ADDRESS(name) &filter_##name,
const struct filter_plugin *const filters[FILTER_COUNT] = {FILTERS(FILTER_ADDRESS)};

static const void **prepare_all(struct whatif *whatif, const struct pod_info *pod)
{
    struct arena *arena = whatif_add_subject(whatif);
    const void **states = arena_array(arena, FILTER_COUNT, sizeof *states);
    for (enum filter_id id = 0; id < FILTER_COUNT; id++)
        states[id] = filters[id]->prepare ? filters[id]->prepare(whatif, arena, pod) : NULL;
    return states;
}

const void *cycle_prepare(struct whatif *whatif, const struct pod_info *pod, enum filter_id id)
{
    struct preparation *prepared = pod->preparation;
    if (!prepared->states || prepared->generation != whatif->subjects.generation) {
        prepared->states = prepare_all(whatif, pod);
        prepared->generation = whatif->subjects.generation;
    }
    return prepared->states[id];
}

/* That of the node's own scheme, or else of one that works beside it. */
static const struct scheme_request *request_for(const struct pod_info *pod, struct node_info *node)
{
    FOR_EACH (const struct scheme_request, request, pod->schemes)
        if (request->demand.handle == node->scheme)
            return request;
    FOR_EACH (const struct scheme_request, request, pod->schemes)
        if (node_info_is_open_to(node, request->demand.handle))
            return request;
    return NULL;
}

struct attempt attempt_on(struct node_info *node, const struct pod_info *pod)
{
    struct attempt attempt = {pod, node, .request = node->node ? request_for(pod, node) : NULL};
    if (attempt.request)
        attempt.cards = node_info_cards(node, attempt.request->demand.handle);
    return attempt;
}

/* kube-scheduler tries a node with the pods that are nominated for it, and again without them,
 * since they may never come. No other node's nominations count. */
static void run_with_nominations(struct cycle *cycle, const struct filter_plugin *plugin)
{
    const struct attempt *attempt = &cycle->attempt;
    whatif_count_nominations(cycle->whatif, attempt->node, attempt->pod, 1);
    plugin->filter(cycle);
    whatif_count_nominations(cycle->whatif, attempt->node, attempt->pod, -1);
}

unsigned cycle_run(struct cycle *cycle, enum filter_id id)
{
    const struct filter_plugin *plugin = filters[id];
    struct attempt *attempt = &cycle->attempt;
    cycle->state = plugin->prepare ? cycle_prepare(cycle->whatif, attempt->pod, id) : NULL;
    cycle->cause = plugin->cause;
    cycle->is_everywhere = false;
    if (plugin->prepare && !cycle->state)
        return 0;

    unsigned earlier = attempt->obstacles;
    attempt->obstacles = 0;
    if (cycle->state && plugin->depends_on_pods && attempt->node->nominations)
        run_with_nominations(cycle, plugin);
    if (attempt->obstacles == 0)
        plugin->filter(cycle);
    unsigned own = attempt->obstacles;
    attempt->obstacles |= earlier;
    return own;
}
