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

/* It may be wrong about a pod of several containers, or where the pod would get less. */
static bool trusts_arithmetic(const struct board *board, const struct tenant *tenant)
{
    return tenant->needs_gpu && (board->spares_memory || !effort_is_left(&board->effort));
}

static bool is_promising(const struct board *board, const struct host *host,
                         const struct tenant *tenant)
{
    bool is_hurried = tenant->needs_gpu && !effort_is_left(&board->effort);
    if (is_hurried && host->node->scheme != tenant->home->node->scheme)
        return false;
    return !trusts_arithmetic(board, tenant) || spare_has_cards_for(host, host->spare, tenant);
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

/* The hosts that is_open may be true of. */
struct shortlist {
    struct vacancy_search others;
    size_t own, reach;
};

static struct shortlist shortlist_for(struct board *board, struct tenant *tenant,
                                      const struct taste *taste)
{
    size_t reach = board_reach(board, tenant);
    bool counts_cards = trusts_arithmetic(board, tenant);
    const int64_t least[VACANCY_FIGURE_COUNT] = {
        [VACANCY_WELCOME] = taste->most_reluctance > 0 ? WELCOME_RELUCTANT : WELCOME_READY,
        [VACANCY_CPU] = tenant->cpu,
        [VACANCY_MEMORY] = tenant->memory,
        [VACANCY_CARDS] = !counts_cards      ? 0
                          : tenant->is_share ? 1
                                             : tenant->pieces,
        [VACANCY_GAP_MIB] = tenant->piece_mib,
    };
    return (struct shortlist){vacancies_search(&board->vacancies, least), tenant->host->index,
                              reach};
}

/* From that index on. If there is none, the reach. */
static size_t next_listed(const struct shortlist *list, size_t index)
{
    size_t next = vacancies_next(&list->others, index);
    next = list->own >= index ? MIN(next, list->own) : next;
    return MIN(next, list->reach);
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
    struct shortlist list = shortlist_for(board, tenant, taste);
    VEC(struct candidate) candidates = {0};
    for (size_t at = 0; (at = next_listed(&list, at)) < list.reach; at++) {
        struct host *host = &board->hosts.items[at];
        if (is_open(board, host, tenant, taste))
            VEC_PUSH(arena, &candidates, (struct candidate){weigh(host, tenant, taste), host});
    }
    VEC_SORT(&candidates, compare_candidates);
    board->effort.spent += (int64_t)(list.reach / HOSTS_PER_TRY + candidates.len / 8);

    host_list hosts = {0};
    FOR_EACH (const struct candidate, candidate, candidates)
        VEC_PUSH(arena, &hosts, candidate->host);
    return hosts;
}

/* How far beyond the start the next host is, from so far on. The list goes round once. */
static size_t next_distance(const struct shortlist *list, size_t start, size_t distance)
{
    size_t at = start + distance;
    if (at < list->reach)
        at = next_listed(list, at);
    if (at >= list->reach)
        at = list->reach + next_listed(list, at - list->reach);
    return MIN(at - start, list->reach);
}

/* Where there is room on many nodes, the best of a few is as good, as kube-scheduler finds too. */
static struct host *best_destination(struct board *board, struct tenant *tenant,
                                     const struct taste *taste)
{
    struct shortlist list = shortlist_for(board, tenant, taste);
    size_t start = list.reach > ENOUGH_HOSTS ? tenant->shape->next_host % list.reach : 0;
    size_t seen = 0, good = 0;
    struct candidate best = {DBL_MAX, NULL};
    for (; good < ENOUGH_HOSTS && (seen = next_distance(&list, start, seen)) < list.reach; seen++) {
        size_t at = start + seen;
        struct host *host = &board->hosts.items[at < list.reach ? at : at - list.reach];
        if (!is_open(board, host, tenant, taste))
            continue;
        struct candidate candidate = {weigh(host, tenant, taste), host};
        best = compare_candidates(&candidate, &best) < 0 ? candidate : best;
        good += candidate.weight < WEIGHT_OF_A_POOR_HOST;
    }
    tenant->shape->next_host = list.reach ? (start + seen) % list.reach : 0;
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
