#include "advice/eviction.h"

/* Twice what a kubelet is made for. It bounds the depth of the search. */
#define MOST_TENANTS 512

/* Once a smallest set is found, this is spent on looking for a gentler one. */
#define EFFORT_TO_IMPROVE 2000

/* A pod with more pieces of GPU than this is searched for without a lower bound. */
#define MOST_PIECES 16

/* A pod that could leave. */
struct tenant {
    const struct pod *pod;
    size_t position; /* among the node's pods */
    size_t stake_count;
    int64_t held_mib;
    bool is_gone;
};

/* A tenant's share of a card, or with gpu NULL of the node. */
struct stake {
    const struct gpu *gpu;
    struct tenant *tenant;
    struct measures held;
    size_t card_cost; /* how many have to leave the card for it to have memory for one piece */
};

/* A resource of which the node has too little. */
struct shortfall {
    int64_t missing;
    const int64_t *held; /* by position */
    int64_t *most_freed; /* by so many tenants */
};

struct site {
    const struct attempt *attempt;
    VEC(struct tenant) tenants;
    VEC(struct stake) stakes; /* card by card, the largest first */
    VEC(struct shortfall) shortfalls;
    size_t cards_needed; /* at most */
    size_t least;        /* no smaller set can do */
    pod_list gone;
};

/* Less is better, in this order. */
struct harm {
    int64_t pods, running, top_priority, mib;
};

struct search {
    struct placer *placer;
    struct arena arena;
    VEC(struct site) sites;
    size_t size; /* of the sets being tried */
    int64_t effort;
    struct eviction best;
    struct harm harm;
};

static bool cards_have_room(struct search *search, const struct site *site)
{
    struct arena *scratch = &search->placer->scratch;
    search->effort--;
    if (site->attempt->ask->rule->place == NULL)
        return true;
    arena_reset(scratch);
    struct trial trial = attempt_trial(scratch, site->attempt, site->gone);
    return ask_place(site->attempt->ask, &trial) == OUTCOME_FITS;
}

static void leave(struct site *site, struct tenant *tenant)
{
    tenant->is_gone = true;
    site->gone.items[site->gone.len++] = tenant->pod;
    FOR_EACH (struct shortfall, shortfall, site->shortfalls)
        shortfall->missing -= shortfall->held[tenant->position];
}

static void come_back(struct site *site, struct tenant *tenant)
{
    tenant->is_gone = false;
    size_t at = --site->gone.len;
    while (site->gone.items[at] != tenant->pod)
        at--;
    site->gone.items[at] = site->gone.items[site->gone.len];
    FOR_EACH (struct shortfall, shortfall, site->shortfalls)
        shortfall->missing += shortfall->held[tenant->position];
}

/* Whether so many more tenants could make up every shortfall. */
static bool is_within_reach(const struct site *site, size_t more)
{
    FOR_EACH (const struct shortfall, shortfall, site->shortfalls)
        if (shortfall->missing > shortfall->most_freed[MIN(more, site->tenants.len)])
            return false;
    return true;
}

static bool is_enough(struct search *search, const struct site *site)
{
    return is_within_reach(site, 0) && cards_have_room(search, site);
}

static bool is_gentler(struct harm a, struct harm b)
{
    int order = COMPARE(a.pods, b.pods);
    order = order ? order : COMPARE(a.running, b.running);
    order = order ? order : COMPARE(a.top_priority, b.top_priority);
    return order ? order < 0 : a.mib < b.mib;
}

static void record(struct search *search, const struct site *site)
{
    struct harm harm = {(int64_t)site->gone.len, .top_priority = INT64_MIN};
    FOR_EACH (const struct tenant, tenant, site->tenants) {
        if (!tenant->is_gone || pod_is_terminating(tenant->pod))
            continue;
        harm.running++;
        harm.top_priority = MAX(harm.top_priority, pod_constraints(tenant->pod)->priority);
        harm.mib += tenant->held_mib;
    }
    if (search->best.attempt && !is_gentler(harm, search->harm))
        return;
    search->harm = harm;
    search->best = (struct eviction){.attempt = site->attempt};
    FOR_EACH (const struct tenant, tenant, site->tenants)
        if (tenant->is_gone)
            VEC_PUSH(search->placer->arena, &search->best.pods, tenant->pod);
}

/* Of two tenants that free the same and matter as much, only the first has to be tried. */
static bool are_alike(const struct site *site, const struct tenant *a, const struct tenant *b)
{
    FOR_EACH (const struct shortfall, shortfall, site->shortfalls)
        if (shortfall->held[a->position] != shortfall->held[b->position])
            return false;
    return a->held_mib == b->held_mib && pod_is_terminating(a->pod) == pod_is_terminating(b->pod) &&
           pod_constraints(a->pod)->priority == pod_constraints(b->pod)->priority;
}

static bool stakes_are_alike(const struct site *site, const struct stake *a, const struct stake *b)
{
    return a->gpu == b->gpu && a->tenant->stake_count == 1 && b->tenant->stake_count == 1 &&
           !(a->gpu && a->gpu->is_partitioned) && a->held.cores.value == b->held.cores.value &&
           a->held.slots.value == b->held.slots.value && are_alike(site, a->tenant, b->tenant);
}

static bool is_of_help(const struct site *site, const struct tenant *tenant)
{
    FOR_EACH (const struct shortfall, shortfall, site->shortfalls)
        if (shortfall->missing > 0 && shortfall->held[tenant->position])
            return !tenant->is_gone;
    return false;
}

/* The cards have room by now, and more pods leaving cannot undo that. */
static void free_resources(struct search *search, struct site *site, size_t next)
{
    if (is_within_reach(site, 0)) {
        record(search, site);
        search->effort = MIN(search->effort, EFFORT_TO_IMPROVE) - 1;
        return;
    }
    if (search->effort-- <= 0 || !is_within_reach(site, search->size - site->gone.len))
        return;
    const struct tenant *tried = NULL;
    for (size_t i = next; i < site->tenants.len && search->effort > 0; i++) {
        struct tenant *tenant = &site->tenants.items[i];
        if (!is_of_help(site, tenant) || (tried && are_alike(site, tried, tenant)))
            continue;
        leave(site, tenant);
        free_resources(search, site, i + 1);
        come_back(site, tenant);
        tried = tenant;
    }
}

/* Only the cards that the pod ends up on matter, so a set touches no more than it needs. */
static void free_cards(struct search *search, struct site *site, size_t next, size_t cards)
{
    if (!is_within_reach(site, search->size - site->gone.len)) {
        search->effort--;
        return;
    }
    if (cards_have_room(search, site)) {
        free_resources(search, site, 0);
        return;
    }
    const struct gpu *last = next ? site->stakes.items[next - 1].gpu : NULL;
    for (size_t i = next;
         i < site->stakes.len && site->gone.len < search->size && search->effort > 0; i++) {
        const struct stake *stake = &site->stakes.items[i];
        size_t touched = cards + (stake->gpu != last);
        if (touched > site->cards_needed)
            break;
        if (stake->tenant->is_gone || (i > next && stakes_are_alike(site, stake - 1, stake)))
            continue;
        leave(site, stake->tenant);
        free_cards(search, site, i + 1, touched);
        come_back(site, stake->tenant);
    }
}

static void empty_out(struct site *site)
{
    FOR_EACH (struct tenant, tenant, site->tenants)
        leave(site, tenant);
}

static void move_back_in(struct site *site)
{
    FOR_EACH (struct tenant, tenant, site->tenants)
        if (tenant->is_gone)
            come_back(site, tenant);
}

static void spare(struct search *search, struct site *site, struct tenant *tenant)
{
    if (!tenant->is_gone)
        return;
    come_back(site, tenant);
    if (!is_enough(search, site))
        leave(site, tenant);
}

/* Empties the node and lets back whoever can stay: the hardest cards first, and small pods first.
 */
static void settle_greedily(struct search *search, struct site *site)
{
    empty_out(site);
    FOR_EACH (struct tenant, tenant, site->tenants)
        if (tenant->stake_count == 0)
            spare(search, site, tenant);
    for (size_t i = site->stakes.len; i-- > 0;)
        spare(search, site, site->stakes.items[i].tenant);
    record(search, site);
    move_back_in(site);
}

/* A DaemonSet's pod and a static one would come straight back. */
static bool can_leave(const struct pod *pod)
{
    FOR_EACH (const struct owner, owner, pod->meta.owners)
        if (str_is(owner->kind, "DaemonSet") || str_is(owner->kind, "Node"))
            return pod_is_terminating(pod);
    return true;
}

static void add_stakes(struct arena *arena, struct site *site, const struct gpu *gpu,
                       share_list shares)
{
    size_t next = 0; /* both lists are in the order of their pods */
    FOR_EACH (const struct share, share, shares) {
        size_t at = next;
        while (at < site->tenants.len && site->tenants.items[at].pod != share->pod)
            at++;
        if (at == site->tenants.len)
            continue;
        struct tenant *tenant = &site->tenants.items[next = at];
        tenant->stake_count++;
        tenant->held_mib += ledger_bounded(share->held.mib).value;
        VEC_PUSH(arena, &site->stakes, (struct stake){gpu, tenant, .held = share->held});
    }
}

/* The node's own first, then the cards that are easiest to free. */
static int compare_stakes(const void *a, const void *b)
{
    const struct stake *first = a, *second = b;
    if (!first->gpu != !second->gpu)
        return first->gpu ? 1 : -1;
    int order = COMPARE(first->card_cost, second->card_cost);
    order = order ? order : COMPARE(first->gpu, second->gpu);
    order = order ? order : COMPARE(second->held.mib.value, first->held.mib.value);
    return order ? order : COMPARE(first->tenant, second->tenant);
}

static int compare_descending(const void *a, const void *b)
{
    return COMPARE(*(const int64_t *)b, *(const int64_t *)a);
}

/* False if the need can never be met. */
static bool add_shortfall(struct search *search, struct site *site, const struct need *need)
{
    struct amount missing =
        amount_sub(amount_of(need->amount), attempt_free(search->placer, site->attempt, need));
    if (missing.value <= 0)
        return missing.known;
    if (!pairs_find(site->attempt->host->node->node->allocatable, need->resource))
        return false;

    size_t count = site->tenants.len;
    struct shortfall shortfall = {
        missing.value,
        host_supply(search->placer, site->attempt->host, need->resource)->held,
        arena_array(&search->arena, count + 1, sizeof(int64_t)),
    };
    for (size_t i = 0; i < count; i++)
        shortfall.most_freed[i + 1] = shortfall.held[site->tenants.items[i].position];
    vec_sort(shortfall.most_freed + 1, count, sizeof(int64_t), compare_descending);
    for (size_t i = 0; i < count; i++)
        if (__builtin_add_overflow(shortfall.most_freed[i], shortfall.most_freed[i + 1],
                                   &shortfall.most_freed[i + 1]))
            return false;
    VEC_PUSH(&search->arena, &site->shortfalls, shortfall);
    return true;
}

/* The least memory that the pod takes in one piece, where arithmetic can tell what it needs; else
 * 0. Init containers and claims may reuse memory, and partitions and mixed cards change the sizes.
 */
static int64_t smallest_piece(const struct attempt *attempt, struct footprint footprint)
{
    const struct gpu_node *node = &attempt->offer->node;
    const struct pod *pod = attempt->applicant->pod;
    FOR_EACH (const struct gpu, gpu, node->gpus)
        if (gpu->is_partitioned || !gpu->total.mib.known ||
            gpu->total.mib.value != node->gpus.items[0].total.mib.value)
            return 0;
    bool is_plain = pod->init_containers.len == 0 && pod->claims.len == 0;
    return is_plain && footprint.pieces <= MOST_PIECES ? footprint.least_mib : 0;
}

/* How many of a card's stakes have to go for so much memory to be free. Those of pods that cannot
 * leave are taken to be free already, which keeps this a lower bound. */
static size_t cost_of(const struct gpu *gpu, const struct stake *stakes, size_t count, int64_t mib)
{
    if (mib > gpu->total.mib.value)
        return MOST_TENANTS;
    int64_t free = gpu->total.mib.value;
    size_t staying = 0;
    while (staying < count &&
           (free -= ledger_bounded(stakes[count - 1 - staying].held.mib).value) >= mib)
        staying++;
    return count - staying;
}

/* A lower bound by memory alone, as a knapsack over the cards. The stakes are in the cards' order.
 */
static size_t least_for_memory(struct site *site, int64_t piece, size_t pieces)
{
    size_t least[MOST_PIECES + 1] = {0}, widest = 1, next = 0;
    for (size_t have = 1; have <= pieces; have++)
        least[have] = MOST_TENANTS;
    while (next < site->stakes.len && !site->stakes.items[next].gpu)
        next++;
    FOR_EACH (const struct gpu, gpu, site->attempt->offer->node.gpus) {
        size_t count = 0;
        while (next + count < site->stakes.len && site->stakes.items[next + count].gpu == gpu)
            count++;
        struct stake *stakes = count ? &site->stakes.items[next] : NULL;
        next += count;
        for (size_t have = pieces; have > 0; have--)
            for (size_t here = 1; here <= have; here++) {
                size_t cost =
                    least[have - here] + cost_of(gpu, stakes, count, piece * (int64_t)here);
                least[have] = MIN(least[have], cost);
            }
        size_t card_cost = cost_of(gpu, stakes, count, piece);
        for (size_t i = 0; i < count; i++) {
            stakes[i].card_cost = card_cost;
            widest = MAX(widest, stakes[i].tenant->stake_count);
        }
    }
    return (least[pieces] + widest - 1) / widest;
}

static void size_up(struct search *search, struct site *site)
{
    const struct attempt *attempt = site->attempt;
    struct footprint footprint = attempt_footprint(&search->placer->scratch, attempt);
    site->cards_needed = footprint.pieces ? footprint.pieces : attempt->offer->node.gpus.len;

    /* The bound needs the stakes in the cards' order, and sets the costs that reorder them. */
    int64_t piece = smallest_piece(attempt, footprint);
    VEC_SORT(&site->stakes, compare_stakes);
    site->least = piece > 0 ? least_for_memory(site, piece, footprint.pieces) : 0;
    VEC_SORT(&site->stakes, compare_stakes);
    while (site->least == 0 ||
           (site->least < site->tenants.len && !is_within_reach(site, site->least)))
        site->least++;
}

static void add_site(struct search *search, const struct attempt *attempt)
{
    struct arena *arena = &search->arena;
    const struct gpu_node *node = &attempt->offer->node;
    struct site site = {attempt, .gone.items = arena_array(arena, node->pods.len, sizeof(void *))};
    for (size_t i = 0; i < node->pods.len; i++)
        if (node->pods.items[i] != attempt->applicant->pod && can_leave(node->pods.items[i]))
            VEC_PUSH(arena, &site.tenants, (struct tenant){node->pods.items[i], .position = i});
    FOR_EACH (const struct need, need, attempt->ask->needs)
        if (!add_shortfall(search, &site, need))
            return;

    add_stakes(arena, &site, NULL, node->unplaced);
    FOR_EACH (const struct gpu, gpu, node->gpus)
        add_stakes(arena, &site, gpu, gpu->shares);
    size_up(search, &site);
    search->effort -= 1 + (int64_t)site.tenants.len / 4;

    empty_out(&site);
    bool can_be_freed = is_enough(search, &site);
    move_back_in(&site);
    if (can_be_freed)
        VEC_PUSH(arena, &search->sites, site);
}

/* False if a node had to be passed over. */
static bool add_sites(struct search *search, attempt_list attempts)
{
    const unsigned curable = OBSTACLES_OF_ROOM | OBSTACLE_LOCK;
    bool has_all = true;
    FOR_EACH (const struct attempt, attempt, attempts) {
        if (attempt->obstacles & OBSTACLES_LASTING)
            continue;
        if (attempt->obstacles & ~curable || attempt->offer->node.may_hold_more ||
            attempt->offer->node.pods.len > MOST_TENANTS ||
            (search->effort <= 0 && search->sites.len))
            has_all = false;
        else
            add_site(search, attempt);
    }
    return has_all;
}

static int compare_sites(const void *a, const void *b)
{
    const struct site *first = a, *second = b;
    int order = COMPARE(first->least, second->least);
    return order ? order : COMPARE(first->attempt, second->attempt);
}

/* Returns a size below which no set works. */
static size_t search_by_size(struct search *search)
{
    for (search->size = search->sites.items[0].least;; search->size++) {
        if (search->size == search->best.pods.len)
            search->effort = MIN(search->effort, EFFORT_TO_IMPROVE);
        FOR_EACH (struct site, site, search->sites)
            if (search->effort > 0 && site->least <= search->size)
                free_cards(search, site, 0, 0);
        if (search->effort <= 0 || search->size >= search->best.pods.len)
            return search->size;
    }
}

struct eviction find_eviction(struct placer *placer, attempt_list attempts, int64_t effort)
{
    struct search search = {placer, .effort = effort / 2};
    bool has_all = add_sites(&search, attempts);
    VEC_SORT(&search.sites, compare_sites);

    search.effort += effort / 2;
    FOR_EACH (struct site, site, search.sites)
        if (!search.best.attempt || (search.effort > 0 && site->least < search.best.pods.len))
            settle_greedily(&search, site);
    size_t least = search.sites.len ? search_by_size(&search) : 0;
    search.best.is_fewest = search.best.pods.len <= (has_all ? least : 1);
    arena_free(&search.arena);
    return search.best;
}
