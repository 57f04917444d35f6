/* Iterative deepening. Runs of moves that differ only in their order are followed once. */
#include "plan/search.h"

#include "base/str_set.h"

/* Past so many pods, or pods times nodes, not even three moves could be tried in full. */
#define MOST_TENANTS 48
#define MOST_CHOICES 400

struct exploration {
    struct board *board;
    tenant_list tenants;
    struct goal goal;
    size_t start, depth;
    bool is_deeper; /* some run of hops was stopped by the depth */

    struct str_set seen;
    uint16_t state[MOST_TENANTS][2]; /* of each tenant: its new host, and a digest of its cards */

    struct arena arena;
    hop_list best;
    struct cost cost; /* of the best, or the limit */
    bool is_found;
};

static uint16_t digest_of(const struct pod_binding *binding)
{
    uint16_t digest = 0;
    FOR_EACH (const struct card_grant, grant, binding->grants->cards)
        digest ^= (uint16_t)(1U << grant->index % 16);
    return digest;
}

static void go_on(struct exploration *search);

static void try_hop(struct exploration *search, size_t which, struct host *to)
{
    struct board *board = search->board;
    struct tenant *tenant = search->tenants.items[which];
    size_t mark = board_mark(board);
    if (board_hop(board, (struct hop){tenant, to}) != GUARD_NONE)
        return;
    search->state[which][0] = to ? (uint16_t)(to->index + 1) : UINT16_MAX;
    search->state[which][1] = to ? digest_of(tenant->binding) : 0;
    struct str key = {(const char *)search->state, search->tenants.len * sizeof search->state[0]};
    if (str_set_add(&search->seen, key).len)
        go_on(search);
    search->state[which][0] = search->state[which][1] = 0;
    board_undo(board, mark);
}

static void try_tenant(struct exploration *search, size_t which)
{
    struct board *board = search->board;
    struct tenant *tenant = search->tenants.items[which];
    if (pod_is_terminating(tenant->pod)) {
        try_hop(search, which, NULL);
        return;
    }
    struct arena arena = {0};
    struct taste taste = careful_taste;
    taste.may_stay = !tenant->host->is_closed;
    host_list hosts = destinations(board, &arena, tenant, &taste);
    FOR_EACH (struct host *const, host, hosts)
        try_hop(search, which, *host);
    arena_free(&arena);
}

static void go_on(struct exploration *search)
{
    struct board *board = search->board;
    if (cost_compare(board->cost, search->cost) >= 0 || !effort_is_left(&board->effort))
        return;
    size_t distance = (size_t)search->goal.distance(search->goal.context);
    if (distance == 0) {
        search->best = board_hops(board, &search->arena, search->start);
        search->cost = board->cost;
        search->is_found = true;
    } else if (board_mark(board) - search->start + distance > search->depth) {
        search->is_deeper = true;
    } else {
        for (size_t i = 0; i < search->tenants.len; i++)
            if (board_may_move(board, search->tenants.items[i]))
                try_tenant(search, i);
    }
}

bool explore(struct board *board, tenant_list tenants, struct goal goal, struct cost limit)
{
    struct exploration search = {board,        tenants, goal, board_mark(board), .is_deeper = true,
                                 .cost = limit};
    while (search.is_deeper && !search.is_found && effort_is_left(&board->effort)) {
        search.is_deeper = false;
        search.depth++;
        go_on(&search);
        str_set_free(&search.seen);
        search.seen = (struct str_set){0};
    }
    board->is_cut_short |= !effort_is_left(&board->effort);
    board_replay(board, search.best);
    arena_free(&search.arena);
    return search.is_found;
}

tenant_list explorable_tenants(struct board *board, struct arena *arena, int64_t top_priority)
{
    tenant_list found = {0};
    size_t count = board->whatif->gpu_nodes.len;
    for (size_t i = 0; i < count; i++) {
        tenant_list tenants = host_tenants(board->whatif, &board->hosts.items[i]);
        FOR_EACH (struct tenant *const, tenant, tenants)
            if (tenant_priority(*tenant) <= top_priority &&
                ((*tenant)->needs_gpu || !board->spares_non_gpu_pods) &&
                board_may_move(board, *tenant))
                VEC_PUSH(arena, &found, *tenant);
        if (found.len > MOST_TENANTS || found.len * count > MOST_CHOICES) {
            board->is_cut_short = true;
            return (tenant_list){0};
        }
    }
    tenants_sort(found);
    return found;
}

static int64_t count_unmoved(void *context)
{
    int64_t count = 0;
    FOR_EACH (struct tenant *const, tenant, *(const tenant_list *)context)
        count += !(*tenant)->has_moved;
    return count;
}

bool explore_to_empty(struct board *board, tenant_list leaving, int64_t top_priority,
                      struct cost limit)
{
    struct arena arena = {0};
    tenant_list tenants = explorable_tenants(board, &arena, top_priority);
    VEC_KEEP(struct tenant *, tenant, &tenants, !(*tenant)->host->is_closed);
    VEC_PUSH_ALL(&arena, &tenants, leaving);
    bool is_small = tenants.len <= MOST_TENANTS && tenants.len * board->hosts.len <= MOST_CHOICES;
    bool is_found =
        is_small && explore(board, tenants, (struct goal){count_unmoved, &leaving}, limit);
    board->is_cut_short |= !is_small;
    arena_free(&arena);
    return is_found;
}
