#include "room/ceiling.h"

#include "model/pod_group.h"

static bool may_take(struct packing *packing, struct batch_state *state, struct node_info *node)
{
    const struct pod_info *pod = state->batch->pod;
    struct attempt attempt = schedule_try(packing->whatif, node, pod, NULL);
    if (attempt.obstacles & ~packing_passing(packing, state))
        return false;
    state->schemes |= attempt.request ? 1U << (attempt.request - pod->schemes.items) : ~0U;
    return true;
}

/* Pods that do not bear on each other fit as often in any order, and others only take room. */
static int64_t bound_by_batches(struct packing *packing)
{
    int64_t most = 0;
    FOR_EACH (struct batch_state, state, packing->states) {
        size_t mark = whatif_mark(packing->whatif);
        VEC_KEEP(struct node_info *, node, &state->nodes, may_take(packing, state, *node));
        int64_t count = packing_fill(packing, state);
        state->alone = state->is_coupled || state->doubts ? state->batch->count : count;
        whatif_undo(packing->whatif, mark);
        most += state->alone;
    }
    return most;
}

/* Of a resource that the scheme of each of its nodes holds against the node's allocatable. */
static int64_t lane_takes(const struct batch_state *state, struct str resource)
{
    const struct pod_info *pod = state->batch->pod;
    int64_t least = pod->schemes.len && state->schemes ? INT32_MAX : 0;
    for (size_t i = 0; i < pod->schemes.len; i++) {
        int64_t amount = 0;
        FOR_EACH (const struct resource_request, request, pod->schemes.items[i].resources)
            amount = str_equal(request->name, resource) ? request->amount : amount;
        least = state->schemes & 1U << i ? MIN(least, amount) : least;
    }
    return least;
}

typedef VEC(int64_t) amount_list;

/* What is free of the resource on each node that a pod which needs it could go to. */
static amount_list supplies_of(struct packing *packing, struct str resource)
{
    amount_list supplies = {0};
    bool *is_counted = arena_array(&packing->arena, packing->whatif->nodes.len, sizeof(bool));
    FOR_EACH (const struct batch_state, state, packing->states) {
        for (size_t i = 0; lane_takes(state, resource) && i < state->nodes.len; i++) {
            struct node_info *node = state->nodes.items[i];
            if (is_counted[node->index])
                continue;
            is_counted[node->index] = true;
            struct amount free =
                node->node ? node_info_resource(node, resource)->free : AMOUNT_UNKNOWN;
            VEC_PUSH(&packing->arena, &supplies,
                     free.known ? MAX(MIN(free.value, INT32_MAX), 0) : INT32_MAX);
        }
    }
    return supplies;
}

/* The pods that take at least so much each need a piece of that size on one node. Pieces that are
 * smaller are of no use to them. */
static int64_t bound_by_size(const struct packing *packing, struct str resource,
                             amount_list supplies, int64_t size)
{
    int64_t pieces = 0, usable = 0, small = 0;
    FOR_EACH (const int64_t, free, supplies) {
        pieces += *free / size;
        usable += *free < size ? 0 : *free;
    }
    int64_t large = 0, needed = 0, largest = size;
    FOR_EACH (const struct batch_state, state, packing->states) {
        int64_t each = lane_takes(state, resource);
        *(each < size ? &small : &large) += state->alone;
        needed += each < size ? 0 : MIN(state->alone * each, INT64_MAX / 2 - needed);
        largest = MAX(largest, each);
    }
    /* Each pod that is left out spares no more than the largest does. */
    int64_t left_out = (MAX(needed - usable, 0) + largest - 1) / largest;
    return small + MIN(pieces, large - left_out);
}

static int64_t bound_by_resource(struct packing *packing, struct str resource)
{
    amount_list supplies = supplies_of(packing, resource);
    int64_t most = INT64_MAX, last_size = 0;
    FOR_EACH (const struct batch_state, state, packing->states) {
        int64_t size = lane_takes(state, resource);
        int64_t bound =
            size && size != last_size ? bound_by_size(packing, resource, supplies, size) : most;
        most = MIN(most, bound);
        last_size = size;
    }
    return most;
}

/* All that a scheme's rule reads of a pod. */
static struct str sign_cards(struct packing *packing, const struct pod_info *pod)
{
    struct buf signature = {0};
    sign_fields(&signature, &(struct pod){.meta.annotations =
                                              annotations_but_groups(&packing->arena, pod->pod)});
    FOR_EACH (const struct scheme_request, request, pod->schemes)
        buf_format(&signature, "%s|%.*s|", scheme_request_text(&packing->arena, request).ptr,
                   STR_ARG(request->demand.likeness));
    return buf_finish(&signature, &packing->arena);
}

/* Adds to the node's count, or once its cards are full, lowers the limit of that. */
static void count_on_node(struct packing *packing, struct batch_state *state,
                          struct node_info *node, int64_t *sum, int64_t *limit)
{
    size_t mark = whatif_mark(packing->whatif);
    int64_t count = 0;
    unsigned obstacles = 0;
    while (count < state->alone &&
           !(obstacles = schedule_add_waiving(packing->whatif, node, state->batch->pod,
                                              packing_passing(packing, state) &
                                                  ~(unsigned)OBSTACLES_DOUBTFUL)
                             .obstacles))
        count++;
    whatif_undo(packing->whatif, mark);
    *sum += obstacles_outcome(obstacles) == OUTCOME_UNKNOWN ? state->alone : count;
    *limit = obstacles & OBSTACLE_FULL ? MIN(*limit, count) : *limit;
}

/* A master and its workers mostly ask for the same cards, and then it is all one which of them fill
 * a node. That holds under any scheme. */
static int64_t bound_by_cards(struct packing *packing)
{
    size_t count = packing->whatif->nodes.len;
    int64_t *sums = arena_array(&packing->arena, count, sizeof *sums), most = 0;
    int64_t *limits = arena_array(&packing->arena, count, sizeof *limits);
    for (size_t i = 0; i < count; i++)
        limits[i] = INT64_MAX;
    struct str cards = sign_cards(packing, packing->states.items[0].batch->pod);
    FOR_EACH (struct batch_state, state, packing->states) {
        bool is_alike = str_equal(sign_cards(packing, state->batch->pod), cards);
        most += is_alike ? 0 : state->alone;
        for (size_t i = 0; is_alike && i < state->nodes.len; i++) {
            struct node_info *node = state->nodes.items[i];
            count_on_node(packing, state, node, &sums[node->index], &limits[node->index]);
        }
    }
    for (size_t i = 0; i < count; i++)
        most += MIN(sums[i], limits[i]);
    return most;
}

int64_t packing_ceiling(struct packing *packing)
{
    int64_t most = bound_by_batches(packing);
    FOR_EACH (const struct resource_request, request,
              packing->states.items[0].batch->pod->resources) {
        int64_t bound = request->is_gpu ? bound_by_resource(packing, request->name) : most;
        most = MIN(most, bound);
    }
    int64_t by_cards = most > packing->best ? bound_by_cards(packing) : most;
    return MAX(MIN(most, by_cards), packing->best);
}
