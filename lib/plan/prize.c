#include "plan/prize.h"

#include "account/access.h"

/* All moves but so many go to the cheapest prizes, and these to the best mix of the rest. */
#define MOVES_WEIGHED 512

bool host_could_be_freed(const struct host *host)
{
    const struct node_info *node = host->node;
    if (!node->gpus || gpu_node_access(node->gpus) > ACCESS_TAINTED || !node->has_all_pods ||
        node->gpus->may_hold_more || node->gpus->is_virtual || node->nominations)
        return false;
    FOR_EACH (const struct gpu, gpu, node->gpus->gpus)
        if (measures_are_any(gpu->reserved))
            return false;
    return true;
}

/* A node that does not tell its cards has at least one. */
static int64_t usable_gpus(const struct gpu_node *node)
{
    int64_t count = amount_or(node->gpu_count, amount_of(1)).value - node->unhealthy_count.value;
    FOR_EACH (const struct gpu, gpu, node->gpus)
        count -= gpu->is_cordoned && gpu->health != HEALTH_BAD;
    return count;
}

static bool read_prize(struct board *board, struct host *host, struct prize *prize)
{
    *prize = (struct prize){host, .gpus = usable_gpus(host->node->gpus)};
    tenant_list tenants = host_tenants(board->whatif, host);
    FOR_EACH (struct tenant *const, each, tenants) {
        struct tenant *tenant = *each;
        if (!tenant->needs_gpu)
            continue;
        if (!board_may_move(board, tenant))
            return false;
        VEC_PUSH(board->arena, &prize->tenants, tenant);
        prize->cost.moves += !pod_is_terminating(tenant->pod);
        prize->cost.running_seconds +=
            pod_is_terminating(tenant->pod) ? 0 : tenant->running_seconds.value;
    }
    return prize->gpus > 0;
}

prize_list prizes_find(struct board *board)
{
    prize_list prizes = {0};
    struct prize prize;
    FOR_EACH (struct host, host, board->hosts)
        if (!host->is_closed && host_could_be_freed(host) && read_prize(board, host, &prize))
            VEC_PUSH(board->arena, &prizes, prize);
    return prizes;
}

static int compare_prizes(const void *a, const void *b)
{
    const struct prize *first = a, *second = b;
    int order = COMPARE(first->price, second->price);
    order = order ? order : COMPARE(second->gpus, first->gpus);
    order = order ? order : cost_compare(first->cost, second->cost);
    return order ? order : COMPARE(first->host, second->host);
}

void prizes_sort(prize_list prizes)
{
    VEC_SORT(&prizes, compare_prizes);
}

struct haul haul_with(struct haul haul, const struct prize *prize)
{
    return (struct haul){haul.gpus + prize->gpus,
                         {haul.cost.moves + prize->cost.moves,
                          haul.cost.running_seconds + prize->cost.running_seconds}};
}

bool haul_is_better(struct haul a, struct haul b)
{
    return a.gpus != b.gpus ? a.gpus > b.gpus : cost_compare(a.cost, b.cost) < 0;
}

/* A knapsack. Returns a flag for each prize. */
static bool *choose_exactly(struct arena *arena, prize_list prizes, size_t moves)
{
    struct haul *best = arena_array(arena, moves + 1, sizeof *best);
    bool *takes = arena_array(arena, prizes.len, moves + 1);
    for (size_t i = 0; i < prizes.len; i++) {
        size_t own = (size_t)prizes.items[i].cost.moves;
        for (size_t within = moves + 1; within-- > own;) {
            struct haul with = haul_with(best[within - own], &prizes.items[i]);
            bool is_better = haul_is_better(with, best[within]);
            takes[i * (moves + 1) + within] = is_better;
            best[within] = is_better ? with : best[within];
        }
    }
    bool *is_chosen = arena_array(arena, prizes.len, sizeof *is_chosen);
    for (size_t i = prizes.len, left = moves; i-- > 0;) {
        is_chosen[i] = takes[i * (moves + 1) + left];
        left -= is_chosen[i] ? (size_t)prizes.items[i].cost.moves : 0;
    }
    return is_chosen;
}

size_t prizes_choose(prize_list prizes, int64_t most_moves)
{
    size_t count = 0;
    for (; count < prizes.len && most_moves > MOVES_WEIGHED &&
           prizes.items[count].cost.moves <= most_moves;
         count++)
        most_moves -= prizes.items[count].cost.moves;
    if (count == prizes.len)
        return count;

    struct arena arena = {0};
    prize_list rest = {prizes.items + count, prizes.len - count}, others = {0};
    const bool *is_chosen = choose_exactly(&arena, rest, (size_t)MIN(most_moves, MOVES_WEIGHED));
    for (size_t i = 0; i < rest.len; i++)
        if (is_chosen[i])
            prizes.items[count++] = rest.items[i];
        else
            VEC_PUSH(&arena, &others, rest.items[i]);
    for (size_t i = 0; i < others.len; i++)
        prizes.items[count + i] = others.items[i];
    arena_free(&arena);
    return count;
}
