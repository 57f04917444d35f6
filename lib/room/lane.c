#include "room/lane.h"

#include "placement/sweep.h"

/* Another pod may yet bring what a node lacks for this one: a companion, or an even spread. */
unsigned lane_passing(const struct packing *packing, const struct lane *lane)
{
    return packing->waived | OBSTACLES_DOUBTFUL | OBSTACLE_LOCK |
           (lane->is_coupled ? OBSTACLE_CLASH | OBSTACLE_LACK : 0);
}

struct lane lane_open(struct packing *packing, struct batch *batch)
{
    struct whatif *whatif = packing->whatif;
    const struct pod_info *pod = batch->pod;
    const struct pod_constraints *spec = pod_constraints(pod->pod);
    struct lane lane = {batch, .is_coupled = spec->affinities.len || spec->spreads.len ||
                                             schedule_coupling(whatif, pod).cause};
    unsigned passing = lane_passing(packing, &lane);
    const obstacle_set *obstacles =
        pod->needs_gpu && !whatif_mark(whatif) ? sweep(whatif, pod) : NULL;
    node_info_list nodes = pod->needs_gpu ? sweep_nodes(whatif, pod) : whatif->nodes;
    /* Backwards, a pod without GPUs comes first to the nodes that have none. */
    for (size_t i = 0; i < nodes.len; i++) {
        struct node_info *node = &nodes.items[pod->needs_gpu ? i : nodes.len - 1 - i];
        if (!obstacles || !(obstacles[node->index] & ~passing))
            VEC_PUSH(&packing->arena, &lane.nodes, node);
    }
    return lane;
}

bool lane_add(struct packing *packing, struct lane *lane, struct node_info *node)
{
    packing->effort--;
    struct attempt attempt =
        schedule_add_waiving(packing->whatif, node, lane->batch->pod, packing->waived);
    lane->doubts |= attempt_outcome(&attempt) == OUTCOME_UNKNOWN ? attempt.obstacles : 0;
    return attempt.obstacles == 0;
}

/* A spread takes its pods only by turns, so that takes several rounds. */
int64_t lane_fill(struct packing *packing, struct lane *lane)
{
    int64_t placed = 0, before = 0, wanted = lane->batch->count - lane->placed;
    do {
        before = placed;
        for (size_t i = 0; i < lane->nodes.len && placed < wanted; i++)
            while (placed < wanted && lane_add(packing, lane, lane->nodes.items[i]))
                placed++;
    } while (lane->is_coupled && placed > before);
    return placed;
}
