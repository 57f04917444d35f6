#include "usage/attribution.h"

#include "account/portion.h"

#include <inttypes.h>

#define NO_CARD (-1)

/* One of the parts that make a figure of a card or a share. */
struct part {
    struct use *owner;
    const struct usage_metric *metric;
    struct amount value;
    struct amount due_count; /* how many there have to be, if that is known */
    usage_sample_list samples;
};

typedef VEC(struct part) part_list;

struct attribution {
    struct arena *arena, *lasting;
    bool are_peaks;
    struct map shares; /* by share_key, and one of each pod by its key alone */
    part_list parts;
};

static struct str share_key(struct arena *arena, const struct gpu *gpu, struct str pod)
{
    return str_format(arena, "%" PRId64 " %.*s", gpu ? gpu->index : NO_CARD, STR_ARG(pod));
}

static void index_shares(struct attribution *work, const struct gpu *gpu, share_list shares)
{
    FOR_EACH (struct share, share, shares) {
        map_put(&work->shares, share_key(work->arena, gpu, share->pod->meta.key), share);
        map_put(&work->shares, share->pod->meta.key, share);
    }
}

static struct share *share_of(const struct attribution *work, const struct usage_reading *reading)
{
    if (reading->is_doubted)
        return NULL;
    struct share *share =
        map_get(&work->shares, share_key(work->arena, reading->gpu, reading->pod));
    return share ? share : map_get(&work->shares, share_key(work->arena, NULL, reading->pod));
}

static void add_part(struct attribution *work, struct use *owner,
                     const struct usage_reading *reading, struct amount due_count)
{
    VEC_PUSH(work->arena, &work->parts,
             (struct part){owner, reading->metric, reading->value, due_count, reading->samples});
}

/* With peaks, rows with and without a pod may be of different hours, so the highest counts. */
static void attribute_to_card(struct attribution *work, reading_list rows)
{
    struct usage_reading whole = rows.items[0];
    whole.samples = (usage_sample_list){0};
    if (whole.pod.len || work->are_peaks)
        FOR_EACH (const struct usage_reading, row, rows)
            reading_merge(work->arena, &whole, row);
    if (!whole.gpu && whole.instance.len == 0 && whole.node->gpu_count.known)
        add_part(work, &whole.node->used, &whole, whole.node->gpu_count);
    /* Instances differ in size, and do not fill their card: only their use of memory adds up. */
    if (whole.gpu && (whole.instance.len == 0 || whole.metric->figure == FIGURE_USED_MIB))
        add_part(work, use_open(work->lasting, &whole.gpu->used), &whole,
                 whole.instance.len ? AMOUNT_UNKNOWN : amount_of(1));
}

/* Repeats of the card's figure would add up to more than it. */
static bool is_split_by_pod(const struct attribution *work, reading_list rows)
{
    const struct usage_reading *whole = &rows.items[0];
    if (!(whole->metric->traits & METRIC_SPLITS_BY_POD) || whole->pod.len || work->are_peaks)
        return false;
    struct amount rest = whole->value;
    for (size_t i = 1; i < rows.len; i++)
        rest = amount_sub(rest, rows.items[i].value);
    return rest.known && rest.value >= 0;
}

/* Pods may hold one claim together. */
static bool has_joint_holders(const struct gpu *gpu)
{
    FOR_EACH (const struct share, share, gpu->shares)
        if (share->counted.slots.value != share->held.slots.value)
            return true;
    return false;
}

/* How many cards or MIG instances the share is, if it has them to itself; else 0. A replica that
 * has no size has all of its card while no other is in use. */
static int64_t own_piece_count(const struct attribution *work, const struct usage_reading *row,
                               const struct share *share)
{
    const struct gpu_node *node = row->node;
    if (row->instance.len) {
        bool is_own = share->held.mib.known && !(row->gpu && has_joint_holders(row->gpu));
        return is_own ? share->held.slots.value : 0;
    }
    if (row->gpu && row->gpu->shares.len == 1 && row->gpu->shares.items == share) {
        bool is_sole_replica =
            node->pools.len && node->tracked.per_card && !share->held.mib.known && !work->are_peaks;
        return is_sole_replica || share_portion(node, row->gpu, share).value >= WHOLE_CARD;
    }
    bool has_whole_cards = !node->tracked.per_card && node->gpu_count.known &&
                           node->total.slots.value == node->gpu_count.value;
    return has_whole_cards ? share->held.slots.value : 0;
}

/* A series outlives its pod for a while, beside that of the next one. */
static void drop_former_holders(const struct attribution *work, reading_list *rows)
{
    bool names_holder = false;
    FOR_EACH (const struct usage_reading, row, *rows)
        names_holder = names_holder || map_get(&work->shares, row->pod);
    if (names_holder && !work->are_peaks)
        VEC_KEEP(struct usage_reading, row, rows,
                 row->pod.len == 0 || map_get(&work->shares, row->pod));
}

/* The rows are those of one metric for one card or instance. One with no pod comes first. */
static void attribute_piece(struct attribution *work, reading_list rows)
{
    bool is_split = is_split_by_pod(work, rows);
    drop_former_holders(work, &rows);
    const struct usage_reading *first = &rows.items[0];
    bool is_of_containers = first->metric->traits & METRIC_OF_CONTAINER;
    if (first->instance.len && (first->metric->traits & METRIC_BLIND_TO_MIG))
        return;
    if (!is_of_containers)
        attribute_to_card(work, rows);

    bool names_one_pod = work->are_peaks || rows.len == (first->pod.len ? 1 : 2);
    FOR_EACH (const struct usage_reading, row, rows) {
        struct share *share = share_of(work, row);
        if (!share)
            continue;
        int64_t pieces = names_one_pod && !is_of_containers ? own_piece_count(work, row, share) : 0;
        if (pieces)
            add_part(work, use_open(work->lasting, &share->used), row, amount_of(pieces));
        else if (is_of_containers || is_split)
            add_part(work, use_open(work->lasting, &share->used), row, AMOUNT_UNKNOWN);
    }
}

/* The parts are those of one owner and metric. */
static struct amount combine(part_list parts)
{
    const struct usage_metric *metric = parts.items[0].metric;
    struct amount sum = amount_of(0), least = parts.items[0].value;
    struct amount count = amount_of((int64_t)parts.len);
    FOR_EACH (const struct part, part, parts) {
        if (part->due_count.known && part->due_count.value != count.value)
            return AMOUNT_UNKNOWN;
        sum = amount_add(sum, part->value);
        least = amount_min(least, part->value);
    }
    if (metric->figure == FIGURE_IDLE_SECONDS)
        return least;
    if (metric->figure != FIGURE_BUSY_PERCENT)
        return sum;
    if (!(metric->traits & METRIC_OF_CONTAINER))
        return amount_div(sum, count);
    return amount_min(sum, amount_of(100));
}

static part_list take_metric(part_list *rest)
{
    part_list run = {rest->items, 1};
    while (run.len < rest->len && run.items[run.len].owner == run.items[0].owner &&
           run.items[run.len].metric == run.items[0].metric)
        run.len++;
    *rest = (part_list){rest->items + run.len, rest->len - run.len};
    return run;
}

static const struct basis *basis_of(struct arena *arena, part_list parts)
{
    struct basis *basis = ARENA_NEW(arena, struct basis);
    basis->metric = parts.items[0].metric;
    FOR_EACH (const struct part, part, parts) {
        usage_sample_list *samples = VEC_PUSH(arena, &basis->parts, (usage_sample_list){0});
        VEC_PUSH_ALL(arena, samples, part->samples);
    }
    return basis;
}

/* Takes the parts of one owner. The best metric that has a figure gives it, except that a peak may
 * lie in the time before an upgrade renamed the metrics. */
static void settle_owner(const struct attribution *work, part_list *rest)
{
    struct use *owner = rest->items[0].owner;
    struct amount figures[FIGURE_COUNT] = {0};
    const struct exporter *sources[FIGURE_COUNT] = {0};
    const struct basis *basis[FIGURE_COUNT] = {0};
    while (rest->len && rest->items[0].owner == owner) {
        const struct usage_metric *metric = rest->items[0].metric;
        part_list parts = take_metric(rest);
        struct amount value = combine(parts), *figure = &figures[metric->figure];
        if (work->are_peaks && value.known && !figure->known)
            basis[metric->figure] = basis_of(work->lasting, parts);
        if (figure->known ? work->are_peaks && amount_exceeds(value, *figure) : value.known) {
            *figure = value;
            sources[metric->figure] = metric->exporter;
        }
    }
    owner->mib = figures[FIGURE_USED_MIB];
    owner->busy_percent = figures[FIGURE_BUSY_PERCENT];
    owner->memory_basis = basis[FIGURE_USED_MIB];
    owner->busy_basis = basis[FIGURE_BUSY_PERCENT];
    owner->idle_seconds = figures[FIGURE_IDLE_SECONDS];
    owner->source = sources[FIGURE_USED_MIB] ? sources[FIGURE_USED_MIB]->name : NULL;
    if (!work->are_peaks && sources[FIGURE_USED_MIB] == sources[FIGURE_FREE_MIB])
        owner->physical_mib = amount_add(
            owner->mib, amount_add(figures[FIGURE_FREE_MIB], figures[FIGURE_RESERVED_MIB]));
}

static int compare_parts(const void *a, const void *b)
{
    const struct part *first = a, *second = b;
    int order = COMPARE((uintptr_t)first->owner, (uintptr_t)second->owner);
    /* What is measured inside a container is nearer the truth than its card's figure. */
    order = order ? order
                  : COMPARE(second->metric->traits & METRIC_OF_CONTAINER,
                            first->metric->traits & METRIC_OF_CONTAINER);
    return order ? order : COMPARE(first->metric, second->metric);
}

void attribute_readings(struct arena *arena, struct arena *scratch, reading_list readings,
                        bool are_peaks)
{
    const struct gpu_node *node = readings.items[0].node;
    struct attribution work = {scratch, arena, .are_peaks = are_peaks};
    index_shares(&work, NULL, node->unplaced);
    FOR_EACH (const struct gpu, gpu, node->gpus)
        index_shares(&work, gpu, gpu->shares);

    while (readings.len)
        attribute_piece(&work, readings_take_piece(&readings));
    VEC_SORT(&work.parts, compare_parts);
    for (part_list rest = work.parts; rest.len;)
        settle_owner(&work, &rest);
    map_free(&work.shares);
}
