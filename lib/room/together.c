/* A greedy packing, the largest pods first, and a few bounds settle nearly every question. */
#include "room/together.h"

#include "placement/sweep.h"

/* Beyond that: how often a pod may be tried on a node, and how deep the search may go. */
#define EFFORT 20000
#define MOST_PODS_SEARCHED 256

/* Nodes that would take one batch's pod, as the cluster was before the search. */
struct lane {
    struct batch *batch;
    VEC(struct node_info *) nodes;
    int64_t alone; /* how many of its pods fit with no other batch */
    int64_t placed;
    bool is_coupled; /* its pods bear on each other across nodes */
    bool has_doubt;  /* some node could not be judged for it */
};

struct search {
    struct whatif *whatif;
    unsigned waived;
    struct arena arena;
    VEC(struct lane) lanes;
    int64_t placed, best, most;
    int64_t effort;
};

static bool add(struct search *search, struct lane *lane, struct node_info *node)
{
    search->effort--;
    struct attempt attempt =
        schedule_add_waiving(search->whatif, node, lane->batch->pod, search->waived);
    lane->has_doubt |= attempt_outcome(&attempt) == OUTCOME_UNKNOWN;
    return attempt.obstacles == 0;
}

static int64_t gpus_of(const struct pod_info *pod)
{
    int64_t weight = pod->needs_gpu;
    FOR_EACH (const struct resource_request, request, pod->resources)
        weight += request->is_gpu ? MIN(request->amount, INT32_MAX) : 0;
    return weight;
}

/* Those with the least choice come first. */
static int compare_lanes(const void *a, const void *b)
{
    const struct lane *first = a, *second = b;
    int order = COMPARE(gpus_of(second->batch->pod), gpus_of(first->batch->pod));
    order = order ? order : COMPARE(first->nodes.len, second->nodes.len);
    return order ? order : COMPARE(first->batch, second->batch);
}

/* Another pod may yet bring what a node lacks for this one: a companion, or an even spread. */
static struct lane open_lane(struct search *search, struct batch *batch)
{
    struct whatif *whatif = search->whatif;
    const struct pod_info *pod = batch->pod;
    struct lane lane = {batch, .is_coupled = schedule_coupling(whatif, pod).cause};
    unsigned passing = search->waived | OBSTACLES_DOUBTFUL | OBSTACLE_LOCK |
                       (lane.is_coupled ? OBSTACLE_CLASH | OBSTACLE_LACK : 0);
    const obstacle_set *obstacles =
        pod->needs_gpu && !whatif_mark(whatif) ? sweep(whatif, pod) : NULL;
    node_info_list nodes = pod->needs_gpu ? sweep_nodes(whatif, pod) : whatif->nodes;
    /* Backwards, a pod without GPUs comes first to the nodes that have none. */
    for (size_t i = 0; i < nodes.len; i++) {
        struct node_info *node = &nodes.items[pod->needs_gpu ? i : nodes.len - 1 - i];
        if (!obstacles || !(obstacles[node->index] & ~passing))
            VEC_PUSH(&search->arena, &lane.nodes, node);
    }
    return lane;
}

/* A spread takes its pods only by turns, so that takes several rounds. */
static int64_t fill_greedily(struct search *search, struct lane *lane)
{
    int64_t placed = 0, before = 0;
    do {
        before = placed;
        for (size_t i = 0; i < lane->nodes.len && placed < lane->batch->count; i++)
            while (placed < lane->batch->count && add(search, lane, lane->nodes.items[i]))
                placed++;
    } while (lane->is_coupled && placed > before);
    return placed;
}

static void keep_if_best(struct search *search)
{
    if (search->placed <= search->best)
        return;
    search->best = search->placed;
    FOR_EACH (const struct lane, lane, search->lanes)
        lane->batch->placed = lane->placed;
}

static void pack_greedily(struct search *search)
{
    size_t mark = whatif_mark(search->whatif);
    FOR_EACH (struct lane, lane, search->lanes)
        search->placed += lane->placed = fill_greedily(search, lane);
    keep_if_best(search);
    whatif_undo(search->whatif, mark);
    search->placed = 0;
    FOR_EACH (struct lane, lane, search->lanes)
        lane->placed = 0;
}

/* Pods that do not bear on each other fit as often in any order, and others only take room. */
static int64_t bound_by_lanes(struct search *search)
{
    int64_t most = 0;
    FOR_EACH (struct lane, lane, search->lanes) {
        size_t mark = whatif_mark(search->whatif);
        int64_t count = fill_greedily(search, lane);
        lane->alone = lane->is_coupled || lane->has_doubt ? lane->batch->count : count;
        whatif_undo(search->whatif, mark);
        most += lane->alone;
    }
    return most;
}

/* Of a resource that every scheme which could serve the pod holds against a node's allocatable. */
static int64_t lane_takes(const struct lane *lane, struct str resource)
{
    int64_t least = lane->batch->pod->schemes.len ? INT32_MAX : 0;
    FOR_EACH (const struct scheme_request, scheme, lane->batch->pod->schemes) {
        int64_t amount = 0;
        FOR_EACH (const struct resource_request, request, scheme->resources)
            amount = str_equal(request->name, resource) ? request->amount : amount;
        least = MIN(least, amount);
    }
    return least;
}

/* How many pods the sum of what the nodes have free of one resource allows, the smallest first. */
static int64_t bound_by_sum(const struct search *search, struct str resource)
{
    struct amount free = amount_of(0);
    FOR_EACH (struct node_info, node, search->whatif->gpu_nodes)
        if (node->node)
            free = amount_add(free,
                              amount_max(node_info_resource(node, resource)->free, amount_of(0)));
    int64_t most = 0;
    for (int64_t size = -1, next = 0; free.known && next != INT64_MAX; size = next) {
        next = INT64_MAX;
        FOR_EACH (const struct lane, lane, search->lanes) {
            int64_t each = lane_takes(lane, resource);
            int64_t count = each != size ? 0
                            : each       ? MIN(lane->alone, free.value / each)
                                         : lane->alone;
            most += count;
            free.value -= count * each;
            next = each > size ? MIN(next, each) : next;
        }
    }
    return free.known ? most : INT64_MAX;
}

static int64_t still_possible(const struct search *search, size_t at)
{
    int64_t count = search->placed;
    for (size_t i = at; i < search->lanes.len; i++)
        count += search->lanes.items[i].alone - search->lanes.items[i].placed;
    return count;
}

/* Each further pod of a lane goes to the node of the last one or a later one, which leaves out no
 * placement unless the order of its pods matters. */
static void explore(struct search *search, size_t at, size_t first_node)
{
    keep_if_best(search);
    if (at == search->lanes.len)
        return;
    struct lane *lane = &search->lanes.items[at];
    for (size_t i = first_node; i < lane->nodes.len && lane->placed < lane->alone; i++) {
        if (search->effort <= 0 || MIN(still_possible(search, at), search->most) <= search->best)
            return;
        size_t mark = whatif_mark(search->whatif);
        if (!add(search, lane, lane->nodes.items[i]))
            continue;
        search->placed++, lane->placed++;
        explore(search, at, lane->is_coupled ? 0 : i);
        search->placed--, lane->placed--;
        whatif_undo(search->whatif, mark);
    }
    explore(search, at + 1, 0);
}

static void search_further(struct search *search)
{
    search->most = bound_by_lanes(search);
    FOR_EACH (const struct resource_request, request, search->lanes.items[0].batch->pod->resources)
        if (request->is_gpu)
            search->most = MIN(search->most, bound_by_sum(search, request->name));
    search->most = MAX(search->most, search->best);
    if (search->most > MOST_PODS_SEARCHED)
        return;
    search->effort = EFFORT;
    explore(search, 0, 0);
    bool has_doubt = false;
    FOR_EACH (const struct lane, lane, search->lanes)
        has_doubt |= lane->has_doubt;
    if (search->effort > 0 && !has_doubt)
        search->most = search->best;
}

struct together place_together(struct whatif *whatif, batch_list batches, unsigned waived)
{
    struct search search = {whatif, .waived = waived};
    int64_t wanted = 0;
    FOR_EACH (struct batch, batch, batches) {
        VEC_PUSH(&search.arena, &search.lanes, open_lane(&search, batch));
        batch->placed = 0;
        wanted += batch->count;
    }
    VEC_SORT(&search.lanes, compare_lanes);
    pack_greedily(&search);
    search.most = search.best;
    const struct lane *first = search.lanes.items;
    if (search.best < wanted && (search.lanes.len > 1 || first->is_coupled || first->has_doubt))
        search_further(&search);

    bool sees_all = snapshot_list(whatif->snapshot, NODE_LIST).state == LIST_READ;
    arena_free(&search.arena);
    return (struct together){search.best, sees_all ? search.most : wanted};
}
