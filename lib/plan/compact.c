/* The best of a few greedy passes; and on a small cluster, of all sets of nodes. */
#include "plan/compact.h"

#include "base/str_set.h"
#include "plan/blockers.h"
#include "plan/conclude.h"
#include "plan/pack.h"
#include "plan/search.h"

/* For all passes. Once it is spent, no further one begins, and no pod is moved to make way. */
#define EFFORT_TO_PACK(pods, nodes) (100000 + 20 * (int64_t)(pods) + 400 * (int64_t)(nodes))

#define MOST_PRIZES_TRIED_IN_SETS 32
#define EFFORT_FOR_SETS 100000

static const struct strategy strategies[] = {
    {.makes_way = false},
    {.makes_way = true, .scarcity = 1},
    {.makes_way = true},
};

struct compaction {
    struct board *board;
    prize_list prizes;
    int64_t most_moves;

    /* The best so far. */
    hop_list hops;
    struct haul best; /* with the nodes that were empty before */
};

static bool is_won(const struct prize *prize)
{
    FOR_EACH (struct tenant *const, tenant, prize->tenants)
        if (!(*tenant)->has_moved)
            return false;
    return prize->host->arrivals == 0;
}

/* Takes the moves off the board. */
static void keep_if_best(struct compaction *search)
{
    struct board *board = search->board;
    int64_t gpus = 0;
    FOR_EACH (const struct prize, prize, search->prizes)
        gpus += is_won(prize) ? prize->gpus : 0;
    struct haul haul = {gpus, board->cost};
    if (haul_is_better(haul, search->best)) {
        search->hops = board_hops(board, board->arena, 0);
        search->best = haul;
    }
    board_undo(board, 0);
}

/* Empties the closed ones among the prizes. */
static bool try_set(struct compaction *search, bool takes_help)
{
    struct board *board = search->board;
    struct arena arena = {0};
    tenant_list tenants = {0};
    FOR_EACH (const struct prize, prize, search->prizes)
        for (size_t i = 0; prize->host->is_closed && i < prize->tenants.len; i++)
            VEC_PUSH(&arena, &tenants, prize->tenants.items[i]);
    tenants_sort(tenants);
    struct cost limit = {.moves = MIN(search->most_moves, INT32_MAX) + 1};
    bool is_done = resettle(board, tenants, &careful_taste, NULL) ||
                   (takes_help && explore_to_empty(board, tenants, INT64_MAX, limit));
    if (is_done)
        keep_if_best(search);
    arena_free(&arena);
    return is_done;
}

/* The closed prizes are worth so much, and cost so much. With help, a try takes long, and is left
 * out for a set that would be no better. */
static void try_sets(struct compaction *search, size_t next, struct haul haul, bool takes_help)
{
    struct haul at_best = haul;
    for (size_t i = next; i < search->prizes.len; i++)
        at_best.gpus += search->prizes.items[i].gpus;
    for (size_t i = next; i < search->prizes.len && haul_is_better(at_best, search->best) &&
                          effort_is_left(&search->board->effort);
         i++) {
        const struct prize *prize = &search->prizes.items[i];
        struct haul more = haul_with(haul, prize);
        search->board->effort.spent++;
        board_set_closed(search->board, prize->host, true);
        if (more.cost.moves <= search->most_moves &&
            ((takes_help && !haul_is_better(more, search->best)) || try_set(search, takes_help)))
            try_sets(search, i + 1, more, takes_help);
        board_set_closed(search->board, prize->host, false);
        at_best.gpus -= prize->gpus;
    }
}

static void search_sets(struct compaction *search, bool takes_help)
{
    struct board *board = search->board;
    board_grant(board, EFFORT_FOR_SETS);
    try_sets(search, 0, (struct haul){0}, takes_help);
    board->is_cut_short |= !effort_is_left(&board->effort);
}

static void search_all(struct compaction *search)
{
    struct board *board = search->board;
    size_t pod_count = 0;
    FOR_EACH (const struct prize, prize, search->prizes)
        pod_count += prize->tenants.len;
    keep_if_best(search);
    board_grant(board, EFFORT_TO_PACK(pod_count, board->whatif->gpu_nodes.len));
    for (size_t i = 0; i < COUNT_OF(strategies) && effort_is_left(&board->effort); i++) {
        bool has_all = pack(board, search->prizes, strategies[i], search->most_moves);
        keep_if_best(search);
        if (has_all && i == 0)
            return;
    }
    board->is_cut_short = search->prizes.len > MOST_PRIZES_TRIED_IN_SETS;
    if (board->is_cut_short)
        return;
    search_sets(search, false);
    if (explorable_tenants(board, board->arena, INT64_MAX).len)
        search_sets(search, true);
}

/* On a node that has room to spare, and that nothing has come to. */
static void add_blocked(struct move_plan *plan, struct board *board, struct host *host)
{
    if (host->is_closed || host->arrivals || !host_could_be_freed(host) ||
        (host->spare.cards <= 0 && host->spare.gap_mib == 0))
        return;
    tenant_list tenants = host_tenants(board->whatif, host);
    FOR_EACH (struct tenant *const, tenant, tenants) {
        bool stays = (*tenant)->needs_gpu && !(*tenant)->has_moved;
        enum guard guard = stays ? permit_of(&board->permits, *tenant) : GUARD_NONE;
        if (guard != GUARD_NONE)
            plan_block(plan, board, *tenant, guard);
    }
}

static void remark_on_takers(struct move_plan *plan, struct board *board)
{
    struct backlog *backlog = &board->backlog;
    struct str_set seen = {0};
    str_list names = {0};
    FOR_EACH (const struct str, name, plan->emptied_nodes) {
        pod_list pods =
            backlog_pods(board->arena, backlog_for_node(backlog, board_host(board, *name)->node));
        FOR_EACH (const struct pod *const, pod, pods)
            if (cluster_scheme_for(&board->whatif->cluster, *pod) &&
                str_set_add(&seen, (*pod)->meta.key).len)
                VEC_PUSH(board->arena, &names, (*pod)->meta.key);
    }
    str_set_free(&seen);
    plan_remark_on(plan, board->arena, names, "Waiting, and may take an emptied node at once");
}

struct move_plan plan_compact(struct board *board, const struct ledger *shown, int64_t most_moves)
{
    board->spares_memory = board->spares_non_gpu_pods = true;
    FOR_EACH (struct host, host, board->hosts)
        board_set_closed(board, host, host->node->gpus);
    FOR_EACH (const struct gpu_node, node, shown->nodes)
        board_set_closed(board, board_host(board, node->name), false);
    struct compaction search = {board, prizes_find(board), .most_moves = most_moves};
    search_all(&search);
    board_replay(board, search.hops);

    struct move_plan plan = {GOAL_COMPACT, .is_feasible = true, .is_cut_short = board->is_cut_short,
                             .most_moves =
                                 most_moves < INT64_MAX ? amount_of(most_moves) : AMOUNT_UNKNOWN};
    FOR_EACH (const struct gpu_node, node, shown->nodes)
        plan.is_in_doubt |= !board_host(board, node->name)->node->has_all_pods;
    if (plan.is_in_doubt)
        VEC_PUSH(board->arena, &plan.not_checked, STR("nodes whose pods could not all be read"));
    FOR_EACH (const struct prize, prize, search.prizes)
        if (prize->tenants.len && is_won(prize))
            VEC_PUSH(board->arena, &plan.emptied_nodes, prize->host->node->name);
    VEC_SORT(&plan.emptied_nodes, str_compare_items);
    remark_on_takers(&plan, board);
    FOR_EACH (struct host, host, board->hosts)
        add_blocked(&plan, board, host);
    return plan;
}
