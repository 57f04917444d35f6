#include "placement/schedule.h"

#include "model/gaps.h"
#include "model/pod_group.h"
#include "placement/cycle.h"
#include "placement/pod_term.h"

const struct api_resource resource_quotas = {
    .name = QUOTA_LIST,
    .kind = "ResourceQuota",
    .is_namespaced = true,
    .resource = "resourcequotas",
    .api_versions = PATTERNS("v1"),
    .kept_paths =
        PATTERNS("spec/hard", "spec/scopes", "spec/scopeSelector", "status/hard", "status/used"),
    .without = "quotas are not checked",
};

void whatif_needs(struct arena *arena, struct read_set *read_set)
{
    if (read_set_has(read_set, pod_term_needs.api_resources.items))
        return;
    read_set->is_thorough = true;
    read_set->judged.are_waiting = true;
    if (!read_set_has(read_set, &resource_quotas))
        VEC_PUSH(arena, &read_set->needs,
                 (struct needs){.api_resources = {&resource_quotas, 1}, .always_lists = true});
    VEC_PUSH(arena, &read_set->needs, pod_term_needs);
    for (enum filter_id id = 0; id < FILTER_COUNT; id++)
        if (filters[id]->needs)
            VEC_PUSH(arena, &read_set->needs, *filters[id]->needs);
}

/* The reason is there only if reasons are wanted. */
static struct objection run_filters(struct cycle *cycle)
{
    struct objection objection = {0};
    const struct attempt *attempt = &cycle->attempt;
    if (!attempt->node->node) {
        CYCLE_REJECT(cycle, OBSTACLE_UNSIZED, STR("the node could not be read"));
        return objection;
    }
    unsigned gravest = 0;
    for (enum filter_id id = 0; id < FILTER_COUNT && !(attempt->obstacles & OBSTACLE_KIND); id++) {
        size_t first_reason = cycle->reasons ? cycle->reasons->len : 0;
        unsigned own = cycle_run(cycle, id) & ~(unsigned)OBSTACLES_DOUBTFUL;
        if (!cycle->cause || objection.is_everywhere || own <= (cycle->is_everywhere ? 0 : gravest))
            continue;
        gravest = own;
        objection = (struct objection){cycle->cause, .is_everywhere = cycle->is_everywhere};
        if (cycle->reasons && first_reason < cycle->reasons->len)
            objection.reason = cycle->reasons->items[first_reason];
    }
    if (cycle->not_checked && attempt_outcome(attempt) != OUTCOME_REFUSED)
        gaps_add(cycle->whatif->arena, cycle->not_checked, cycle->caveats);
    return objection;
}

static struct cycle open_cycle(struct whatif *whatif, struct node_info *node,
                               const struct pod_info *pod, str_list *not_checked)
{
    arena_reset(&whatif->scratch);
    return (struct cycle){whatif, &whatif->scratch, attempt_on(node, pod),
                          .not_checked = not_checked};
}

struct attempt schedule_try(struct whatif *whatif, struct node_info *node,
                            const struct pod_info *pod, str_list *not_checked)
{
    struct cycle cycle = open_cycle(whatif, node, pod, not_checked);
    run_filters(&cycle);
    return cycle.attempt;
}

static struct attempt add_unless_refused(struct cycle cycle, unsigned waived)
{
    struct attempt *attempt = &cycle.attempt;
    run_filters(&cycle);
    attempt->obstacles &= ~(waived | OBSTACLE_LOCK);
    if (attempt->obstacles == 0)
        whatif_bind(cycle.whatif, attempt->node, attempt->pod, attempt->cards, cycle.grants);
    return *attempt;
}

struct attempt schedule_add(struct whatif *whatif, struct node_info *node,
                            const struct pod_info *pod, str_list *not_checked)
{
    return add_unless_refused(open_cycle(whatif, node, pod, not_checked), 0);
}

struct attempt schedule_add_waiving(struct whatif *whatif, struct node_info *node,
                                    const struct pod_info *pod, unsigned waived)
{
    return add_unless_refused(open_cycle(whatif, node, pod, NULL), waived);
}

bool schedule_has_room(struct whatif *whatif, const struct attempt *attempt)
{
    struct cycle cycle = open_cycle(whatif, attempt->node, attempt->pod, NULL);
    for (enum filter_id id = 0; id < FILTER_COUNT; id++)
        if (filters[id]->depends_on_pods && cycle_run(&cycle, id))
            return false;
    return true;
}

str_list schedule_reasons(struct whatif *whatif, struct arena *arena, const struct attempt *attempt)
{
    /* The trials behind them take far more memory than they do. */
    struct arena trials = {0};
    str_list reasons = {0};
    if (attempt->obstacles)
        run_filters(&(struct cycle){whatif, &trials, attempt_on(attempt->node, attempt->pod),
                                    .reasons = &reasons});
    VEC_COPY(arena, &reasons);
    FOR_EACH (struct str, reason, reasons)
        *reason = str_copy(arena, *reason);
    arena_free(&trials);
    return reasons;
}

struct objection schedule_objection(struct whatif *whatif, struct arena *arena,
                                    const struct attempt *attempt)
{
    str_list reasons = {0};
    return run_filters(&(struct cycle){whatif, arena, attempt_on(attempt->node, attempt->pod),
                                       .reasons = &reasons});
}

struct coupling schedule_coupling(struct whatif *whatif, const struct pod_info *pod)
{
    struct coupling coupling = {0};
    for (enum filter_id id = 0; id < FILTER_COUNT; id++) {
        struct cycle cycle = {whatif,
                              whatif->arena,
                              {.pod = pod},
                              .state = cycle_prepare(whatif, pod, id),
                              .cause = filters[id]->cause};
        if (cycle.state && filters[id]->couple)
            filters[id]->couple(&cycle, &coupling);
    }
    return coupling;
}

struct str schedule_signature(struct whatif *whatif, struct arena *arena,
                              const struct pod_info *info)
{
    const struct pod *pod = info->pod;
    struct pod common = {
        .meta = {.namespace = pod->meta.namespace,
                 .defect = pod->meta.defect,
                 .annotations = annotations_but_groups(arena, pod)},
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
    sign_fields(&signature, &common);
    for (enum filter_id id = 0; id < FILTER_COUNT; id++) {
        if (filters[id]->sign)
            filters[id]->sign(whatif, info, &signature);
        buf_add_char(&signature, '|');
    }
    return buf_finish(&signature, arena);
}
