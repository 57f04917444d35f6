#include "placement/schedule.h"

#include "placement/filter.h"

#define FILTER_ADDRESS(name) &filter_##name,
static const struct filter_plugin *const filters[] = {FILTERS(FILTER_ADDRESS)};

/* That of the node's own scheme, or else of one that works beside it. */
static const struct scheme_request *request_for(const struct pod_info *pod,
                                                const struct node_info *node)
{
    FOR_EACH (const struct scheme_request, request, pod->schemes)
        if (request->demand.handle == node->scheme)
            return request;
    FOR_EACH (const struct scheme_request, request, pod->schemes)
        if (node->gpus && request->rule->can_adopt &&
            request->rule->can_adopt(request->demand.handle, node->gpus))
            return request;
    return NULL;
}

/* Returns the cause. */
static const char *run_filters(struct cycle *cycle)
{
    struct attempt *attempt = &cycle->attempt;
    if (!attempt->node->node) {
        CYCLE_REJECT(cycle, OBSTACLE_UNSIZED, STR("the node could not be read"));
        return NULL;
    }
    attempt->request = request_for(attempt->pod, attempt->node);
    if (attempt->request)
        attempt->cards = node_info_cards(attempt->node, attempt->request->demand.handle);

    const char *cause = NULL;
    unsigned gravest = 0;
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        unsigned known = attempt->obstacles | OBSTACLES_DOUBTFUL;
        filters[i]->filter(cycle);
        if (filters[i]->cause && (attempt->obstacles & ~known) > gravest) {
            gravest = attempt->obstacles & ~known;
            cause = filters[i]->cause;
        }
    }
    return cause;
}

static struct cycle open_cycle(struct whatif *whatif, struct node_info *node,
                               const struct pod_info *pod, str_list *not_checked)
{
    arena_reset(&whatif->scratch);
    return (struct cycle){
        whatif, &whatif->scratch, {pod, .node = node}, .not_checked = not_checked};
}

struct attempt schedule_try(struct whatif *whatif, struct node_info *node,
                            const struct pod_info *pod, str_list *not_checked)
{
    struct cycle cycle = open_cycle(whatif, node, pod, not_checked);
    run_filters(&cycle);
    return cycle.attempt;
}

struct attempt schedule_add(struct whatif *whatif, struct node_info *node,
                            const struct pod_info *pod, str_list *not_checked)
{
    struct cycle cycle = open_cycle(whatif, node, pod, not_checked);
    run_filters(&cycle);
    cycle.attempt.obstacles &= ~(unsigned)OBSTACLE_LOCK;
    if (cycle.attempt.obstacles == 0)
        whatif_bind(whatif, node, pod, cycle.attempt.cards, cycle.grants, cycle.devices);
    return cycle.attempt;
}

bool schedule_has_room(struct whatif *whatif, const struct attempt *attempt)
{
    struct cycle cycle = open_cycle(whatif, attempt->node, attempt->pod, NULL);
    cycle.attempt.request = attempt->request;
    cycle.attempt.cards = attempt->cards;
    for (size_t i = 0; i < COUNT_OF(filters) && !cycle.attempt.obstacles; i++)
        if (filters[i]->depends_on_pods)
            filters[i]->filter(&cycle);
    return cycle.attempt.obstacles == 0;
}

str_list schedule_reasons(struct whatif *whatif, struct arena *arena, const struct attempt *attempt)
{
    str_list reasons = {0};
    if (attempt->obstacles)
        run_filters(&(struct cycle){
            whatif, arena, {attempt->pod, .node = attempt->node}, .reasons = &reasons});
    return reasons;
}

const char *schedule_cause(struct whatif *whatif, const struct attempt *attempt)
{
    struct cycle cycle = open_cycle(whatif, attempt->node, attempt->pod, NULL);
    return run_filters(&cycle);
}

struct str schedule_signature(struct arena *arena, const struct pod_info *info)
{
    const struct pod *pod = info->pod;
    struct pod common = {
        .meta = {.namespace = pod->meta.namespace,
                 .defect = pod->meta.defect,
                 .annotations = pod->meta.annotations},
        .node_name = pod->node_name,
        .scheduler_name = pod->scheduler_name,
        .containers = pod->containers,
        .init_containers = pod->init_containers,
        .overhead = pod->overhead,
        .claims = {pod->claims.items, pod->claims.len},
        .constraints = pod->constraints,
    };
    /* What is set aside for one pod counts against the others. */
    if (pod_progress(pod)->nominated_node.len || pod_charged_node(pod).len)
        common.meta.name = pod->meta.name;

    struct buf signature = {0};
    schema_fingerprint(&pod_schema, &common, &signature);
    for (size_t i = 0; i < COUNT_OF(filters); i++)
        if (filters[i]->sign)
            filters[i]->sign(info, &signature);
    return buf_finish(&signature, arena);
}
