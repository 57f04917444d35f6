/* A greedy packing, the largest pods first, and a few bounds settle nearly every question. */
#include "room/together.h"

#include "room/ceiling.h"

/* Beyond that: how often a pod may be tried on a node, and how deep the search may go. */
#define EFFORT 20000
#define MOST_PODS_SEARCHED 256

/* Those with the least choice come first. */
static int compare_batches(const void *a, const void *b)
{
    const struct batch_state *first = a, *second = b;
    int order =
        COMPARE(pod_info_gpu_weight(second->batch->pod), pod_info_gpu_weight(first->batch->pod));
    order = order ? order : COMPARE(first->nodes.len, second->nodes.len);
    return order ? order : COMPARE(first->batch, second->batch);
}

static void keep_if_best(struct packing *packing)
{
    if (packing->placed <= packing->best)
        return;
    packing->best = packing->placed;
    FOR_EACH (const struct batch_state, state, packing->states)
        state->batch->placed = state->placed;
}

static void pack_greedily(struct packing *packing)
{
    size_t mark = whatif_mark(packing->whatif);
    /* A later batch may bring the pod that an earlier one has to be near. */
    for (int round = 0; round < 2; round++) {
        FOR_EACH (struct batch_state, state, packing->states) {
            int64_t count = round == 0 || state->is_coupled ? packing_fill(packing, state) : 0;
            state->placed += count;
            packing->placed += count;
        }
    }
    keep_if_best(packing);
    whatif_undo(packing->whatif, mark);
    packing->placed = 0;
    FOR_EACH (struct batch_state, state, packing->states)
        state->placed = 0;
}

static int64_t still_possible(const struct packing *packing, size_t at)
{
    int64_t count = packing->placed;
    for (size_t i = at; i < packing->states.len; i++)
        count += packing->states.items[i].alone - packing->states.items[i].placed;
    return count;
}

/* Each further pod of a batch goes to the node of the last one or a later one, which leaves out no
 * placement unless the order of its pods matters. */
static void explore(struct packing *packing, size_t at, size_t first_node)
{
    keep_if_best(packing);
    if (at == packing->states.len)
        return;
    struct batch_state *state = &packing->states.items[at];
    for (size_t i = first_node; i < state->nodes.len && state->placed < state->alone; i++) {
        if (packing->effort <= 0 ||
            MIN(still_possible(packing, at), packing->most) <= packing->best)
            return;
        size_t mark = whatif_mark(packing->whatif);
        if (!packing_add(packing, state, state->nodes.items[i]))
            continue;
        packing->placed++, state->placed++;
        explore(packing, at, state->is_coupled ? 0 : i);
        packing->placed--, state->placed--;
        whatif_undo(packing->whatif, mark);
    }
    explore(packing, at + 1, 0);
}

static unsigned doubts_of(const struct packing *packing)
{
    unsigned doubts = 0;
    FOR_EACH (const struct batch_state, state, packing->states)
        doubts |= state->doubts;
    return doubts;
}

static void search_further(struct packing *packing)
{
    packing->most = packing_ceiling(packing);
    if (packing->most == packing->best || packing->most > MOST_PODS_SEARCHED)
        return;
    packing->effort = EFFORT;
    explore(packing, 0, 0);
    /* It takes the batches in one order only. */
    bool needs_other_orders = false;
    FOR_EACH (const struct batch_state, state, packing->states)
        needs_other_orders |= state->is_coupled && packing->states.len > 1;
    if (packing->effort > 0 && !doubts_of(packing) && !needs_other_orders)
        packing->most = packing->best;
}

static struct together search_placement(struct packing packing, batch_list batches,
                                        unsigned *doubts)
{
    int64_t wanted = 0;
    FOR_EACH (struct batch, batch, batches) {
        VEC_PUSH(&packing.arena, &packing.states, packing_open_batch(&packing, batch));
        batch->placed = 0;
        wanted += batch->count;
    }
    VEC_SORT(&packing.states, compare_batches);
    pack_greedily(&packing);
    packing.most = packing.best;
    const struct batch_state *first = packing.states.items;
    if (packing.best < wanted && (packing.states.len > 1 || first->is_coupled || first->doubts))
        search_further(&packing);

    bool sees_all = packing.whatif->cluster.sees_all_nodes;
    *doubts = doubts_of(&packing);
    arena_free(&packing.arena);
    return (struct together){packing.best, sees_all ? packing.most : wanted};
}

struct together place_together(struct whatif *whatif, batch_list batches, unsigned waived)
{
    unsigned doubts = 0;
    struct together together =
        search_placement((struct packing){whatif, .waived = waived}, batches, &doubts);
    if (together.placed == together.most || !(doubts & OBSTACLE_UNCHECKED))
        return together;

    /* A rule that was not checked can only keep pods out. */
    struct arena scratch = {0};
    batch_list copies = {0};
    VEC_PUSH_ALL(&scratch, &copies, batches);
    struct packing lenient = {whatif, .waived = waived | OBSTACLE_UNCHECKED};
    int64_t most = search_placement(lenient, copies, &doubts).most;
    arena_free(&scratch);
    return (struct together){together.placed, MAX(MIN(together.most, most), together.placed)};
}
