#include "plan/drain.h"

#include "plan/blockers.h"
#include "plan/clearing.h"
#include "text/units.h"

/* For each way of searching. */
#define EFFORT(nodes) (150000 + 100 * (int64_t)(nodes))

/* In cards: more than a change of model weighs, and less than a loss of memory. */
#define RELUCTANCE_FOR_THE_NEXT 1000

struct drain {
    struct board *board;
    host_list hosts;
    tenant_list tenants;
};

static void renew_effort(struct board *board)
{
    board_grant(board, EFFORT(board->hosts.len));
}

/* Other pods make way for those that find no place. */
static bool move_with_help(struct drain *drain)
{
    struct board *board = drain->board;
    bool is_done = true;
    renew_effort(board);
    for (size_t i = 0; i < drain->tenants.len && is_done; i++) {
        struct tenant *tenant = drain->tenants.items[i];
        if (move_to_best(board, tenant, &careful_taste))
            continue;
        board->round++;
        struct host *host = board_may_move(board, tenant) && effort_is_left(&board->effort)
                                ? clear_host_for(board, &(struct guest){.pod = tenant->replacement},
                                                 (int64_t)drain->tenants.len)
                                : NULL;
        is_done = host && board_hop(board, (struct hop){tenant, host}) == GUARD_NONE;
    }
    if (!is_done)
        board_undo(board, 0);
    return is_done;
}

static bool move_with_any_help(struct drain *drain, struct cost limit)
{
    struct board *board = drain->board;
    int64_t top_priority = INT64_MIN;
    FOR_EACH (struct tenant *const, tenant, drain->tenants)
        top_priority = MAX(top_priority, tenant_priority(*tenant));
    renew_effort(board);
    return explore_to_empty(board, drain->tenants, top_priority, limit);
}

/* Others are moved only if there is no way without, and then as few as can be found. */
static bool move_all(struct drain *drain)
{
    struct board *board = drain->board;
    renew_effort(board);
    if (resettle(board, drain->tenants, &careful_taste, NULL))
        return true;
    if (!move_with_help(drain))
        return move_with_any_help(drain, NO_LIMIT);
    struct cost cost = board->cost;
    hop_list hops = board_hops(board, board->arena, 0);
    board_undo(board, 0);
    return move_with_any_help(drain, cost) || board_replay(board, hops);
}

/* The next round is a plan of its own, made when the pods of this one are ready again. */
static void count_round(tenant_list moved, int64_t sign)
{
    FOR_EACH (struct tenant *const, tenant, moved) {
        (*tenant)->has_moved = sign < 0;
        if ((*tenant)->budget_left)
            *(*tenant)->budget_left += sign;
    }
}

/* Finds an order for the hosts from the next on, and leaves the board as it was. */
static bool find_order(struct drain *drain, size_t next)
{
    struct board *board = drain->board;
    struct host **hosts = drain->hosts.items;
    bool is_found = next == drain->hosts.len;
    size_t mark = board_mark(board);
    struct arena arena = {0};
    for (size_t i = next; i < drain->hosts.len && !is_found && effort_is_left(&board->effort);
         i++) {
        struct host *host = hosts[i];
        tenant_list present = {0};
        FOR_EACH (struct tenant *const, tenant, drain->tenants)
            if ((*tenant)->host == host)
                VEC_PUSH(&arena, &present, *tenant);
        board->effort.spent += 1 + (int64_t)drain->tenants.len / 256;
        board_set_closed(board, host, true);
        bool is_emptied = resettle(board, present, &careful_taste, NULL);
        board_set_closed(board, host, false);
        if (!is_emptied)
            continue;
        hosts[i] = hosts[next], hosts[next] = host;
        count_round(present, 1);
        board_set_reluctance(board, host, 0);
        is_found = find_order(drain, next + 1);
        board_set_reluctance(board, host, RELUCTANCE_FOR_THE_NEXT);
        count_round(present, -1);
        board_undo(board, mark);
        if (!is_found)
            hosts[next] = hosts[i], hosts[i] = host;
    }
    arena_free(&arena);
    return is_found;
}

static void set_closed(const struct drain *drain, bool is_closed)
{
    FOR_EACH (struct host *const, host, drain->hosts)
        board_set_closed(drain->board, *host, is_closed);
}

static void add_order(struct move_plan *plan, struct drain *drain)
{
    struct board *board = drain->board;
    renew_effort(board);
    board->effort.limit += (int64_t)(drain->tenants.len * (8 + board->hosts.len / 16));
    set_closed(drain, false);
    if (find_order(drain, 0))
        FOR_EACH (struct host *const, host, drain->hosts)
            VEC_PUSH(board->arena, &plan->order, (*host)->node->name);
    board->is_cut_short |= !effort_is_left(&board->effort);
    set_closed(drain, true);
}

/* As many as can be, so that the rest are what really blocks the way. */
static void move_some(struct drain *drain)
{
    struct board *board = drain->board;
    tenant_list movable = {0};
    FOR_EACH (struct tenant *const, tenant, drain->tenants)
        if (board_may_move(board, *tenant))
            VEC_PUSH(board->arena, &movable, *tenant);
    renew_effort(board);
    if (movable.len > MOST_TENANTS_BACKTRACKED || !resettle(board, movable, &careful_taste, NULL))
        move_greedily(board, movable, &careful_taste);
}

static struct drain drain_open(struct board *board, str_list names, str_list *unread)
{
    struct drain drain = {.board = board};
    FOR_EACH (const struct str, name, names) {
        struct host *host = board_host(board, *name);
        VEC_PUSH(board->arena, &drain.hosts, host);
        board_set_reluctance(board, host, RELUCTANCE_FOR_THE_NEXT);
        if (!host->node->has_all_pods)
            VEC_PUSH(board->arena, unread, *name);
        tenant_list tenants = host_tenants(board->whatif, host);
        FOR_EACH (struct tenant *const, tenant, tenants)
            if (!(*tenant)->is_fixture)
                VEC_PUSH(board->arena, &drain.tenants, *tenant);
    }
    set_closed(&drain, true);
    tenants_sort(drain.tenants);
    return drain;
}

struct move_plan plan_drain(struct board *board, str_list names, str_list next)
{
    FOR_EACH (const struct str, name, next)
        board_set_reluctance(board, board_host(board, *name), RELUCTANCE_FOR_THE_NEXT);
    struct move_plan plan = {GOAL_DRAIN, .subject = format_some(board->arena, names)};
    str_list unread = {0};
    struct drain drain = drain_open(board, names, &unread);
    if (unread.len)
        plan.reason = str_format(board->arena, "not all pods of %s could be read",
                                 format_some(board->arena, unread).ptr);
    plan.is_in_doubt = unread.len;
    bool has_hope = unread.len == 0 && board_may_move_each(board, drain.tenants);
    plan.is_feasible = has_hope && move_all(&drain);
    if (plan.is_feasible) {
        VEC_PUSH_ALL(board->arena, &plan.emptied_nodes, names);
        VEC_SORT(&plan.emptied_nodes, str_compare_items);
        return plan;
    }
    if (has_hope && names.len > 1)
        add_order(&plan, &drain);
    move_some(&drain);
    plan.is_cut_short = !plan_block_rest(&plan, board, drain.tenants) && board->is_cut_short;
    return plan;
}
