#include "usage/holders.h"

#include <inttypes.h>

/* One slot of a holder, where the exporter has it. */
struct sighting {
    struct share *holder; /* what is unplaced of it */
    struct gpu *gpu;      /* may be NULL */
    struct str card, instance, replica, profile;
    const struct slot_pool *pool; /* NULL if that cannot be told */
    bool is_void;
};

typedef VEC(struct sighting) sighting_list;

struct placing {
    struct ledger *ledger;
    struct arena *scratch;
    struct gpu_node *node;
    struct map holders; /* the unplaced ones, by pod */
    struct map counts;  /* of sightings, by what they take up */
    sighting_list sightings;
};

/* A pod's replicas are placed by its series of memory or Xids, and not by utilisation alone. */
static bool tells_of_holder(const struct placing *work, const struct located *located)
{
    const struct usage_sample *sample = located->sample;
    bool is_of_replica =
        located->gpu && located->gpu->total.slots.value > 1 && !sample->labels[LABEL_INSTANCE].len;
    return (sample->metric->traits & METRIC_NAMES_PODS) && map_get(&work->holders, located->pod) &&
           !(is_of_replica && sample->metric->figure == FIGURE_BUSY_PERCENT);
}

static struct sighting sighting_in(const struct placing *work, const struct located *located)
{
    const struct str *labels = located->sample->labels;
    return (struct sighting){
        .holder = map_get(&work->holders, located->pod),
        .gpu = located->gpu,
        .card = located->gpu ? str_format(work->scratch, "#%" PRId64, located->gpu->index)
                             : str_or(labels[LABEL_UUID], labels[LABEL_INDEX]),
        .instance = labels[LABEL_INSTANCE],
        .replica = labels[LABEL_VDEVICE],
        .profile = labels[LABEL_PROFILE],
    };
}

static int compare_pieces(const void *a, const void *b)
{
    const struct sighting *first = a, *second = b;
    int order = COMPARE(first->holder, second->holder);
    order = order ? order : str_compare(first->card, second->card);
    return order ? order : str_compare(first->instance, second->instance);
}

static int compare_sightings(const void *a, const void *b)
{
    const struct sighting *first = a, *second = b;
    int order = compare_pieces(first, second);
    order = order ? order : str_compare(first->replica, second->replica);
    return order ? order : str_compare(first->profile, second->profile);
}

/* Each metric repeats a slot, and not all with every label. */
static bool is_told_by(const struct sighting *sighting, const struct sighting *next)
{
    return sighting->holder == next->holder && str_equal(sighting->card, next->card) &&
           (str_equal(sighting->instance, next->instance)
                ? sighting->replica.len == 0 || str_equal(sighting->replica, next->replica)
                : sighting->instance.len == 0);
}

static void gather(struct placing *work, located_list samples)
{
    sighting_list all = {0};
    FOR_EACH (const struct located, located, samples)
        if (located->is_present && tells_of_holder(work, located))
            VEC_PUSH(work->scratch, &all, sighting_in(work, located));
    VEC_SORT(&all, compare_sightings);
    for (size_t i = 0; i < all.len; i++)
        if (i + 1 == all.len || !is_told_by(&all.items[i], &all.items[i + 1]))
            VEC_PUSH(work->scratch, &work->sightings, all.items[i]);
}

/* Of a pod that takes from several pools, as under mixed MIG, only the profile tells. */
static const struct slot_pool *pool_of(const struct gpu_node *node, const struct sighting *sighting)
{
    const struct slot_pool *any = NULL, *fitting = NULL;
    size_t count = 0, fitting_count = 0;
    FOR_EACH (const struct slot_pool, pool, node->pools) {
        if (pool->is_measure || !pod_request(sighting->holder->pod, pool->resource).value)
            continue;
        any = pool;
        count++;
        if (str_equal(pool->profile, sighting->profile) &&
            !pool->profile.len == !sighting->instance.len) {
            fitting = pool;
            fitting_count++;
        }
    }
    return count == 1 ? any : fitting_count == 1 ? fitting : NULL;
}

/* Something that has room for only so many slots. */
struct limit {
    struct str key;
    struct amount most;
};

enum {
    OF_POD,
    OF_REQUEST,
    OF_CARD,
    OF_PIECE,
    LIMIT_COUNT
};

static void limits_of(struct arena *arena, const struct sighting *sighting, struct limit *limits)
{
    const struct share *share = sighting->holder;
    const struct slot_pool *pool = sighting->pool;
    struct str pod = share->pod->meta.key, resource = pool ? pool->resource : STR("");
    struct amount on_card = sighting->gpu ? sighting->gpu->total.slots : AMOUNT_UNKNOWN;
    bool is_unshared = pool && pool->slot_mib.known && (sighting->instance.len || !on_card.known);
    limits[OF_POD] = (struct limit){pod, amount_of(share->held.slots.value)};
    limits[OF_REQUEST] =
        (struct limit){str_format(arena, "%.*s %.*s", STR_ARG(pod), STR_ARG(resource)),
                       pool ? pod_request(share->pod, resource) : AMOUNT_UNKNOWN};
    limits[OF_CARD] = (struct limit){sighting->card, on_card};
    limits[OF_PIECE] = (struct limit){
        str_format(arena, "%.*s %.*s", STR_ARG(sighting->card), STR_ARG(sighting->instance)),
        is_unshared ? amount_of(1) : AMOUNT_UNKNOWN};
}

static int64_t *count_of(struct placing *work, struct str key)
{
    int64_t *count = map_get(&work->counts, key);
    if (!count)
        map_put(&work->counts, key, count = ARENA_NEW(work->scratch, int64_t));
    return count;
}

/* Where too many are named, some are stale, and nothing tells which. */
static void void_contradictions(struct placing *work)
{
    struct limit(*limits)[LIMIT_COUNT] =
        arena_array(work->scratch, work->sightings.len, sizeof *limits);
    for (size_t i = 0; i < work->sightings.len; i++) {
        struct sighting *sighting = &work->sightings.items[i];
        sighting->pool = pool_of(work->node, sighting);
        limits_of(work->scratch, sighting, limits[i]);
        for (size_t j = 0; j < LIMIT_COUNT; j++)
            ++*count_of(work, limits[i][j].key);
    }
    for (size_t i = 0; i < work->sightings.len; i++)
        for (size_t j = 0; j < LIMIT_COUNT; j++)
            work->sightings.items[i].is_void |=
                amount_exceeds(amount_of(*count_of(work, limits[i][j].key)), limits[i][j].most);
    VEC_KEEP(struct sighting, sighting, &work->sightings, !sighting->is_void);
}

static void doubt_the_rest(const struct placing *work, located_list samples)
{
    FOR_EACH (struct located, located, samples) {
        if (!tells_of_holder(work, located))
            continue;
        struct sighting sighting = sighting_in(work, located);
        located->is_doubted = !VEC_FIND(work->sightings, &sighting, compare_pieces);
    }
}

static void move_slot(struct placing *work, const struct sighting *sighting)
{
    struct share *from = sighting->holder;
    struct measures slot = {.mib = sighting->pool->slot_mib,
                            .cores = amount_div(from->held.cores, from->held.slots),
                            .slots = amount_of(1)};
    ledger_charge(&work->ledger->arena, work->node, sighting->gpu,
                  (struct share){from->pod, from->containers, .held = slot});
    from->held = measures_combine(from->held, slot, amount_sub);
    from->counted = measures_add_readable(measures_none(), from->held);
}

/* A card that the API does not count may be one that it offers in the place of another. */
static bool has_unlisted_card(located_list samples)
{
    FOR_EACH (const struct located, located, samples)
        if (!located->gpu)
            return true;
    return false;
}

static bool has_instances(const struct gpu_node *node)
{
    FOR_EACH (const struct slot_pool, pool, node->pools)
        if (pool->profile.len)
            return true;
    return false;
}

/* While a pod is unplaced, only a full card's sum is known. Instances do not fill their card. */
static void settle_cards(struct gpu_node *node)
{
    node->has_unplaced = node->unplaced.len;
    node->unplaced_sum = shares_sum(node->unplaced, node->tracked);
    FOR_EACH (struct gpu, gpu, node->gpus) {
        struct measures sum = shares_sum(gpu->shares, node->tracked);
        if (!node->tracked.per_card &&
            !(gpu->shares.len && sum.slots.value == gpu->total.slots.value))
            continue;
        gpu->allocated = sum;
        if (!has_instances(node))
            gpu->free_mib = amount_sub(gpu->total.mib, sum.mib);
    }
}

void holders_place(struct ledger *ledger, struct gpu_node *node, located_list samples)
{
    if (!node->tracked.slots || !located_any_present(samples))
        return;
    struct arena scratch = {0};
    struct placing work = {ledger, &scratch, .node = node};
    FOR_EACH (struct share, share, node->unplaced)
        if (share->held.slots.value)
            map_put(&work.holders, share->pod->meta.key, share);
    gather(&work, samples);
    void_contradictions(&work);
    doubt_the_rest(&work, samples);

    FOR_EACH (const struct sighting, sighting, work.sightings)
        if (sighting->gpu && sighting->pool)
            move_slot(&work, sighting);
    VEC_KEEP(struct share, share, &node->unplaced,
             share->held.slots.value || !map_get(&work.holders, share->pod->meta.key));
    node->tracked.per_card = node->unplaced.len == 0 && !has_unlisted_card(samples) &&
                             node->gpu_count.known && !node->may_hold_more;
    settle_cards(node);

    map_free(&work.holders);
    map_free(&work.counts);
    arena_free(&scratch);
}
