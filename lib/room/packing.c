#include "room/packing.h"

#include "placement/sweep.h"

/* Another pod may yet bring what a node lacks for this one: a companion, or an even spread. */
unsigned packing_passing(const struct packing *packing, const struct batch_state *state)
{
    return packing->waived | OBSTACLES_DOUBTFUL | OBSTACLE_LOCK |
           (state->is_coupled ? OBSTACLE_CLASH | OBSTACLE_LACK : 0);
}

struct batch_state packing_open_batch(struct packing *packing, struct batch *batch)
{
    struct whatif *whatif = packing->whatif;
    const struct pod_info *pod = batch->pod;
    const struct pod_constraints *spec = pod_constraints(pod->pod);
    struct batch_state state = {batch, .is_coupled = spec->affinities.len || spec->spreads.len ||
                                                     schedule_coupling(whatif, pod).cause};
    unsigned passing = packing_passing(packing, &state);
    const obstacle_set *obstacles =
        pod->needs_gpu && !whatif_mark(whatif) ? sweep(whatif, pod) : NULL;
    node_info_list nodes = pod->needs_gpu ? sweep_nodes(whatif, pod) : whatif->nodes;
    /* Backwards, a pod without GPUs comes first to the nodes that have none. */
    for (size_t i = 0; i < nodes.len; i++) {
        struct node_info *node = &nodes.items[pod->needs_gpu ? i : nodes.len - 1 - i];
        if (!obstacles || !(obstacles[node->index] & ~passing))
            VEC_PUSH(&packing->arena, &state.nodes, node);
    }
    return state;
}

bool packing_add(struct packing *packing, struct batch_state *state, struct node_info *node)
{
    packing->effort--;
    struct attempt attempt =
        schedule_add_waiving(packing->whatif, node, state->batch->pod, packing->waived);
    state->doubts |= attempt_outcome(&attempt) == OUTCOME_UNKNOWN ? attempt.obstacles : 0;
    return attempt.obstacles == 0;
}

/* A spread takes its pods only by turns, so that takes several rounds. */
int64_t packing_fill(struct packing *packing, struct batch_state *state)
{
    int64_t placed = 0, before = 0, wanted = state->batch->count - state->placed;
    do {
        before = placed;
        for (size_t i = 0; i < state->nodes.len && placed < wanted; i++)
            while (placed < wanted && packing_add(packing, state, state->nodes.items[i]))
                placed++;
    } while (state->is_coupled && placed > before);
    return placed;
}
