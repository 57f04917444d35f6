#include "plan/search.h"

struct resettling {
    struct board *board;
    tenant_list tenants;
    const struct taste *taste;
    const struct goal *goal;
    const struct shape **failed; /* by a node's index: a pod of this shape has been tried there */
};

static bool is_reached(const struct goal *goal)
{
    return !goal || goal->distance(goal->context) == 0;
}

/* One may have to be near another that comes later, so those that look at others get more turns. */
bool move_greedily(struct board *board, tenant_list tenants, const struct taste *taste)
{
    size_t left = tenants.len, before = SIZE_MAX;
    for (bool is_first = true; left && left < before; is_first = false) {
        before = left;
        left = 0;
        FOR_EACH (struct tenant *const, tenant, tenants) {
            if (!(*tenant)->has_moved && (is_first || pod_minds_others((*tenant)->pod)))
                move_to_best(board, *tenant, taste);
            left += !(*tenant)->has_moved;
        }
    }
    return left == 0;
}

/* Pods that are alike fit as often in any order. */
static bool has_room_for_each_shape(const struct resettling *search)
{
    struct board *board = search->board;
    size_t mark = board_mark(board);
    bool has_room = true;
    for (size_t i = 0; i < search->tenants.len && has_room; i++) {
        struct tenant *tenant = search->tenants.items[i];
        if (i && tenant->shape != search->tenants.items[i - 1]->shape)
            board_undo(board, mark);
        has_room = search->taste->may_stay || pod_minds_others(tenant->pod) ||
                   move_to_best(board, tenant, search->taste);
    }
    board_undo(board, mark);
    return has_room;
}

/* Where a pod has led nowhere, so would the next one that is like it. */
static bool place_from(const struct resettling *search, size_t next)
{
    struct board *board = search->board;
    if (next == search->tenants.len)
        return is_reached(search->goal);
    struct tenant *tenant = search->tenants.items[next];
    size_t mark = board_mark(board), tried = 0;

    struct arena arena = {0};
    host_list hosts = destinations(board, &arena, tenant, search->taste);
    VEC_KEEP(struct host *, host, &hosts, search->failed[(*host)->index] != tenant->shape);
    bool is_found = false;
    for (; tried < hosts.len && !is_found && effort_is_left(&board->effort); tried++) {
        struct host *host = hosts.items[tried];
        is_found = board_hop(board, (struct hop){tenant, host}) == GUARD_NONE &&
                   place_from(search, next + 1);
        if (!is_found)
            board_undo(board, mark);
        search->failed[host->index] = host == tenant->host ? NULL : tenant->shape;
    }
    while (tried-- > 0)
        search->failed[hosts.items[tried]->index] = NULL;
    arena_free(&arena);
    return is_found;
}

static bool backtrack(struct resettling *search)
{
    struct board *board = search->board;
    if (!board_may_move_each(board, search->tenants))
        return false;
    FOR_EACH (struct tenant *const, tenant, search->tenants)
        if (pod_is_terminating((*tenant)->pod))
            board_hop(board, (struct hop){.tenant = *tenant});

    struct arena arena = {0};
    tenant_list all = search->tenants;
    search->tenants = (tenant_list){0};
    FOR_EACH (struct tenant *const, tenant, all)
        if (!(*tenant)->has_moved)
            VEC_PUSH(&arena, &search->tenants, *tenant);
    search->failed = arena_array(&arena, board->hosts.len, sizeof(struct shape *));
    bool is_found = has_room_for_each_shape(search) && place_from(search, 0);
    arena_free(&arena);
    return is_found;
}

bool resettle(struct board *board, tenant_list tenants, const struct taste *taste,
              const struct goal *goal)
{
    size_t mark = board_mark(board);
    if (move_greedily(board, tenants, taste) && is_reached(goal))
        return true;
    board_undo(board, mark);
    if (tenants.len <= MOST_TENANTS_BACKTRACKED &&
        backtrack(&(struct resettling){board, tenants, taste, .goal = goal}))
        return true;
    board_undo(board, mark);
    return false;
}
