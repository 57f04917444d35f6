#include "room/eviction.h"

#include "room/replacement.h"

/* Below that of any pod that runs. */
#define RANK_TERMINATING INT64_MIN

/* A pod with more pieces of GPU than this is searched for without a lower bound. */
#define MOST_PIECES 16

/* A pod that could leave. */
struct victim {
    struct pod_binding *binding;
    const struct leaver *leaver;
    size_t share_count;
    int64_t held_mib, running_seconds;
};

/* What it holds of a card, or with gpu NULL of the node. */
struct victim_share {
    const struct gpu *gpu;
    struct victim *victim;
    struct measures held;
    size_t card_cost; /* how many have to leave the card for it to have memory for one piece */
};

/* A resource of which the node has too little. */
struct shortage {
    const struct node_resource *resource;
    int64_t enough;      /* if so much of it is free */
    int64_t *most_freed; /* by so many victims */
};

/* A node where the pod would fit if all that can leave did. */
struct candidate {
    struct site *site;
    const struct attempt *attempt; /* the site's */
    VEC(struct victim) victims;
    VEC(struct victim *) youngest_first;
    VEC(struct victim_share) shares; /* card by card, the largest first */
    VEC(struct shortage) shortages;
    size_t cards_needed; /* at most */
    size_t least;        /* no smaller set can do */
};

/* Less is better, in this order. */
struct harm {
    int64_t stranded, pods, running, priorities, seconds, mib;
};

struct search {
    struct whatif *whatif;
    struct effort *effort;
    struct judge judge;
    struct arena arena;
    VEC(struct candidate) candidates;
    size_t size;           /* of the sets that are being tried in turn, or 0 */
    size_t fewest;         /* of all sets that the judge has accepted */
    int64_t improve_until; /* so much effort is spent */
    bool may_miss_sets;    /* so the best may not be the smallest */
    struct eviction best;
    struct harm harm;
};

static void start_improving(struct search *search)
{
    search->improve_until = search->effort->spent + search->judge.effort_to_improve;
}

static bool is_worth_trying(const struct search *search, size_t size)
{
    return effort_is_left(search->effort) &&
           (size < search->fewest || search->effort->spent < search->improve_until);
}

static bool goes_on(const struct search *search, const struct candidate *node)
{
    return !node->site->is_lost && is_worth_trying(search, search->size);
}

static int64_t held_of(const struct shortage *shortage, const struct victim *victim)
{
    return shortage->resource->held[victim->binding->position].value;
}

/* Whether so many more victims could make up every shortage. */
static bool is_within_reach(const struct candidate *node, size_t more)
{
    FOR_EACH (const struct shortage, shortage, node->shortages)
        if (shortage->enough - shortage->resource->free.value >
            shortage->most_freed[MIN(more, node->victims.len)])
            return false;
    return true;
}

static bool is_enough(struct search *search, const struct candidate *node)
{
    if (!is_within_reach(node, 0))
        return false;
    search->effort->spent++;
    return schedule_has_room(search->whatif, node->attempt);
}

static bool is_gentler(struct harm a, struct harm b)
{
    int order = COMPARE(a.stranded, b.stranded);
    order = order ? order : COMPARE(a.pods, b.pods);
    order = order ? order : COMPARE(a.running, b.running);
    order = order ? order : COMPARE(a.priorities, b.priorities);
    order = order ? order : COMPARE(a.seconds, b.seconds);
    return order ? order < 0 : a.mib < b.mib;
}

/* A priority has 32 bits, whatever a file says. */
static int64_t rank_of(const struct pod *pod)
{
    return pod_is_terminating(pod) ? RANK_TERMINATING
                                   : MAX(MIN(pod_constraints(pod)->priority, INT32_MAX), INT32_MIN);
}

/* That of the victims that are removed now, if all of them can move. */
static struct harm least_harm(const struct candidate *node)
{
    struct harm harm = {0};
    FOR_EACH (const struct victim, victim, node->victims) {
        const struct pod *pod = victim->binding->pod;
        harm.pods += victim->binding->is_removed;
        if (!victim->binding->is_removed || pod_is_terminating(pod))
            continue;
        harm.running++;
        harm.priorities += rank_of(pod);
        harm.seconds += victim->running_seconds;
        harm.mib += victim->held_mib;
    }
    return harm;
}

/* Takes the victims that are removed now for the answer, if they are the best so far. */
static void consider(struct search *search, const struct candidate *node)
{
    struct harm harm = least_harm(node);
    size_t size = (size_t)harm.pods;
    if (size < search->size || !is_worth_trying(search, size) ||
        (search->best.site && !is_gentler(harm, search->harm)))
        return;
    if (!schedule_has_room(search->whatif, node->attempt)) {
        search->may_miss_sets = true; /* a filter sees more in these pods than the arithmetic */
        return;
    }
    struct amount stranded = search->judge.count_stranded(search->judge.context, node->site);
    if (!stranded.known)
        return;
    if (size < search->fewest) {
        search->fewest = size;
        start_improving(search);
    }
    harm.stranded = stranded.value;
    if (search->best.site && !is_gentler(harm, search->harm))
        return;
    search->harm = harm;
    search->best.site = node->site;
    search->best.victims.len = 0;
    FOR_EACH (const struct victim, victim, node->victims)
        if (victim->binding->is_removed)
            VEC_PUSH(search->whatif->arena, &search->best.victims, victim->binding);
}

/* Of two victims that free the same and matter as much, only the first and younger is tried,
 * unless the judge finds fault with it. */
static bool are_alike(const struct candidate *node, const struct victim *a, const struct victim *b)
{
    FOR_EACH (const struct shortage, shortage, node->shortages)
        if (held_of(shortage, a) != held_of(shortage, b))
            return false;
    return !a->leaver->is_barred && !a->leaver->was_stranded &&
           a->leaver->budget == b->leaver->budget && a->held_mib == b->held_mib &&
           rank_of(a->binding->pod) == rank_of(b->binding->pod);
}

static bool can_be_removed(const struct victim *victim)
{
    return !victim->binding->is_removed && !victim->leaver->is_barred;
}

static bool shares_are_alike(const struct candidate *node, const struct victim_share *a,
                             const struct victim_share *b)
{
    return a->gpu == b->gpu && a->victim->share_count == 1 && b->victim->share_count == 1 &&
           !(a->gpu && a->gpu->is_partitioned) && a->held.cores.value == b->held.cores.value &&
           a->held.slots.value == b->held.slots.value && are_alike(node, a->victim, b->victim);
}

static bool is_of_help(const struct candidate *node, const struct victim *victim)
{
    FOR_EACH (const struct shortage, shortage, node->shortages)
        if (shortage->resource->free.value < shortage->enough && held_of(shortage, victim))
            return can_be_removed(victim);
    return false;
}

/* Once the cards have room: tries up to so many more of the victims from next on. */
static void free_resources(struct search *search, const struct candidate *node, size_t next,
                           size_t more)
{
    search->effort->spent++;
    if (is_within_reach(node, 0)) {
        consider(search, node);
        return;
    }
    if (!is_within_reach(node, more))
        return;
    size_t mark = whatif_mark(search->whatif);
    const struct victim *tried = NULL;
    for (size_t i = next; i < node->victims.len && goes_on(search, node); i++) {
        const struct victim *victim = node->youngest_first.items[i];
        if (!is_of_help(node, victim) || (tried && are_alike(node, tried, victim)))
            continue;
        whatif_remove(search->whatif, victim->binding);
        free_resources(search, node, i + 1, more - 1);
        whatif_undo(search->whatif, mark);
        tried = victim;
    }
}

static bool cards_have_room(struct arena *scratch, const struct attempt *attempt)
{
    arena_reset(scratch);
    struct trial trial = node_info_trial(scratch, attempt->node, attempt->cards, attempt->pod);
    return attempt->request->rule->place(&attempt->request->demand, &trial) == OUTCOME_FITS;
}

/* Only the cards that the pod ends up on matter, so a set touches no more than it needs. */
static void free_cards(struct search *search, const struct candidate *node, size_t next,
                       size_t more, size_t cards)
{
    search->effort->spent++;
    if (!is_within_reach(node, more))
        return;
    if (cards_have_room(&search->whatif->scratch, node->attempt)) {
        free_resources(search, node, 0, more);
        return;
    }
    size_t mark = whatif_mark(search->whatif);
    const struct gpu *last = next ? node->shares.items[next - 1].gpu : NULL;
    for (size_t i = next; i < node->shares.len && more > 0 && goes_on(search, node); i++) {
        const struct victim_share *share = &node->shares.items[i];
        size_t touched = cards + (share->gpu != last);
        if (touched > node->cards_needed)
            break;
        if (!can_be_removed(share->victim) ||
            (i > next && shares_are_alike(node, share - 1, share)))
            continue;
        whatif_remove(search->whatif, share->victim->binding);
        free_cards(search, node, i + 1, more - 1, touched);
        whatif_undo(search->whatif, mark);
    }
}

/* Returns the mark from before. */
static size_t remove_all(struct whatif *whatif, const struct candidate *node)
{
    size_t mark = whatif_mark(whatif);
    FOR_EACH (const struct victim, victim, node->victims)
        if (can_be_removed(victim))
            whatif_remove(whatif, victim->binding);
    return mark;
}

static void reprieve(struct search *search, const struct candidate *node,
                     struct pod_binding *binding)
{
    if (!binding->is_removed)
        return;
    size_t mark = whatif_mark(search->whatif);
    whatif_put_back(search->whatif, binding);
    if (!is_enough(search, node))
        whatif_undo(search->whatif, mark);
}

/* Empties the node and puts back what can stay: pods without cards first, then those of the hardest
 * cards, and small pods first. */
static void try_greedy_set(struct search *search, const struct candidate *node, bool spares_budgets)
{
    size_t mark = remove_all(search->whatif, node);
    if (is_enough(search, node)) {
        FOR_EACH (const struct victim, victim, node->victims)
            if (victim->share_count == 0 || (spares_budgets && victim->leaver->budget))
                reprieve(search, node, victim->binding);
        for (size_t i = node->shares.len; i-- > 0;)
            reprieve(search, node, node->shares.items[i].victim->binding);
        consider(search, node);
    }
    whatif_undo(search->whatif, mark);
}

static size_t count_barred(const struct site *site)
{
    size_t count = 0;
    FOR_EACH (const struct leaver, leaver, site->leavers)
        count += leaver->is_barred;
    return count;
}

static void search_greedily(struct search *search, const struct candidate *node)
{
    for (size_t barred = SIZE_MAX; barred != count_barred(node->site) && goes_on(search, node);) {
        barred = count_barred(node->site);
        try_greedy_set(search, node, false);
    }
    if (!search->best.site && goes_on(search, node))
        try_greedy_set(search, node, true);
}

static void add_shares(struct arena *arena, struct candidate *node, const struct gpu *gpu,
                       share_list shares)
{
    size_t next = 0; /* both lists are in the order of their pods */
    FOR_EACH (const struct share, share, shares) {
        size_t at = next;
        while (at < node->victims.len && node->victims.items[at].binding->pod != share->pod)
            at++;
        if (at == node->victims.len)
            continue;
        struct victim *victim = &node->victims.items[next = at];
        victim->share_count++;
        victim->held_mib += ledger_bounded(share->held.mib).value;
        VEC_PUSH(arena, &node->shares, (struct victim_share){gpu, victim, .held = share->held});
    }
}

static int compare_ages(const void *a, const void *b)
{
    const struct victim *first = *(struct victim *const *)a, *second = *(struct victim *const *)b;
    int order = COMPARE(first->running_seconds, second->running_seconds);
    return order ? order : COMPARE(first, second);
}

/* The node's own first, then the cards that are easiest to free. */
static int compare_shares(const void *a, const void *b)
{
    const struct victim_share *first = a, *second = b;
    if (!first->gpu != !second->gpu)
        return first->gpu ? 1 : -1;
    int order = COMPARE(first->card_cost, second->card_cost);
    order = order ? order : COMPARE(first->gpu, second->gpu);
    order = order ? order : COMPARE(second->held.mib.value, first->held.mib.value);
    return order ? order : compare_ages(&first->victim, &second->victim);
}

static int compare_descending(const void *a, const void *b)
{
    return COMPARE(*(const int64_t *)b, *(const int64_t *)a);
}

/* False if the request can never be met. */
static bool add_shortage(struct arena *arena, struct candidate *node,
                         const struct resource_request *request)
{
    const struct attempt *attempt = node->attempt;
    struct amount missing = amount_sub(amount_of(request->amount),
                                       node_info_free(attempt->node, attempt->pod, request->name));
    if (missing.value <= 0)
        return missing.known;
    const struct node_resource *resource = node_info_resource(attempt->node, request->name);
    struct amount enough = amount_add(resource->free, missing);
    size_t count = node->victims.len;
    int64_t *freed = arena_array(arena, count + 1, sizeof *freed);
    const struct shortage *shortage =
        VEC_PUSH(arena, &node->shortages, (struct shortage){resource, enough.value, freed});
    for (size_t i = 0; i < count; i++)
        freed[i + 1] = held_of(shortage, &node->victims.items[i]);
    vec_sort(freed + 1, count, sizeof *freed, compare_descending);
    for (size_t i = 0; i < count; i++)
        if (__builtin_add_overflow(freed[i], freed[i + 1], &freed[i + 1]))
            return false;
    return enough.known;
}

/* The least memory that the pod takes in one piece, where arithmetic can tell what it needs; else
 * 0. Init containers and claims may reuse memory, and partitions and mixed cards change the sizes.
 */
static int64_t smallest_piece(const struct attempt *attempt, struct footprint footprint)
{
    const struct gpu_node *node = attempt->cards->node;
    const struct pod *pod = attempt->pod->pod;
    FOR_EACH (const struct gpu, gpu, node->gpus)
        if (gpu->is_partitioned || !gpu->total.mib.known ||
            gpu->total.mib.value != node->gpus.items[0].total.mib.value)
            return 0;
    bool is_plain = pod->init_containers.len == 0 && pod->claims.len == 0;
    return is_plain && footprint.pieces <= MOST_PIECES ? footprint.least_mib : 0;
}

/* How many of a card's shares have to go for so much memory to be free. Those of pods that cannot
 * leave are taken to be free already, which keeps this a lower bound. */
static size_t cost_of(const struct gpu *gpu, const struct victim_share *shares, size_t count,
                      int64_t mib)
{
    if (mib > gpu->total.mib.value)
        return SITE_MOST_PODS;
    int64_t free = gpu->total.mib.value;
    size_t staying = 0;
    while (staying < count &&
           (free -= ledger_bounded(shares[count - 1 - staying].held.mib).value) >= mib)
        staying++;
    return count - staying;
}

/* A lower bound by memory alone, as a knapsack over the cards. The shares are in the cards' order.
 */
static size_t least_for_memory(struct candidate *node, int64_t piece, size_t pieces)
{
    size_t least[MOST_PIECES + 1] = {0}, widest = 1, next = 0;
    for (size_t have = 1; have <= pieces; have++)
        least[have] = SITE_MOST_PODS;
    while (next < node->shares.len && !node->shares.items[next].gpu)
        next++;

    FOR_EACH (const struct gpu, gpu, node->attempt->cards->node->gpus) {
        size_t count = 0;
        while (next + count < node->shares.len && node->shares.items[next + count].gpu == gpu)
            count++;
        struct victim_share *shares = count ? &node->shares.items[next] : NULL;
        next += count;

        for (size_t have = pieces; have > 0; have--)
            for (size_t here = 1; here <= have; here++) {
                size_t cost =
                    least[have - here] + cost_of(gpu, shares, count, piece * (int64_t)here);
                least[have] = MIN(least[have], cost);
            }
        size_t card_cost = cost_of(gpu, shares, count, piece);
        for (size_t i = 0; i < count; i++) {
            shares[i].card_cost = card_cost;
            widest = MAX(widest, shares[i].victim->share_count);
        }
    }
    return (least[pieces] + widest - 1) / widest;
}

static void find_bounds(struct arena *scratch, struct candidate *node)
{
    struct footprint footprint = attempt_footprint(scratch, node->attempt);
    node->cards_needed = footprint.pieces ? footprint.pieces : node->attempt->cards->node->gpus.len;

    /* The bound needs the shares in the cards' order, and sets the costs that reorder them. */
    int64_t piece = smallest_piece(node->attempt, footprint);
    VEC_SORT(&node->shares, compare_shares);
    node->least = piece > 0 ? least_for_memory(node, piece, footprint.pieces) : 0;
    VEC_SORT(&node->shares, compare_shares);
    while (node->least == 0 ||
           (node->least < node->victims.len && !is_within_reach(node, node->least)))
        node->least++;
}

static void add_candidate(struct search *search, struct site *site, int64_t top_rank)
{
    struct arena *arena = &search->arena;
    const struct attempt *attempt = &site->attempt;
    struct candidate node = {site, .attempt = attempt};
    FOR_EACH (const struct leaver, leaver, site->leavers)
        if (!leaver->is_barred && rank_of(leaver->binding->pod) <= top_rank)
            VEC_PUSH(arena, &node.victims, (struct victim){leaver->binding, .leaver = leaver});
    FOR_EACH (struct victim, victim, node.victims) {
        victim->running_seconds =
            pod_running_seconds(victim->binding->pod, search->whatif->snapshot->now).value;
        VEC_PUSH(arena, &node.youngest_first, victim);
    }
    VEC_SORT(&node.youngest_first, compare_ages);
    search->effort->spent += 2 + (int64_t)node.victims.len / 4;
    FOR_EACH (const struct resource_request, request, attempt->request->resources)
        if (!add_shortage(arena, &node, request))
            return;
    add_shares(arena, &node, NULL, attempt->cards->node->unplaced);
    FOR_EACH (const struct gpu, gpu, attempt->cards->node->gpus)
        add_shares(arena, &node, gpu, gpu->shares);
    find_bounds(&search->whatif->scratch, &node);

    size_t mark = remove_all(search->whatif, &node);
    if (is_enough(search, &node))
        VEC_PUSH(arena, &search->candidates, node);
    whatif_undo(search->whatif, mark);
}

/* Adds the sites that gain a victim at this rank. Returns the next rank, or INT64_MAX. Half of the
 * effort is kept for the search itself. */
static int64_t add_candidates(struct search *search, site_list sites, int64_t rank)
{
    int64_t next = INT64_MAX, halfway = search->effort->spent / 2 + search->effort->limit / 2;
    FOR_EACH (struct site, site, sites) {
        bool gains = false;
        FOR_EACH (const struct leaver, leaver, site->leavers) {
            int64_t own = rank_of(leaver->binding->pod);
            gains |= own == rank;
            next = own > rank ? MIN(next, own) : next;
        }
        search->effort->spent += 1 + (int64_t)site->leavers.len / 32;
        if (search->effort->spent >= (search->candidates.len ? halfway : search->effort->limit)) {
            search->may_miss_sets = search->best.is_cut_short = true;
            return INT64_MAX;
        }
        if (gains && !site->is_lost)
            add_candidate(search, site, rank);
    }
    return next;
}

static int compare_candidates(const void *a, const void *b)
{
    const struct candidate *first = a, *second = b;
    int order = COMPARE(first->least, second->least);
    return order ? order : COMPARE(first->attempt, second->attempt);
}

/* Returns a size below which all sets were tried. */
static size_t search_by_size(struct search *search)
{
    for (search->size = search->candidates.items[0].least;; search->size++) {
        if (search->size == search->fewest)
            start_improving(search);
        bool has_larger_sets = false;
        FOR_EACH (const struct candidate, node, search->candidates) {
            if (node->least <= search->size && goes_on(search, node))
                free_cards(search, node, 0, search->size, 0);
            has_larger_sets |= !node->site->is_lost && node->victims.len > search->size;
        }
        bool is_best = search->best.site && search->harm.stranded == 0 &&
                       search->size >= search->best.victims.len;
        if (is_best || !has_larger_sets || !is_worth_trying(search, search->size))
            return search->size;
    }
}

static void search_candidates(struct search *search)
{
    VEC_SORT(&search->candidates, compare_candidates);
    search->size = 0;
    FOR_EACH (const struct candidate, node, search->candidates)
        if (is_worth_trying(search, node->least) &&
            (node->least < search->fewest || search->harm.stranded))
            search_greedily(search, node);
    size_t least = search_by_size(search);
    search->best.is_cut_short |= least < search->fewest && !effort_is_left(search->effort);
    search->best.is_fewest =
        search->best.site &&
        search->best.victims.len <= (search->may_miss_sets ? 1 : MIN(least, search->fewest));
}

struct eviction find_eviction(struct whatif *whatif, site_list sites, struct judge judge,
                              struct effort *effort)
{
    struct search search = {whatif, effort, judge, .fewest = SIZE_MAX};
    for (int64_t rank = RANK_TERMINATING; rank < INT64_MAX && !search.best.site;) {
        search.candidates.items = NULL;
        search.candidates.len = 0;
        rank = add_candidates(&search, sites, rank);
        if (search.candidates.len)
            search_candidates(&search);
    }
    arena_free(&search.arena);
    return search.best;
}
