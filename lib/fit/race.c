#include "fit/race.h"

const struct pod_info *lane_pod(const struct lane *lane, int64_t placed)
{
    return placed < (int64_t)lane->firsts.len ? lane->firsts.items[placed] : lane->pod;
}

static int64_t gone_but_for(const struct lane *lane, int64_t placed, int64_t slack)
{
    int64_t due = placed < lane->delay ? 0 : lane->lead + placed - slack;
    return MAX(MIN(due, (int64_t)lane->old.len - lane->kept), 0);
}

int64_t lane_gone(const struct lane *lane, int64_t placed)
{
    return placed == lane->count ? (int64_t)lane->old.len - lane->kept
                                 : gone_but_for(lane, placed, 0);
}

bool lane_may_create(const struct lane *lane, int64_t placed, int64_t gone)
{
    return placed < lane->count && gone >= gone_but_for(lane, placed, lane->slack);
}

node_refs race_nodes(const struct race *race, struct arena *arena, const struct pod_info *pod)
{
    struct whatif *whatif = race->whatif;
    node_info_list all = whatif->nodes;
    if (pod->pod->node_name.len) {
        all.items = whatif_node(whatif, pod->pod->node_name);
        all.len = all.items != NULL;
    }
    node_refs nodes = {0};
    FOR_EACH (struct node_info, node, all)
        if (!(pod->needs_gpu && race->is_hidden && race->is_hidden[node->index]) &&
            !(schedule_try(whatif, node, pod, NULL).obstacles & OBSTACLES_CLOSED))
            VEC_PUSH(arena, &nodes, node);
    return nodes;
}

bool race_has_node(const struct race *race, const struct pod_info *pod)
{
    struct arena scratch = {0};
    node_refs nodes = race_nodes(race, &scratch, pod);
    bool has = false;
    for (size_t i = 0; i < nodes.len && !has; i++)
        has = obstacles_outcome(schedule_try(race->whatif, nodes.items[i], pod, NULL).obstacles) !=
              OUTCOME_REFUSED;
    arena_free(&scratch);
    return has;
}

struct str race_objection(const struct race *race, const struct pod_info *pod)
{
    struct whatif *whatif = race->whatif;
    struct attempt nearest = {.obstacles = ~0U};
    FOR_EACH (struct node_info, node, whatif->nodes) {
        struct attempt attempt = schedule_try(whatif, node, pod, NULL);
        bool is_meant = pod->pod->node_name.len
                            ? str_equal(node->name, pod->pod->node_name)
                            : !(race->is_hidden && race->is_hidden[node->index]);
        if (is_meant && attempt.obstacles && attempt.obstacles < nearest.obstacles)
            nearest = attempt;
    }
    if (!nearest.node)
        return STR("no node is in sight");
    str_list reasons = schedule_reasons(whatif, whatif->arena, &nearest);
    return str_format(whatif->arena, "on %.*s, %s", STR_ARG(nearest.node->name),
                      str_join(whatif->arena, reasons, "; ").ptr);
}

void race_remove_old(const struct race *race, const struct lane *but_for)
{
    FOR_EACH (const struct lane, lane, race->lanes)
        FOR_EACH (const struct old_pod, old, lane->old)
            if (lane != but_for)
                whatif_remove(race->whatif, old->binding);
}

struct pod_info *pod_info_of_new(const struct whatif *whatif, const struct pod *pod)
{
    struct pod_info *info = pod_info_read(&whatif->cluster, pod, FROM_MANIFEST);
    info->is_group_judged = true;
    return info;
}

const struct pod_info *pod_info_like(const struct whatif *whatif, const struct pod *old)
{
    struct pod *pod = pod_variant(whatif->arena, old);
    pod->node_name = (struct str){0};
    pod->progress = NULL;
    pod->claim_statuses.len = 0;
    return pod_info_of_new(whatif, pod);
}
