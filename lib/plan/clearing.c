#include "plan/clearing.h"

#include "room/eviction.h"

/* To find places for one set, and to look for a gentler one. */
#define EFFORT_FOR_A_SET(nodes) (2000 + 4 * (int64_t)(nodes))
#define EFFORT_TO_IMPROVE(nodes) (20000 + 60 * (int64_t)(nodes))

/* One of many searches looks at the roomiest hosts first, and at the next only if those fail. */
#define HOSTS_FOR_ALL_SEARCHES ((size_t)20000)
#define LEAST_HOSTS_SEARCHED ((size_t)32)

struct clearing {
    struct board *board;
    struct arena arena, scratch;
    const struct site *site; /* at hand */
};

const struct pod_info *guest_on(const struct guest *guest, const struct host *host)
{
    return guest->by_node ? guest->by_node[host->index] : guest->pod;
}

enum guard guard_against(struct board *board, struct tenant *tenant, const struct pod *pod)
{
    enum guard guard = guard_in_favour_of(&board->permits.guards, tenant->pod, pod);
    return guard == GUARD_NONE ? permit_of(&board->permits, tenant) : guard;
}

static struct host *host_of(const struct clearing *clearing)
{
    return &clearing->board->hosts.items[clearing->site->attempt.node->index];
}

static int64_t distance_to_seat(void *context)
{
    struct clearing *clearing = context;
    size_t mark = board_mark(clearing->board);
    enum guard guard = board_seat(clearing->board, host_of(clearing), clearing->site->attempt.pod);
    board_undo(clearing->board, mark);
    return guard != GUARD_NONE;
}

static bool move_victims(struct clearing *clearing, tenant_list victims)
{
    struct board *board = clearing->board;
    struct taste taste = careful_taste;
    taste.may_stay = true;
    int64_t limit = board->effort.limit;
    board_grant(board, EFFORT_FOR_A_SET(board->hosts.len));
    bool is_done = resettle(board, victims, &taste, &(struct goal){distance_to_seat, clearing});
    board->is_cut_short |= !effort_is_left(&board->effort);
    board->effort.limit = limit;
    return is_done;
}

/* The search has removed them behind the board's back. */
static tenant_list put_victims_back(struct clearing *clearing)
{
    struct whatif *whatif = clearing->board->whatif;
    tenant_list victims = {0}, tenants = host_tenants(whatif, host_of(clearing));
    FOR_EACH (struct tenant *const, tenant, tenants) {
        if ((*tenant)->has_moved || !(*tenant)->binding->is_removed)
            continue;
        whatif_put_back(whatif, (*tenant)->binding);
        VEC_PUSH(&clearing->scratch, &victims, *tenant);
    }
    return victims;
}

/* A pod that has nowhere to go by itself is of no use in any set. */
static void find_fault(struct clearing *clearing, struct site *site, tenant_list victims)
{
    struct board *board = clearing->board;
    size_t mark = board_mark(board);
    FOR_EACH (struct tenant *const, victim, victims) {
        bool can_leave = move_to_best(board, *victim, &careful_taste);
        board_undo(board, mark);
        FOR_EACH (struct leaver, leaver, site->leavers) {
            if (leaver->binding != (*victim)->binding)
                continue;
            leaver->was_stranded = true;
            leaver->is_barred = !can_leave && !((*victim)->is_share && (*victim)->gpu);
        }
    }
}

static struct amount count_stranded(void *context, struct site *site)
{
    struct clearing *clearing = context;
    struct board *board = clearing->board;
    FOR_EACH (const struct leaver, leaver, site->leavers)
        if (leaver->is_barred && leaver->binding->is_removed)
            return AMOUNT_UNKNOWN;
    clearing->site = site;
    arena_reset(&clearing->scratch);
    size_t whatif_start = whatif_mark(board->whatif), mark = board_mark(board);
    tenant_list victims = put_victims_back(clearing);
    bool is_done = move_victims(clearing, victims);
    board_undo(board, mark);
    if (!is_done)
        find_fault(clearing, site, victims);
    whatif_undo(board->whatif, whatif_start);
    return is_done ? amount_of(0) : AMOUNT_UNKNOWN;
}

/* It has no request if the host cannot be cleared for the guest. */
static struct attempt attempt_to_clear(struct board *board, struct host *host,
                                       const struct guest *guest)
{
    const struct pod_info *pod = guest_on(guest, host);
    if (!pod || host->is_closed || host->is_deleted)
        return (struct attempt){0};
    board->effort.spent++;
    struct attempt attempt = schedule_try(board->whatif, host->node, pod, NULL);
    bool is_curable =
        attempt.request && !(attempt.obstacles & ~(unsigned)(OBSTACLES_OF_ROOM | OBSTACLE_LOCK)) &&
        !attempt.cards->node->may_hold_more && attempt.cards->node->pods.len <= SITE_MOST_PODS;
    return is_curable ? attempt : (struct attempt){0};
}

static int compare_leavers(const void *a, const void *b)
{
    const struct leaver *first = a, *second = b;
    return meta_compare(&first->binding->pod->meta, &second->binding->pod->meta);
}

static struct site site_of(struct clearing *clearing, struct host *host, const struct guest *guest)
{
    struct board *board = clearing->board;
    struct site site = {.attempt = attempt_to_clear(board, host, guest)};
    tenant_list tenants =
        site.attempt.request ? host_tenants(board->whatif, host) : (tenant_list){0};
    FOR_EACH (struct tenant *const, tenant, tenants)
        if (!(*tenant)->has_moved &&
            guard_against(board, *tenant, site.attempt.pod->pod) == GUARD_NONE)
            VEC_PUSH(&clearing->arena, &site.leavers,
                     (struct leaver){
                         (*tenant)->binding,
                         .budget = budget_of(&board->permits.guards.budgets, (*tenant)->pod)});
    VEC_SORT(&site.leavers, compare_leavers);
    return site;
}

static bool evict(struct clearing *clearing, const struct eviction *eviction)
{
    struct whatif *whatif = clearing->board->whatif;
    size_t mark = whatif_mark(whatif);
    clearing->site = eviction->site;
    FOR_EACH (struct pod_binding *const, victim, eviction->victims)
        whatif_remove(whatif, *victim);
    tenant_list victims = put_victims_back(clearing);
    whatif_undo(whatif, mark);
    return move_victims(clearing, victims);
}

static int compare_by_spare(const void *a, const void *b)
{
    const struct host *first = *(struct host *const *)a, *second = *(struct host *const *)b;
    int order = COMPARE(second->spare.cards, first->spare.cards);
    order = order ? order : COMPARE(second->spare.gap_mib, first->spare.gap_mib);
    return order ? order : COMPARE(first, second);
}

/* Those that the board's round has not given up on. */
static host_list roomiest_first(struct board *board, struct arena *arena)
{
    host_list hosts = {0};
    for (size_t i = 0; i < board->whatif->gpu_nodes.len; i++)
        if (board->hosts.items[i].given_up_at != board->round)
            VEC_PUSH(arena, &hosts, &board->hosts.items[i]);
    VEC_SORT(&hosts, compare_by_spare);
    board->effort.spent += (int64_t)hosts.len / 16;
    return hosts;
}

host_list clearable_hosts(struct board *board, struct arena *arena, const struct guest *guest,
                          size_t most)
{
    board->round++;
    host_list all = roomiest_first(board, arena), hosts = {0};
    for (size_t i = 0; i < all.len && hosts.len < most; i++)
        if (attempt_to_clear(board, all.items[i], guest).request)
            VEC_PUSH(arena, &hosts, all.items[i]);
    return hosts;
}

static int compare_hosts(const void *a, const void *b)
{
    return COMPARE(*(struct host *const *)a, *(struct host *const *)b);
}

static struct host *clear_one_of(struct clearing *clearing, host_list hosts,
                                 const struct guest *guest, int64_t searches)
{
    struct board *board = clearing->board;
    site_list sites = {0};
    VEC_SORT(&hosts, compare_hosts);
    FOR_EACH (struct host *const, host, hosts) {
        struct site site = site_of(clearing, *host, guest);
        if (site.leavers.len)
            VEC_PUSH(&clearing->arena, &sites, site);
        else
            (*host)->given_up_at = board->round;
    }
    struct eviction_judge judge = {count_stranded, clearing,
                                   EFFORT_TO_IMPROVE(hosts.len) / searches};
    struct eviction eviction = find_eviction(board->whatif, sites, judge, &board->effort);
    board->is_cut_short |= eviction.is_cut_short;
    if (eviction.site && evict(clearing, &eviction))
        return host_of(clearing);
    FOR_EACH (struct host *const, host, hosts)
        (*host)->given_up_at = board->round;
    return NULL;
}

struct host *clear_host_for(struct board *board, const struct guest *guest, int64_t searches)
{
    struct clearing clearing = {.board = board};
    host_list hosts = roomiest_first(board, &clearing.arena);
    size_t share = MAX(HOSTS_FOR_ALL_SEARCHES / (size_t)searches, LEAST_HOSTS_SEARCHED);
    struct host *host = NULL;
    for (size_t i = 0; i < hosts.len && !host && effort_is_left(&board->effort); i += share)
        host = clear_one_of(&clearing, (host_list){hosts.items + i, MIN(share, hosts.len - i)},
                            guest, searches);
    board->is_cut_short |= !effort_is_left(&board->effort);
    arena_free(&clearing.arena);
    arena_free(&clearing.scratch);
    return host;
}

struct guest guest_within(struct whatif *whatif, const struct ledger *shown,
                          const struct pod_info *pod)
{
    struct guest guest = {.pod = pod};
    if (!pod->needs_gpu || shown->nodes.len == whatif->gpu_nodes.len)
        return guest;
    guest.by_node = arena_array(whatif->arena, whatif->nodes.len, sizeof(struct pod_info *));
    FOR_EACH (const struct gpu_node, node, shown->nodes)
        guest.by_node[whatif_node(whatif, node->name)->index] = pod;
    return guest;
}
