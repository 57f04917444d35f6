#include "plan/destination.h"

#include <float.h>

/* In cards. A pod may not run in less memory, and one that stays may get its old cards back. */
#define WEIGHT_OF_LESS_MEMORY 1e4
#define WEIGHT_OF_STAYING 1e5

/* So that it only breaks ties. */
#define WEIGHT_OF_FULLNESS 1e-4

/* The search for the best ends after so many that weigh less than this. */
#define ENOUGH_HOSTS 256
#define WEIGHT_OF_A_POOR_HOST 9

/* So many hosts are weighed in the time of one try. */
#define HOSTS_PER_TRY 128

const struct taste careful_taste = {.other_model = 100, .most_reluctance = DBL_MAX};

struct candidate {
    double weight;
    struct host *host;
};

static bool fits_a_gap(struct spare spare, const struct tenant *tenant)
{
    return spare.gap_mib >= tenant->piece_mib && (spare.gap_mib || tenant->is_share);
}

bool spare_has_cards_for(const struct host *host, struct spare spare, const struct tenant *tenant)
{
    if (host->books_cards && fits_a_gap(spare, tenant))
        return true;
    return tenant->is_share ? spare.cards > 0 : spare.cards >= (double)tenant->pieces;
}

static double usable_cards(struct spare spare, const struct taste *taste)
{
    double cards = spare.cards;
    if (taste->cpu_per_card > 0)
        cards = MIN(cards, (double)spare.cpu / taste->cpu_per_card);
    if (taste->memory_per_card > 0)
        cards = MIN(cards, (double)spare.memory / taste->memory_per_card);
    return cards;
}

/* Where there are both, some schedulers take a card that is in use, and some an empty one. */
static double cards_taken(const struct host *host, const struct tenant *tenant)
{
    if (!host->books_cards)
        return tenant_cards(tenant);
    if (!fits_a_gap(host->spare, tenant))
        return (double)tenant->pieces;
    return host->spare.cards > 0 ? (double)tenant->pieces * 0.9 : 0;
}

static double weigh_for_gpu_pod(const struct host *host, const struct tenant *tenant,
                                const struct taste *taste)
{
    struct spare after = host->spare;
    after.cpu -= tenant->cpu;
    after.memory -= tenant->memory;
    after.cards -= cards_taken(host, tenant);
    double left = after.cards;
    if (host->card_mib && fits_a_gap(after, tenant))
        left += (double)(after.gap_mib - tenant->piece_mib) / (double)host->card_mib;
    bool may_give_less = piece_is_smaller(host->card_mib, tenant->piece_mib) ||
                         (host->has_slices && !tenant->is_share);
    return usable_cards(host->spare, taste) - usable_cards(after, taste) +
           WEIGHT_OF_FULLNESS * left +
           (host->model == tenant->home->model ? 0 : taste->other_model) +
           (may_give_less ? WEIGHT_OF_LESS_MEMORY : 0);
}

/* Those that go to one node need no cordon to keep them out of each other's way. */
static double weigh_for_other_pod(const struct host *host)
{
    return (host->node->gpus ? 2 : 0) + (host->arrivals ? 0 : 1) +
           1 / (2 + (double)MAX(host->spare.cpu, 0));
}

/* The arithmetic may be wrong about a pod of several containers, or where it would get less. */
static bool is_promising(const struct board *board, const struct host *host,
                         const struct tenant *tenant)
{
    bool is_hurried = tenant->needs_gpu && !effort_is_left(&board->effort);
    if (is_hurried && host->node->scheme != tenant->home->node->scheme)
        return false;
    return !(is_hurried || (board->spares_memory && tenant->needs_gpu)) ||
           spare_has_cards_for(host, host->spare, tenant);
}

static bool is_open(const struct board *board, const struct host *host, const struct tenant *tenant,
                    const struct taste *taste)
{
    if (host == tenant->host)
        return taste->may_stay && host->books_cards && tenant->needs_gpu;
    return !host->is_closed && !host->is_deleted &&
           (host->arrivals || host->reluctance <= taste->most_reluctance) &&
           is_promising(board, host, tenant) && board_may_take(tenant, host);
}

static double weigh(const struct host *host, const struct tenant *tenant, const struct taste *taste)
{
    if (host == tenant->host)
        return WEIGHT_OF_STAYING;
    return (host->arrivals ? 0 : host->reluctance) +
           (tenant->needs_gpu ? weigh_for_gpu_pod(host, tenant, taste) : weigh_for_other_pod(host));
}

static int compare_candidates(const void *a, const void *b)
{
    const struct candidate *first = a, *second = b;
    int order = COMPARE(first->weight, second->weight);
    return order ? order : COMPARE(first->host, second->host);
}

host_list destinations(struct board *board, struct arena *arena, struct tenant *tenant,
                       const struct taste *taste)
{
    size_t reach = board_reach(board, tenant);
    VEC(struct candidate) candidates = {0};
    for (struct host *host = board->hosts.items; host < board->hosts.items + reach; host++)
        if (is_open(board, host, tenant, taste))
            VEC_PUSH(arena, &candidates, (struct candidate){weigh(host, tenant, taste), host});
    VEC_SORT(&candidates, compare_candidates);
    board->effort.spent += (int64_t)(reach / HOSTS_PER_TRY + candidates.len / 8);

    host_list hosts = {0};
    FOR_EACH (const struct candidate, candidate, candidates)
        VEC_PUSH(arena, &hosts, candidate->host);
    return hosts;
}

/* Where there is room on many nodes, the best of a few is as good, as kube-scheduler finds too. */
static struct host *best_destination(struct board *board, struct tenant *tenant,
                                     const struct taste *taste)
{
    size_t reach = board_reach(board, tenant), seen = 0, good = 0;
    size_t at = reach > ENOUGH_HOSTS ? tenant->shape->next_host % reach : 0;
    struct candidate best = {DBL_MAX, NULL};
    for (; seen < reach && good < ENOUGH_HOSTS; seen++, at = at + 1 < reach ? at + 1 : 0) {
        struct host *host = &board->hosts.items[at];
        if (!is_open(board, host, tenant, taste))
            continue;
        struct candidate candidate = {weigh(host, tenant, taste), host};
        best = compare_candidates(&candidate, &best) < 0 ? candidate : best;
        good += candidate.weight < WEIGHT_OF_A_POOR_HOST;
    }
    tenant->shape->next_host = at;
    board->effort.spent += (int64_t)(seen / HOSTS_PER_TRY);
    return best.host;
}

bool move_to_best(struct board *board, struct tenant *tenant, const struct taste *taste)
{
    if (!board_may_move(board, tenant))
        return false;
    if (pod_is_terminating(tenant->pod))
        return board_hop(board, (struct hop){.tenant = tenant}) == GUARD_NONE;

    /* Mostly the best takes it, and the others need no sorting. */
    struct host *best = best_destination(board, tenant, taste);
    if (!best || board_hop(board, (struct hop){tenant, best}) == GUARD_NONE)
        return best;
    struct arena arena = {0};
    host_list hosts = destinations(board, &arena, tenant, taste);
    for (size_t i = 0; i < hosts.len && !tenant->has_moved; i++)
        board_hop(board, (struct hop){tenant, hosts.items[i]});
    arena_free(&arena);
    return tenant->has_moved;
}
