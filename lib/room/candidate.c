#include "room/candidate.h"

#include "room/replacement.h"

/* A pod with more pieces of GPU than this is searched for without a lower bound. */
#define MOST_PIECES 16

/* A priority has 32 bits, whatever a file says. */
int64_t eviction_rank(const struct pod *pod)
{
    return pod_is_terminating(pod) ? RANK_TERMINATING
                                   : MAX(MIN(pod_constraints(pod)->priority, INT32_MAX), INT32_MIN);
}

int64_t victim_frees(const struct shortage *shortage, const struct victim *victim)
{
    return shortage->resource->held[victim->binding->position].value;
}

bool candidate_is_within_reach(const struct candidate *node, size_t more)
{
    FOR_EACH (const struct shortage, shortage, node->shortages)
        if (shortage->enough - shortage->resource->free.value >
            shortage->most_freed[MIN(more, node->victims.len)])
            return false;
    return true;
}

static void add_shares(struct arena *arena, struct candidate *node, const struct gpu *gpu,
                       share_list shares)
{
    size_t next = 0; /* both lists are in the order of their pods */
    FOR_EACH (const struct share, share, shares) {
        size_t at = next;
        while (at < node->victims.len && node->victims.items[at].binding->pod != share->pod)
            at++;
        if (at == node->victims.len)
            continue;
        struct victim *victim = &node->victims.items[next = at];
        victim->share_count++;
        victim->held_mib += ledger_bounded(share->held.mib).value;
        VEC_PUSH(arena, &node->shares, (struct victim_share){gpu, victim, .held = share->held});
    }
}

static int compare_ages(const void *a, const void *b)
{
    const struct victim *first = *(struct victim *const *)a, *second = *(struct victim *const *)b;
    int order = COMPARE(first->running_seconds, second->running_seconds);
    return order ? order : COMPARE(first, second);
}

/* The node's own first, then the cards that are easiest to free. */
static int compare_shares(const void *a, const void *b)
{
    const struct victim_share *first = a, *second = b;
    if (!first->gpu != !second->gpu)
        return first->gpu ? 1 : -1;
    int order = COMPARE(first->card_cost, second->card_cost);
    order = order ? order : COMPARE(first->gpu, second->gpu);
    order = order ? order : COMPARE(second->held.mib.value, first->held.mib.value);
    return order ? order : compare_ages(&first->victim, &second->victim);
}

static int compare_descending(const void *a, const void *b)
{
    return COMPARE(*(const int64_t *)b, *(const int64_t *)a);
}

/* False if the request can never be met. */
static bool add_shortage(struct arena *arena, struct candidate *node,
                         const struct resource_request *request)
{
    const struct attempt *attempt = node->attempt;
    struct amount missing = amount_sub(amount_of(request->amount),
                                       node_info_free(attempt->node, attempt->pod, request->name));
    if (missing.value <= 0)
        return missing.known;
    const struct node_resource *resource = node_info_resource(attempt->node, request->name);
    struct amount enough = amount_add(resource->free, missing);
    size_t count = node->victims.len;
    int64_t *freed = arena_array(arena, count + 1, sizeof *freed);
    const struct shortage *shortage =
        VEC_PUSH(arena, &node->shortages, (struct shortage){resource, enough.value, freed});
    for (size_t i = 0; i < count; i++)
        freed[i + 1] = victim_frees(shortage, &node->victims.items[i]);
    vec_sort(freed + 1, count, sizeof *freed, compare_descending);
    for (size_t i = 0; i < count; i++)
        if (__builtin_add_overflow(freed[i], freed[i + 1], &freed[i + 1]))
            return false;
    return enough.known;
}

/* The least memory that the pod takes in one piece, where arithmetic can tell what it needs; else
 * 0. Init containers and claims may reuse memory, and partitions and mixed cards change the sizes.
 */
static int64_t smallest_piece(const struct attempt *attempt, struct footprint footprint)
{
    const struct gpu_node *node = attempt->cards->node;
    const struct pod *pod = attempt->pod->pod;
    FOR_EACH (const struct gpu, gpu, node->gpus)
        if (gpu->is_partitioned || !gpu->total.mib.known ||
            gpu->total.mib.value != node->gpus.items[0].total.mib.value)
            return 0;
    bool is_plain = pod->init_containers.len == 0 && pod->claims.len == 0;
    return is_plain && footprint.pieces <= MOST_PIECES ? footprint.least_mib : 0;
}

/* How many of a card's shares have to go for so much memory to be free. Those of pods that cannot
 * leave are taken to be free already, which keeps this a lower bound. */
static size_t cost_of(const struct gpu *gpu, const struct victim_share *shares, size_t count,
                      int64_t mib)
{
    if (mib > gpu->total.mib.value)
        return SITE_MOST_PODS;
    int64_t free = gpu->total.mib.value;
    size_t staying = 0;
    while (staying < count &&
           (free -= ledger_bounded(shares[count - 1 - staying].held.mib).value) >= mib)
        staying++;
    return count - staying;
}

/* A lower bound by memory alone, as a knapsack over the cards. The shares are in the cards' order.
 */
static size_t least_for_memory(struct candidate *node, int64_t piece, size_t pieces)
{
    size_t least[MOST_PIECES + 1] = {0}, widest = 1, next = 0;
    for (size_t have = 1; have <= pieces; have++)
        least[have] = SITE_MOST_PODS;
    while (next < node->shares.len && !node->shares.items[next].gpu)
        next++;

    FOR_EACH (const struct gpu, gpu, node->attempt->cards->node->gpus) {
        size_t count = 0;
        while (next + count < node->shares.len && node->shares.items[next + count].gpu == gpu)
            count++;
        struct victim_share *shares = count ? &node->shares.items[next] : NULL;
        next += count;

        for (size_t have = pieces; have > 0; have--)
            for (size_t here = 1; here <= have; here++) {
                size_t cost =
                    least[have - here] + cost_of(gpu, shares, count, piece * (int64_t)here);
                least[have] = MIN(least[have], cost);
            }
        size_t card_cost = cost_of(gpu, shares, count, piece);
        for (size_t i = 0; i < count; i++) {
            shares[i].card_cost = card_cost;
            widest = MAX(widest, shares[i].victim->share_count);
        }
    }
    return (least[pieces] + widest - 1) / widest;
}

static void find_bounds(struct arena *scratch, struct candidate *node)
{
    struct footprint footprint = attempt_footprint(scratch, node->attempt);
    node->cards_needed = footprint.pieces ? footprint.pieces : node->attempt->cards->node->gpus.len;

    /* The bound needs the shares in the cards' order, and sets the costs that reorder them. */
    int64_t piece = smallest_piece(node->attempt, footprint);
    VEC_SORT(&node->shares, compare_shares);
    node->least = piece > 0 ? least_for_memory(node, piece, footprint.pieces) : 0;
    VEC_SORT(&node->shares, compare_shares);
    while (node->least == 0 ||
           (node->least < node->victims.len && !candidate_is_within_reach(node, node->least)))
        node->least++;
}

bool candidate_read(struct arena *arena, struct whatif *whatif, struct site *site, int64_t top_rank,
                    struct candidate *node)
{
    const struct attempt *attempt = &site->attempt;
    *node = (struct candidate){site, .attempt = attempt};
    FOR_EACH (const struct leaver, leaver, site->leavers)
        if (!leaver->is_barred && eviction_rank(leaver->binding->pod) <= top_rank)
            VEC_PUSH(arena, &node->victims, (struct victim){leaver->binding, .leaver = leaver});
    FOR_EACH (struct victim, victim, node->victims) {
        victim->running_seconds =
            pod_running_seconds(victim->binding->pod, whatif->snapshot->now).value;
        VEC_PUSH(arena, &node->youngest_first, victim);
    }
    VEC_SORT(&node->youngest_first, compare_ages);
    FOR_EACH (const struct resource_request, request, attempt->request->resources)
        if (!add_shortage(arena, node, request))
            return false;
    add_shares(arena, node, NULL, attempt->cards->node->unplaced);
    FOR_EACH (const struct gpu, gpu, attempt->cards->node->gpus)
        add_shares(arena, node, gpu, gpu->shares);
    find_bounds(&whatif->scratch, node);
    return true;
}
