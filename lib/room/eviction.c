#include "room/eviction.h"

#include "room/candidate.h"

/* Less is better, in this order. */
struct harm {
    int64_t stranded, pods, running, priorities, seconds, mib;
};

struct search {
    struct whatif *whatif;
    struct effort *effort;
    struct eviction_judge judge;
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

static bool is_enough(struct search *search, const struct candidate *node)
{
    if (!candidate_is_within_reach(node, 0))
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
        harm.priorities += eviction_rank(pod);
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
        if (victim_frees(shortage, a) != victim_frees(shortage, b))
            return false;
    return !a->leaver->is_barred && !a->leaver->was_stranded &&
           a->leaver->budget == b->leaver->budget && a->held_mib == b->held_mib &&
           eviction_rank(a->binding->pod) == eviction_rank(b->binding->pod);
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
        if (shortage->resource->free.value < shortage->enough && victim_frees(shortage, victim))
            return can_be_removed(victim);
    return false;
}

/* Once the cards have room: tries up to so many more of the victims from next on. */
static void free_resources(struct search *search, const struct candidate *node, size_t next,
                           size_t more)
{
    search->effort->spent++;
    if (candidate_is_within_reach(node, 0)) {
        consider(search, node);
        return;
    }
    if (!candidate_is_within_reach(node, more))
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
    if (!candidate_is_within_reach(node, more))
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

static void add_candidate(struct search *search, struct site *site, int64_t top_rank)
{
    struct candidate node;
    bool is_possible = candidate_read(&search->arena, search->whatif, site, top_rank, &node);
    search->effort->spent += 2 + (int64_t)node.victims.len / 4;
    if (!is_possible)
        return;
    size_t mark = remove_all(search->whatif, &node);
    if (is_enough(search, &node))
        VEC_PUSH(&search->arena, &search->candidates, node);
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
            int64_t own = eviction_rank(leaver->binding->pod);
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

struct eviction find_eviction(struct whatif *whatif, site_list sites, struct eviction_judge judge,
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
