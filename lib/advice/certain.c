#include "advice/certain.h"

/* The bounds of the search through all choices. Its effort takes about a fifth of a second. */
#define MOST_SEARCHED_NODES 32
#define MOST_SEARCHED_PODS 100
#define SEARCH_EFFORT 200000

struct placing {
    struct whatif *whatif;
    struct arena *arena;
    const struct coupling *coupling;
};

typedef VEC(attempt_refs *) attempt_groups;

/* Those whose nodes share their domain of each topology. */
static attempt_groups group_by(struct arena *arena, attempt_refs attempts, topology_list topologies)
{
    attempt_groups groups = {0};
    struct map by_domains = {0};
    FOR_EACH (struct attempt *const, attempt, attempts) {
        size_t *domains = arena_array(arena, topologies.len, sizeof *domains);
        for (size_t i = 0; i < topologies.len; i++)
            domains[i] = topology_domain(topologies.items[i], (*attempt)->node);
        struct str key = {(const char *)domains, topologies.len * sizeof *domains};
        if (!map_get(&by_domains, key))
            map_put(&by_domains, key, *VEC_PUSH(arena, &groups, ARENA_NEW(arena, attempt_refs)));
        attempt_refs *group = map_get(&by_domains, key);
        VEC_PUSH(arena, group, *attempt);
    }
    map_free(&by_domains);
    return groups;
}

/* The nodes of one domain that may still take a pod. */
struct queue {
    attempt_refs attempts;
    size_t on_first;
};

/* Until the domain is full, or has to wait for the others. */
static void fill_domain(const struct placing *placing, struct queue *queue, attempt_refs *order)
{
    while (queue->attempts.len) {
        struct attempt *first = queue->attempts.items[0];
        struct attempt next = schedule_add(placing->whatif, first->node, first->pod, NULL);
        if (next.is_skewed)
            return;
        if (next.obstacles == 0)
            VEC_PUSH(placing->arena, order, first);
        if (next.obstacles || ++queue->on_first == MOST_PODS_ON_A_NODE)
            *queue =
                (struct queue){.attempts = {queue->attempts.items + 1, queue->attempts.len - 1}};
    }
}

/* Only the one spread, which may be NULL, can let a pod in where it has refused one. */
static attempt_refs place_greedily(const struct placing *placing, attempt_refs attempts,
                                   const struct topology *spread)
{
    attempt_groups domains = group_by(placing->arena, attempts, (topology_list){&spread, !!spread});
    VEC(struct queue) queues = {0};
    FOR_EACH (attempt_refs *const, domain, domains)
        VEC_PUSH(placing->arena, &queues, (struct queue){.attempts = **domain});

    attempt_refs order = {0};
    size_t mark = whatif_mark(placing->whatif), before = 0;
    do {
        before = order.len;
        FOR_EACH (struct queue, queue, queues)
            fill_domain(placing, queue, &order);
    } while (order.len > before);
    whatif_undo(placing->whatif, mark);
    return order;
}

static size_t count_limits(const struct coupling *coupling)
{
    return coupling->limit_count + coupling->spreads.len;
}

/* A spread whose floor is frozen is stricter, and one by node is then no limit across nodes. Of k
 * fixed limits across nodes, a pod can block the place of k others at most. */
static struct certain bound_by_limits(const struct placing *placing, attempt_refs attempts)
{
    const struct coupling *coupling = placing->coupling;
    if (count_limits(coupling) <= 1)
        return (struct certain){
            .order = place_greedily(placing, attempts,
                                    coupling->spreads.len ? coupling->spreads.items[0] : NULL)};

    const struct topology *widest = NULL;
    size_t across = coupling->limit_count;
    FOR_EACH (const struct topology *const, spread, coupling->spreads) {
        widest = (*spread)->is_per_node ? widest : *spread;
        across += !(*spread)->is_per_node;
    }
    struct whatif *whatif = placing->whatif;
    whatif->freezes_spreads = true;
    whatif->unfrozen_spread = across == 1 ? widest : NULL;
    attempt_refs order = place_greedily(placing, attempts, whatif->unfrozen_spread);
    whatif->freezes_spreads = false;
    if (across > 1)
        order.len = (order.len + across - 1) / across;
    return (struct certain){order, .is_least = true};
}

static attempt_groups tied_groups(const struct placing *placing, attempt_refs attempts)
{
    if (!placing->coupling->may_tie_to_node)
        return group_by(placing->arena, attempts, placing->coupling->ties);
    attempt_groups groups = {0};
    FOR_EACH (struct attempt *, attempt, attempts)
        **VEC_PUSH(placing->arena, &groups, ARENA_NEW(placing->arena, attempt_refs)) =
            (attempt_refs){attempt, 1};
    return groups;
}

/* The first replica may go to any group that takes one. */
static struct certain bound_by_ties(const struct placing *placing, attempt_refs attempts)
{
    struct certain worst = {0};
    attempt_groups groups = tied_groups(placing, attempts);
    FOR_EACH (attempt_refs *const, group, groups) {
        struct certain own = bound_by_limits(placing, **group);
        if (own.order.len == 0)
            continue;
        worst.is_least |= own.is_least || (worst.order.len && (own.order.len != worst.order.len ||
                                                               placing->coupling->may_tie_to_node));
        if (worst.order.len == 0 || own.order.len < worst.order.len)
            worst.order = own.order;
    }
    return worst;
}

/* Tries every choice of node for every replica. */
struct search {
    const struct placing *placing;
    attempt_refs attempts;
    int64_t effort;
    struct map seen;
    char counts[MOST_SEARCHED_NODES];
    struct attempt *path[MOST_SEARCHED_PODS];

    struct certain worst;
    bool has_worst;
};

static void note_end(struct search *search, size_t depth)
{
    attempt_refs *order = &search->worst.order;
    search->worst.is_least |= search->has_worst && depth != order->len;
    if (search->has_worst && depth >= order->len)
        return;
    search->has_worst = true;
    order->len = 0;
    for (size_t i = 0; i < depth; i++)
        VEC_PUSH(search->placing->arena, order, search->path[i]);
}

/* False if it gave up. */
static bool explore(struct search *search, size_t depth)
{
    struct whatif *whatif = search->placing->whatif;
    struct str state = {search->counts, search->attempts.len};
    if (map_get(&search->seen, state))
        return true;
    map_put(&search->seen, str_copy(search->placing->arena, state), search);

    bool is_end = true, goes_on = depth < MOST_SEARCHED_PODS;
    for (size_t i = 0; goes_on && i < search->attempts.len; i++) {
        struct attempt *attempt = search->path[depth] = search->attempts.items[i];
        size_t mark = whatif_mark(whatif);
        struct attempt next = schedule_add(whatif, attempt->node, attempt->pod, NULL);
        search->worst.is_least |= attempt_outcome(&next) == OUTCOME_UNKNOWN;
        goes_on = --search->effort > 0;
        if (next.obstacles)
            continue;
        is_end = false;
        search->counts[i]++;
        goes_on = goes_on && explore(search, depth + 1);
        search->counts[i]--;
        whatif_undo(whatif, mark);
    }
    if (is_end)
        note_end(search, depth);
    return goes_on;
}

static struct certain search_or_bound(const struct placing *placing, attempt_refs attempts)
{
    struct search search = {placing, attempts, .effort = SEARCH_EFFORT};
    bool is_complete = attempts.len <= MOST_SEARCHED_NODES && explore(&search, 0);
    map_free(&search.seen);
    return is_complete ? search.worst : bound_by_ties(placing, attempts);
}

struct certain find_certain(struct whatif *whatif, struct arena *arena, attempt_refs attempts,
                            const struct coupling *coupling)
{
    struct placing placing = {whatif, arena, coupling};
    attempt_refs open = {0};
    bool has_unknown = false;
    FOR_EACH (struct attempt *const, attempt, attempts) {
        unsigned passing = OBSTACLES_DOUBTFUL | ((*attempt)->is_skewed ? OBSTACLE_CLASH : 0);
        has_unknown |= attempt_outcome(*attempt) == OUTCOME_UNKNOWN;
        if (!((*attempt)->obstacles & ~passing))
            VEC_PUSH(arena, &open, *attempt);
    }
    bool is_tied = coupling->ties.len || coupling->may_tie_to_node;
    if (!is_tied && count_limits(coupling) <= 1)
        return bound_by_limits(&placing, open);

    struct certain certain = search_or_bound(&placing, open);
    /* The first replica may go to a node that is not known to take a second. */
    if (has_unknown && is_tied && certain.order.len > 1)
        certain = (struct certain){{certain.order.items, 1}, .is_least = true};
    return certain;
}
