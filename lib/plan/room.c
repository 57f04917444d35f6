#include "plan/room.h"

#include "advice/room_text.h"
#include "model/gaps.h"
#include "plan/blockers.h"

#include <inttypes.h>

#define EFFORT_TO_CLEAR(nodes, pods) (200000 + 200 * (int64_t)(nodes) + 2000 * MIN(pods, 1000))
#define EFFORT_TO_EXPLORE 150000

/* Of those that stay closed to the pod, so many are told of. */
#define MOST_HOSTS_TOLD 10

struct occasion {
    struct board *board;
    party_list parties;
    int64_t pod_count;
    int64_t cleared_for; /* so many of them, before one found no room */
};

/* Both return how many more have found a seat. */
static int64_t seat_on(struct board *board, struct host *host, const struct guest *guest,
                       int64_t count)
{
    const struct pod_info *pod = guest_on(guest, host);
    int64_t seated = 0;
    while (pod && seated < count && board_seat(board, host, pod) == GUARD_NONE)
        seated++;
    return seated;
}

/* A spread takes its pods only by turns, so that takes several rounds. */
static int64_t seat_some(struct board *board, const struct guest *guest, int64_t count)
{
    bool needs_gpu = guest->pod->needs_gpu;
    size_t reach = needs_gpu ? board->whatif->gpu_nodes.len : board->hosts.len;
    int64_t seated = 0, before = 0;
    do {
        before = seated;
        /* Backwards, a pod without GPUs comes first to the nodes that have none. */
        for (size_t i = 0; i < reach && seated < count; i++)
            seated += seat_on(board, &board->hosts.items[needs_gpu ? i : reach - 1 - i], guest,
                              count - seated);
    } while (seated > before && pod_minds_others(guest->pod->pod));
    return seated;
}

static bool seat_all(const struct occasion *occasion)
{
    FOR_EACH (const struct party, party, occasion->parties)
        if (seat_some(occasion->board, &party->guest, party->count) < party->count)
            return false;
    return true;
}

static int64_t distance_to_seats(void *context)
{
    const struct occasion *occasion = context;
    size_t mark = board_mark(occasion->board);
    bool have_seats = seat_all(occasion);
    board_undo(occasion->board, mark);
    return !have_seats;
}

/* Clears one host after another. Returns the guest for which it could not, or NULL. */
static const struct guest *clear_for_all(struct occasion *occasion)
{
    struct board *board = occasion->board;
    occasion->cleared_for = 0;
    FOR_EACH (const struct party, party, occasion->parties) {
        int64_t seated = seat_some(board, &party->guest, party->count);
        board->round++;
        while (seated < party->count) {
            struct host *host = clear_host_for(board, &party->guest, occasion->pod_count);
            if (!host) {
                occasion->cleared_for += seated;
                return &party->guest;
            }
            seated += seat_on(board, host, &party->guest, party->count - seated);
            if (pod_minds_others(party->guest.pod->pod))
                seated += seat_some(board, &party->guest, party->count - seated);
        }
        occasion->cleared_for += seated;
    }
    return NULL;
}

static void block_on(struct move_plan *plan, struct board *board, struct host *host,
                     const struct pod_info *pod)
{
    tenant_list tenants = host_tenants(board->whatif, host), free = {0};
    size_t mark = board_mark(board);
    bool lacks_only_cards = !(schedule_try(board->whatif, host->node, pod, NULL).obstacles &
                              (OBSTACLE_RESOURCE | OBSTACLE_CLASH));
    FOR_EACH (struct tenant *const, each, tenants) {
        struct tenant *tenant = *each;
        if (tenant->has_moved || tenant->is_fixture || (lacks_only_cards && !tenant->needs_gpu))
            continue;
        enum guard guard = guard_against(board, tenant, pod->pod);
        if (guard == GUARD_NONE)
            VEC_PUSH(board->arena, &free, tenant);
        else
            plan_block(plan, board, tenant, guard);
    }
    move_greedily(board, free, &careful_taste);
    plan_block_rest(plan, board, free);
    board->rival = NULL;
    if (board_seat(board, host, pod) != GUARD_NONE && board->rival && plan->reason.len == 0)
        plan->reason = str_format(board->arena, "on %.*s, the room could go to %.*s, which waits",
                                  STR_ARG(host->node->name), STR_ARG(board->rival->meta.key));
    board_undo(board, mark);
}

static void tell_why_not(struct move_plan *plan, const struct occasion *occasion,
                         const struct guest *guest)
{
    struct board *board = occasion->board;
    host_list hosts = clearable_hosts(board, board->arena, guest, MOST_HOSTS_TOLD);
    FOR_EACH (struct host *const, host, hosts)
        block_on(plan, board, *host, guest_on(guest, *host));
    if (occasion->cleared_for && plan->reason.len == 0)
        plan->reason =
            str_format(board->arena, "room was found for only %" PRId64 " of %" PRId64 " pods",
                       occasion->cleared_for, occasion->pod_count);
    else if (plan->blocked.len + plan->reason.len == 0)
        plan->reason = STR("no node is known that would take it, whichever pods left");
}

/* Pods of a priority are touched only if those below it make no room. So the limit holds only for
 * the top one. */
static bool explore_up_to(struct occasion *occasion, int64_t top_priority, struct cost limit)
{
    struct board *board = occasion->board;
    struct goal goal = {distance_to_seats, occasion};
    tenant_list all = explorable_tenants(board, board->arena, top_priority);
    FOR_EACH (const struct party, party, occasion->parties)
        VEC_KEEP(struct tenant *, tenant, &all,
                 guard_against(board, *tenant, party->guest.pod->pod) == GUARD_NONE);

    board_grant(board, EFFORT_TO_EXPLORE);
    for (int64_t rank = INT64_MIN, next = INT64_MAX;; rank = next, next = INT64_MAX) {
        tenant_list tenants = {0};
        FOR_EACH (struct tenant *const, tenant, all)
            if (tenant_priority(*tenant) <= rank)
                VEC_PUSH(board->arena, &tenants, *tenant);
            else
                next = MIN(next, tenant_priority(*tenant));
        if (tenants.len == all.len)
            break;
        if (tenants.len && explore(board, tenants, goal, NO_LIMIT))
            return true;
    }
    board_grant(board, EFFORT_TO_EXPLORE);
    return explore(board, all, goal, limit);
}

/* The seats have kept the moves out of each other's way, and are no part of the plan. */
static bool keep_the_cheapest(struct occasion *occasion, hop_list hops)
{
    struct board *board = occasion->board;
    bool holds = board_replay(board, hops) && distance_to_seats(occasion) == 0;
    struct cost cost = board->cost;
    int64_t top_priority = INT64_MIN;
    FOR_EACH (const struct hop, hop, hops)
        if (hop->to)
            top_priority = MAX(top_priority, tenant_priority(hop->tenant));
    board_undo(board, 0);
    if (!holds)
        return explore_up_to(occasion, INT64_MAX, NO_LIMIT);
    return explore_up_to(occasion, top_priority, cost) || board_replay(board, hops);
}

static void add_room_nodes(struct move_plan *plan, struct occasion *occasion)
{
    struct board *board = occasion->board;
    size_t mark = board_mark(board);
    size_t *arrivals = arena_array(board->arena, board->hosts.len, sizeof *arrivals);
    FOR_EACH (const struct host, host, board->hosts)
        arrivals[host->index] = host->arrivals;
    seat_all(occasion);
    FOR_EACH (const struct host, host, board->hosts)
        if (host->arrivals > arrivals[host->index])
            VEC_PUSH(board->arena, &plan->room_nodes, host->node->name);
    VEC_SORT(&plan->room_nodes, str_compare_items);
    board_undo(board, mark);

    /* The order among pods of one priority is only roughly that of their age. */
    board->rival = NULL;
    board->fears_peers = true;
    if (distance_to_seats(occasion) && board->rival)
        VEC_PUSH(board->arena, &plan->remarks, peer_text(board->arena, board->rival));
    board->fears_peers = false;
}

static int compare_parties(const void *a, const void *b)
{
    const struct party *first = a, *second = b;
    int order =
        COMPARE(pod_info_gpu_weight(second->guest.pod), pod_info_gpu_weight(first->guest.pod));
    return order ? order : COMPARE(second->count, first->count);
}

/* NULL if it is on no node of the board. */
static struct tenant *tenant_of(struct board *board, const struct pod *pod)
{
    struct host *host = board_host(board, pod->node_name);
    tenant_list tenants = host ? host_tenants(board->whatif, host) : (tenant_list){0};
    FOR_EACH (struct tenant *const, tenant, tenants)
        if ((*tenant)->pod == pod)
            return *tenant;
    return NULL;
}

static void protect(struct tenant *tenant)
{
    if (!tenant || pod_is_terminating(tenant->pod))
        return;
    tenant->is_judged = true;
    tenant->guard = GUARD_SAME_JOB;
}

static struct move_plan search(struct occasion *occasion)
{
    struct board *board = occasion->board;
    struct move_plan refusal = {.goal = GOAL_ROOM}, plan = refusal;
    board_grant(board, EFFORT_TO_CLEAR(board->hosts.len, occasion->pod_count));
    const struct guest *homeless = clear_for_all(occasion);
    if (homeless)
        tell_why_not(&refusal, occasion, homeless);
    hop_list hops = board_hops(board, board->arena, 0);
    board_undo(board, 0);
    plan.is_feasible =
        homeless ? explore_up_to(occasion, INT64_MAX, NO_LIMIT) : keep_the_cheapest(occasion, hops);
    refusal.is_cut_short =
        board->is_cut_short && (!homeless || occasion->cleared_for || refusal.blocked.len);
    if (plan.is_feasible)
        add_room_nodes(&plan, occasion);
    return plan.is_feasible ? plan : refusal;
}

struct move_plan plan_room(struct board *board, const struct need *need)
{
    party_list parties = need->parties;
    struct occasion occasion = {board, .parties = parties};
    FOR_EACH (const struct party, party, parties)
        occasion.pod_count += party->count;
    FOR_EACH (const struct pod *const, pod, need->running)
        protect(tenant_of(board, *pod));
    VEC_SORT(&parties, compare_parties);

    board->spares_memory = true;
    struct move_plan plan = search(&occasion);
    board->spares_memory = false;
    plan = plan.is_feasible ? plan : search(&occasion);
    plan.subject = need->subject;
    if (plan.is_feasible)
        gaps_add(board->arena, &plan.remarks, need->remarks);
    return plan;
}

/* They still run while the moves are made, so those are found without them and tried with them. */
struct move_plan plan_room_in_place(struct board *board, const struct need *need)
{
    struct whatif *whatif = board->whatif;
    size_t mark = whatif_mark(whatif);
    FOR_EACH (const struct pod *const, pod, need->running)
        whatif_remove(whatif, whatif_pod(whatif, *pod)->binding);
    struct board *without = board_open(whatif, board->permits.queues, need->served);
    struct move_plan plan = plan_room(without, need);
    hop_list hops = board_hops(without, board->arena, 0);
    board->seats_mind_others |= without->seats_mind_others;
    board_close(without);
    whatif_undo(whatif, mark);

    FOR_EACH (struct hop, hop, hops)
        *hop = (struct hop){tenant_of(board, hop->tenant->pod),
                            hop->to ? &board->hosts.items[hop->to->index] : NULL};
    plan.is_feasible = plan.is_feasible && board_replay(board, hops);
    if (!plan.is_feasible)
        board_undo(board, 0);
    return plan;
}
