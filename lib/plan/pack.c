#include "plan/pack.h"

#include "plan/search.h"

#include <float.h>

/* In cards: to go to a node that may yet be emptied, and to one that is empty. */
#define RELUCTANCE_FOR_A_PRIZE 10
#define RELUCTANCE_FOR_AN_EMPTY_NODE 1000

/* So many pods are looked at in the time of one try. */
#define TENANTS_PER_TRY 128

/* What pods take, or nodes have free. */
struct load {
    double cards, cpu, memory;
};

struct packer {
    struct board *board;
    prize_list prizes;
    struct strategy strategy;
    int64_t most_moves;
    struct taste taste;
    tenant_list movable; /* the smallest first */
};

static void add_tenant(struct load *load, const struct tenant *tenant, double sign)
{
    load->cards += sign * tenant_cards(tenant);
    load->cpu += sign * (double)tenant->cpu;
    load->memory += sign * (double)tenant->memory;
}

static void add_spare(struct load *load, const struct host *host, double sign)
{
    double cards = host->books_cards && host->card_mib ? 0 : host->spare.cards;
    for (size_t i = 0; host->books_cards && host->card_mib && i < host->node->gpus->gpus.len; i++)
        cards += (double)host->free_mib[i] / (double)host->card_mib;
    load->cards += sign * cards;
    load->cpu += sign * (double)host->spare.cpu;
    load->memory += sign * (double)host->spare.memory;
}

/* All that the cluster loses with the node. */
static void add_prize(struct load *load, const struct prize *prize, double sign)
{
    add_spare(load, prize->host, sign);
    FOR_EACH (struct tenant *const, tenant, prize->tenants)
        add_tenant(load, *tenant, sign);
}

static void survey_tenants(struct packer *packer, struct arena *arena)
{
    struct board *board = packer->board;
    struct load all = {0};
    tenant_list largest_first = {0};
    for (size_t i = 0; i < board->whatif->gpu_nodes.len; i++) {
        struct host *host = &board->hosts.items[i];
        tenant_list tenants =
            host->is_closed ? (tenant_list){0} : host_tenants(board->whatif, host);
        FOR_EACH (struct tenant *const, tenant, tenants) {
            if (!(*tenant)->needs_gpu || pod_is_terminating((*tenant)->pod) ||
                !board_may_move(board, *tenant))
                continue;
            add_tenant(&all, *tenant, 1);
            VEC_PUSH(arena, &largest_first, *tenant);
        }
    }
    tenants_sort(largest_first);
    for (size_t i = largest_first.len; i-- > 0;)
        VEC_PUSH(arena, &packer->movable, largest_first.items[i]);
    packer->taste.cpu_per_card = all.cards > 0 ? all.cpu / all.cards : 0;
    packer->taste.memory_per_card = all.cards > 0 ? all.memory / all.cards : 0;
}

static double price_of(const struct packer *packer, const struct prize *prize)
{
    struct load lost = {0};
    add_prize(&lost, prize, 1);
    double gpus = (double)prize->gpus, wealth = DBL_MAX;
    if (packer->taste.cpu_per_card > 0)
        wealth = MIN(wealth, lost.cpu / gpus / packer->taste.cpu_per_card);
    if (packer->taste.memory_per_card > 0)
        wealth = MIN(wealth, lost.memory / gpus / packer->taste.memory_per_card);
    double moves = (double)prize->cost.moves;
    return moves / gpus + (moves > 0 ? packer->strategy.scarcity * MIN(wealth, 2) : 0);
}

/* Those that the sums of cards, CPU and memory leave a chance are kept free of new pods. */
static void reserve(const struct packer *packer, size_t chosen)
{
    struct load slack = {0};
    for (size_t i = 0; i < packer->board->whatif->gpu_nodes.len; i++)
        if (!packer->board->hosts.items[i].is_closed)
            add_spare(&slack, &packer->board->hosts.items[i], 1);
    for (size_t i = 0; i < packer->prizes.len; i++) {
        const struct prize *prize = &packer->prizes.items[i];
        add_prize(&slack, prize, -1);
        bool has_chance = i < chosen && MIN(slack.cards, MIN(slack.cpu, slack.memory)) > -0.01;
        board_set_reluctance(
            packer->board, prize->host,
            prize->cost.moves == 0 ? (double)(RELUCTANCE_FOR_AN_EMPTY_NODE * (prize->gpus + 1))
            : has_chance           ? RELUCTANCE_FOR_A_PRIZE * (2 - (double)i / (double)chosen)
                                   : 0);
    }
}

/* Whether the arithmetic lets the tenant in once the other has left its host. */
static bool would_make_way(const struct tenant *other, const struct tenant *tenant)
{
    const struct host *host = other->host;
    struct spare spare = host->spare;
    if (tenant->cpu > spare.cpu + other->cpu || tenant->memory > spare.memory + other->memory)
        return false;
    if (!host->books_cards || !other->gpu) {
        spare.cards += tenant_cards(other);
        return spare_has_cards_for(host, spare, tenant);
    }
    int64_t free_mib = host->free_mib[other->gpu - host->node->gpus->gpus.items] + other->piece_mib;
    if (free_mib >= other->gpu->total.mib.value)
        spare.cards += (double)other->pieces;
    else
        spare.gap_mib = MAX(spare.gap_mib, free_mib);
    return spare_has_cards_for(host, spare, tenant);
}

static bool move_with_help(struct packer *packer, struct tenant *tenant, const struct taste *taste)
{
    struct board *board = packer->board;
    size_t mark = board_mark(board), round = board->round;
    if (tenant->shape->helpless_at == round)
        return false;
    board->effort.spent += (int64_t)(packer->movable.len / TENANTS_PER_TRY);
    tenant->shape->stuck_at = round;
    FOR_EACH (struct tenant *const, each, packer->movable) {
        struct tenant *other = *each;
        struct host *host = other->home;
        if (other->has_moved || (other->shape && other->shape->stuck_at == round) ||
            host->is_closed || (host->reluctance > 0 && !host->arrivals) ||
            !would_make_way(other, tenant) || board_is_closed_to(tenant, host))
            continue;
        if (!effort_is_left(&board->effort))
            return false;
        if (!board_may_move(board, other))
            continue;
        if (!move_to_best(board, other, taste))
            other->shape->stuck_at = round;
        else if (board_hop(board, (struct hop){tenant, host}) == GUARD_NONE)
            return true;
        board_undo(board, mark);
    }
    tenant->shape->helpless_at = round;
    return false;
}

static bool move_tenant(struct packer *packer, struct tenant *tenant)
{
    struct taste sparing = packer->taste;
    sparing.most_reluctance = 0;
    if (tenant->has_moved)
        return true;
    if (packer->strategy.makes_way && board_may_move(packer->board, tenant) &&
        effort_is_left(&packer->board->effort) &&
        (move_to_best(packer->board, tenant, &sparing) || move_with_help(packer, tenant, &sparing)))
        return true;
    return move_to_best(packer->board, tenant, &packer->taste);
}

/* Of the nodes that were empty, and sort first. */
static int64_t count_gpus_lost(prize_list prizes)
{
    int64_t gpus = 0;
    for (size_t i = 0; i < prizes.len && prizes.items[i].cost.moves == 0; i++)
        gpus += prizes.items[i].host->arrivals ? prizes.items[i].gpus : 0;
    return gpus;
}

static bool try_to_empty(struct packer *packer, const struct prize *prize)
{
    struct board *board = packer->board;
    if (prize->host->arrivals || board->cost.moves + prize->cost.moves > packer->most_moves)
        return false;
    size_t mark = board_mark(board), moved = 0;
    int64_t lost = count_gpus_lost(packer->prizes);
    board_set_closed(board, prize->host, true);
    while (moved < prize->tenants.len && move_tenant(packer, prize->tenants.items[moved]))
        moved++;
    if (moved == prize->tenants.len && board->cost.moves <= packer->most_moves &&
        count_gpus_lost(packer->prizes) - lost < prize->gpus) {
        board->round++;
        return true;
    }
    board_undo(board, mark);
    board_set_closed(board, prize->host, false);
    board_set_reluctance(board, prize->host, 0);
    return false;
}

bool pack(struct board *board, prize_list prizes, struct strategy strategy, int64_t most_moves)
{
    struct packer packer = {board, prizes, strategy, most_moves,
                            .taste = {.other_model = 0.01, .most_reluctance = DBL_MAX}};
    struct arena arena = {0};
    board->round++;
    survey_tenants(&packer, &arena);
    FOR_EACH (struct prize, prize, prizes)
        prize->price = price_of(&packer, prize);
    prizes_sort(prizes);
    size_t chosen = prizes_choose(prizes, most_moves);
    reserve(&packer, chosen);

    bool has_all = true;
    for (size_t i = 0; i < prizes.len; i++)
        if (prizes.items[i].tenants.len)
            has_all &= try_to_empty(&packer, &prizes.items[i]) || i >= chosen;
    has_all &= count_gpus_lost(prizes) == 0;
    FOR_EACH (const struct prize, prize, prizes) {
        board_set_closed(board, prize->host, false);
        board_set_reluctance(board, prize->host, 0);
    }
    arena_free(&arena);
    return has_all;
}
