#include "advice/diagnosis.h"

#include "placement/cycle.h"
#include "placement/sweep.h"

/* The nodes that have one set of obstacles. */
struct alike {
    struct obstacle_count count;
    size_t first[NEAREST_NODES];
};

typedef VEC(struct alike) alike_list;

static int compare_alike(const void *a, const void *b)
{
    return COMPARE(((const struct alike *)a)->count.obstacles,
                   ((const struct alike *)b)->count.obstacles);
}

/* There are few sets. */
static struct alike *find_alike(struct arena *arena, alike_list *all, unsigned obstacles)
{
    FOR_EACH (struct alike, alike, *all)
        if (alike->count.obstacles == obstacles)
            return alike;
    return VEC_PUSH(arena, all, (struct alike){.count.obstacles = obstacles});
}

/* Whether what was not checked on such a node could change the answer, which the nearest gives. */
static bool bears_on_answer(unsigned obstacles, unsigned nearest)
{
    const unsigned barring = OBSTACLES_INELIGIBLE | OBSTACLES_HOPELESS;
    return obstacles == nearest || (nearest && !(obstacles & barring));
}

static void keep_attempts(struct diagnosis *diagnosis, const struct alike *alike)
{
    struct whatif *whatif = diagnosis->whatif;
    bool matters = bears_on_answer(alike->count.obstacles, diagnosis->counts.items[0].obstacles);
    VEC_PUSH(whatif->arena, &diagnosis->attempts,
             schedule_try(whatif, &whatif->nodes.items[alike->first[0]], diagnosis->info,
                          matters ? &diagnosis->not_checked : NULL));
    for (size_t i = 1; i < alike->count.nodes && diagnosis->attempts.len < NEAREST_NODES; i++) {
        struct attempt attempt = attempt_on(&whatif->nodes.items[alike->first[i]], diagnosis->info);
        attempt.obstacles = alike->count.obstacles;
        VEC_PUSH(whatif->arena, &diagnosis->attempts, attempt);
    }
}

void diagnosis_try_nodes(struct diagnosis *diagnosis)
{
    struct whatif *whatif = diagnosis->whatif;
    const obstacle_set *obstacles = sweep(whatif, diagnosis->info);
    struct arena scratch = {0};
    alike_list all = {0};
    diagnosis->node_count = sweep_nodes(whatif, diagnosis->info).len;
    for (size_t i = 0; i < diagnosis->node_count; i++) {
        struct alike *alike = find_alike(&scratch, &all, obstacles[i]);
        if (alike->count.nodes < NEAREST_NODES)
            alike->first[alike->count.nodes] = i;
        alike->count.nodes++;
    }
    VEC_SORT(&all, compare_alike);
    FOR_EACH (const struct alike, alike, all) {
        VEC_PUSH(whatif->arena, &diagnosis->counts, alike->count);
        keep_attempts(diagnosis, alike);
    }
    arena_free(&scratch);
}

bool diagnosis_is_preempting(const struct diagnosis *diagnosis)
{
    struct whatif *whatif = diagnosis->whatif;
    if (!diagnosis->info->nomination)
        return false;
    struct node_info *node = diagnosis->info->nomination->node;
    size_t mark = whatif_mark(whatif);
    struct attempt before = schedule_try(whatif, node, diagnosis->info, NULL);
    for (struct pod_binding *binding = node->pods; binding; binding = binding->next)
        if (pod_is_terminating(binding->pod))
            whatif_remove(whatif, binding);
    struct attempt after = schedule_try(whatif, node, diagnosis->info, NULL);
    whatif_undo(whatif, mark);
    return attempt_outcome(&before) == OUTCOME_REFUSED &&
           attempt_outcome(&after) != OUTCOME_REFUSED;
}

const struct node_info *diagnosis_down_node(const struct diagnosis *diagnosis)
{
    if (!str_is(str_from(diagnosis->cause), "not-offered"))
        return NULL;
    FOR_EACH (const struct attempt, attempt, diagnosis->attempts)
        if (attempt->node->gpus && attempt->node->gpus->gpus_are_down &&
            !(attempt->obstacles & OBSTACLE_SPEC))
            return attempt->node;
    return NULL;
}

size_t diagnosis_count(const struct diagnosis *diagnosis, unsigned without)
{
    size_t nodes = 0;
    FOR_EACH (const struct obstacle_count, count, diagnosis->counts)
        nodes += count->obstacles & without ? 0 : count->nodes;
    return nodes;
}

attempt_list diagnosis_select(struct arena *arena, const struct diagnosis *diagnosis,
                              unsigned without)
{
    size_t count = diagnosis_count(diagnosis, without);
    attempt_list attempts = {arena_array(arena, count, sizeof(struct attempt)), 0};
    const obstacle_set *obstacles = count ? sweep(diagnosis->whatif, diagnosis->info) : NULL;
    node_info_list nodes = sweep_nodes(diagnosis->whatif, diagnosis->info);
    FOR_EACH (struct node_info, node, nodes) {
        if (attempts.len == count || obstacles[node->index] & without)
            continue;
        attempts.items[attempts.len] = attempt_on(node, diagnosis->info);
        attempts.items[attempts.len++].obstacles = obstacles[node->index];
    }
    return attempts;
}

attempt_list diagnosis_attempts(struct arena *arena, const struct diagnosis *diagnosis)
{
    if (diagnosis->attempts.len == diagnosis->node_count)
        return diagnosis->attempts;
    attempt_list attempts = diagnosis_select(arena, diagnosis, 0);
    attempts_sort(&attempts);
    return attempts;
}
