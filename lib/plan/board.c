#include "plan/board.h"

#include "base/alloc.h"
#include "model/pod_group.h"
#include "placement/sweep.h"

/* Further shapes go without, and are tried again. */
#define MOST_CACHE_BYTES (32 * MIB)

/* Two for each step that is ever made, and no search makes half a billion. */
#define STAMP_BITS 30

/* What a host last said to a shape. */
struct refusal {
    uint32_t stamp : STAMP_BITS; /* of the host, at that time */
    uint32_t is_certain : 1, is_for_good : 1;
};

struct board_step {
    struct hop hop; /* of a seat, only the host */
    size_t mark;
    struct tenant tenant; /* as it was */
    uint32_t from_stamp, to_stamp;
};

int cost_compare(struct cost a, struct cost b)
{
    int order = COMPARE(a.moves, b.moves);
    return order ? order : COMPARE(a.running_seconds, b.running_seconds);
}

struct board *board_open(struct whatif *whatif, struct queues *queues, pod_list served)
{
    struct board *board = ARENA_NEW(whatif->arena, struct board);
    *board = (struct board){whatif, whatif->arena, .last_stamp = 1, .rivalry.limit = INT64_MAX};
    board->backlog = backlog_open(whatif, &board->rivalry);
    board->with_served = served.len ? backlog_open(whatif, &board->rivalry) : board->backlog;
    backlog_drop(&board->backlog, served);
    FOR_EACH (const struct pod *const, pod, served)
        if (pod_group_of(*pod).name.len)
            backlog_drop(&board->with_served, (pod_list){(const struct pod **)pod, 1});
    board->permits = permits_open(&board->backlog, queues);
    board->hosts.items = arena_array(board->arena, whatif->nodes.len, sizeof(struct host));
    board->vacancies = vacancies_open(board->arena, whatif->nodes.len);
    struct map models = {0};
    FOR_EACH (struct node_info, node, whatif->nodes) {
        struct host *host = &board->hosts.items[board->hosts.len++];
        *host = host_open(whatif, node);
        vacancies_note(&board->vacancies, host);
        struct str model = node->gpus ? gpu_node_model(node->gpus) : STR("");
        if (!map_get(&models, model))
            map_put(&models, model, host);
        host->model = map_get(&models, model);
    }
    map_free(&models);
    return board;
}

void board_close(struct board *board)
{
    board_undo(board, 0);
    permits_close(&board->permits);
    free(board->steps);
}

void board_grant(struct board *board, int64_t effort)
{
    board->effort.limit = board->effort.spent + effort;
}

struct host *board_host(const struct board *board, struct str name)
{
    const struct node_info *node = whatif_node(board->whatif, name);
    return node ? &board->hosts.items[node->index] : NULL;
}

void board_set_closed(struct board *board, struct host *host, bool is_closed)
{
    host->is_closed = is_closed;
    vacancies_note(&board->vacancies, host);
}

void board_set_reluctance(struct board *board, struct host *host, double reluctance)
{
    host->reluctance = reluctance;
    vacancies_note(&board->vacancies, host);
}

size_t board_reach(struct board *board, struct tenant *tenant)
{
    board->effort.spent += tenant->replacement ? 0 : EFFORT_TO_READ;
    permit_prepare(&board->permits, tenant);
    return tenant->needs_gpu ? sweep_nodes(board->whatif, tenant->replacement).len
                             : board->hosts.len;
}

bool board_may_move(struct board *board, struct tenant *tenant)
{
    return tenant->host && !tenant->has_moved && permit_of(&board->permits, tenant) == GUARD_NONE;
}

bool board_may_move_each(struct board *board, tenant_list tenants)
{
    FOR_EACH (struct tenant *const, tenant, tenants)
        if (!board_may_move(board, *tenant))
            return false;
    return true;
}

/* NULL if there is none that still holds. */
static const struct refusal *refusal_of(const struct tenant *tenant, const struct host *host)
{
    const struct refusal *all = tenant->shape->refusals;
    const struct refusal *refusal = all ? &all[host->index] : NULL;
    return refusal && (refusal->is_for_good || refusal->stamp == host->stamp) ? refusal : NULL;
}

static bool has_resources(const struct tenant *tenant, const struct host *host)
{
    return tenant->cpu <= MAX(host->spare.cpu, 0) && tenant->memory <= MAX(host->spare.memory, 0);
}

bool board_may_take(const struct tenant *tenant, const struct host *host)
{
    return has_resources(tenant, host) && !refusal_of(tenant, host) &&
           host_runs_images_of(host, tenant->home);
}

bool board_is_closed_to(const struct tenant *tenant, const struct host *host)
{
    const struct refusal *refusal = refusal_of(tenant, host);
    return refusal && refusal->is_for_good;
}

static struct refusal refusal_by(const struct host *host, unsigned obstacles)
{
    return (struct refusal){host->stamp & ((1U << STAMP_BITS) - 1),
                            (obstacles & OBSTACLES_FIRM) != 0, (obstacles & OBSTACLES_CLOSED) != 0};
}

static void remember(struct board *board, const struct tenant *tenant, const struct host *host,
                     unsigned obstacles)
{
    struct shape *shape = tenant->shape;
    struct refusal refusal = refusal_by(host, obstacles);
    if (!refusal.is_certain && obstacles_outcome(obstacles) == OUTCOME_REFUSED)
        return; /* it may be up to the pods of other nodes */
    if (!shape->refusals && board->cache_bytes < MOST_CACHE_BYTES) {
        shape->refusals = arena_array(board->arena, board->hosts.len, sizeof refusal);
        board->cache_bytes += board->hosts.len * sizeof refusal;
    }
    if (shape->refusals)
        shape->refusals[host->index] = refusal;
}

bool board_may_attract(struct board *board, const struct tenant *tenant, const struct host *host)
{
    const struct refusal *known = refusal_of(tenant, host);
    if (!host->has_terminating_pods && !has_resources(tenant, host))
        return false;
    struct refusal refusal = known ? *known : (struct refusal){0};
    if (!known) {
        unsigned obstacles =
            schedule_try(board->whatif, host->node, tenant->replacement, NULL).obstacles;
        refusal = refusal_by(host, obstacles);
        if (obstacles)
            remember(board, tenant, host, obstacles);
    }
    return !refusal.is_for_good && (!refusal.is_certain || host->has_terminating_pods);
}

/* A host that has only gained pods takes no waiting pod that it would not have taken at first. One
 * that has lost some is uncordoned before a new pod can ask for it, so a served pod may take a
 * replacement's place there. */
static struct rival find_rival(struct board *board, struct host *host, struct bid bid)
{
    int64_t before = board->rivalry.spent;
    if (!host->suitors.whatif && host->arrivals + host->departures == 0)
        host->suitors = backlog_for_node(&board->backlog, host->node);
    bool is_reopened = host->departures > 0;
    bid.comes_last = is_reopened && bid.pod->origin == FROM_MANIFEST;
    struct backlog *backlog = is_reopened && !bid.is_for_later       ? &board->with_served
                              : is_reopened || !host->suitors.whatif ? &board->backlog
                                                                     : &host->suitors;
    struct rival rival = backlog_rival(backlog, bid);
    board->effort.spent += board->rivalry.spent - before;
    return rival;
}

/* Adds the pod, and leaves it to the caller to undo that if a guard is returned. */
static enum guard admit(struct board *board, struct host *host, struct bid bid, unsigned *obstacles)
{
    struct whatif *whatif = board->whatif;
    size_t mark = whatif_mark(whatif);
    board->effort.spent++;
    *obstacles = schedule_add(whatif, host->node, bid.pod, board->not_checked).obstacles;
    if (*obstacles)
        return obstacles_outcome(*obstacles) == OUTCOME_UNKNOWN ? GUARD_UNCHECKED : GUARD_NO_ROOM;
    if (board->with_served.waiters.len == 0)
        return GUARD_NONE;

    whatif_undo(whatif, mark);
    struct rival rival = find_rival(board, host, bid);
    board->rival = rival.pod ? rival.pod : board->rival;
    if (rival.pod)
        return rival.is_certain ? GUARD_QUOTA : GUARD_UNCHECKED;
    schedule_add(whatif, host->node, bid.pod, NULL);
    return GUARD_NONE;
}

/* Counts the step at both of its ends (1), or takes it back (-1). */
static void count_step(struct board *board, const struct board_step *step, int64_t sign)
{
    struct host *from = step->tenant.host, *to = step->hop.to;
    if (from) {
        from->departures += (size_t)sign;
        from->stamp = sign > 0 ? ++board->last_stamp : step->from_stamp;
        host_measure(board->whatif, from);
        vacancies_note(&board->vacancies, from);
    }
    if (to) {
        to->arrivals += (size_t)sign;
        to->stamp = sign > 0 ? ++board->last_stamp : step->to_stamp;
        host_measure(board->whatif, to);
        vacancies_note(&board->vacancies, to);
    }
    if (from && to) {
        permit_use(step->hop.tenant, sign);
        board->cost.moves += sign;
        board->cost.running_seconds += sign * step->tenant.running_seconds.value;
    }
}

static void add_step(struct board *board, struct hop hop, size_t mark)
{
    if (board->step_count == board->step_capacity) {
        board->step_capacity = size_mul(board->step_capacity + 8, 2);
        board->steps = xrealloc(board->steps, size_mul(board->step_capacity, sizeof *board->steps));
    }
    struct board_step *step = &board->steps[board->step_count++];
    *step = (struct board_step){hop, mark, .to_stamp = hop.to ? hop.to->stamp : 0};
    if (hop.tenant) {
        step->tenant = *hop.tenant;
        step->from_stamp = hop.tenant->host->stamp;
        hop.tenant->host = hop.to;
        hop.tenant->binding = hop.to ? hop.to->node->pods : NULL;
        hop.tenant->has_moved = true;
    }
    count_step(board, step, 1);
}

static enum guard replace(struct board *board, struct tenant *tenant, struct host *to)
{
    bool stays = to == tenant->host;
    unsigned obstacles;
    if (!host_runs_images_of(to, tenant->home))
        return GUARD_UNCHECKED;
    permit_prepare(&board->permits, tenant);
    to->departures += stays;
    enum guard guard =
        admit(board, to, (struct bid){tenant->replacement, to->node, .created_at = CREATED_LAST},
              &obstacles);
    to->departures -= stays;
    if (guard != GUARD_NONE && !stays)
        remember(board, tenant, to, obstacles);
    if (guard == GUARD_NONE && board->spares_memory && tenant_gets_less(tenant, to, to->node->pods))
        return GUARD_NO_ROOM;
    return guard;
}

enum guard board_hop(struct board *board, struct hop hop)
{
    enum guard guard = permit_of(&board->permits, hop.tenant);
    if (guard != GUARD_NONE)
        return guard;
    size_t mark = whatif_mark(board->whatif);
    whatif_remove(board->whatif, hop.tenant->binding);
    guard = hop.to ? replace(board, hop.tenant, hop.to) : GUARD_NONE;
    if (guard == GUARD_NONE)
        add_step(board, hop, mark);
    else
        whatif_undo(board->whatif, mark);
    return guard;
}

enum guard board_seat(struct board *board, struct host *host, const struct pod_info *pod)
{
    size_t mark = whatif_mark(board->whatif);
    int64_t created_at = pod->origin == FROM_CLUSTER && !board->fears_peers
                             ? pod->pod->meta.created_at
                             : CREATED_LAST;
    unsigned obstacles;
    board->seats_mind_others |= pod_minds_others(pod->pod);
    enum guard guard = admit(
        board, host, (struct bid){pod, host->node, created_at, .is_for_later = true}, &obstacles);
    if (guard == GUARD_NONE)
        add_step(board, (struct hop){.to = host}, mark);
    else
        whatif_undo(board->whatif, mark);
    return guard;
}

size_t board_mark(const struct board *board)
{
    return board->step_count;
}

void board_undo(struct board *board, size_t mark)
{
    while (board->step_count > mark) {
        const struct board_step *step = &board->steps[--board->step_count];
        whatif_undo(board->whatif, step->mark);
        if (step->hop.tenant)
            *step->hop.tenant = step->tenant;
        count_step(board, step, -1);
    }
}

hop_list board_hops(const struct board *board, struct arena *arena, size_t mark)
{
    hop_list hops = {0};
    for (size_t i = mark; i < board->step_count; i++)
        if (board->steps[i].hop.tenant)
            VEC_PUSH(arena, &hops, board->steps[i].hop);
    return hops;
}

bool board_replay(struct board *board, hop_list hops)
{
    FOR_EACH (const struct hop, hop, hops)
        if (board_hop(board, *hop) != GUARD_NONE)
            return false;
    return true;
}
