#include "usage/tenure.h"

#include "model/snapshot.h"

/* Gaps in the data do not end a time of idleness while they are this small a part of it. */
#define BRIDGED_GAPS 0.05

struct amount pod_age_seconds(const struct pod *pod, int64_t now)
{
    int64_t began_at = pod->started_at ? pod->started_at : pod->meta.created_at;
    return began_at ? amount_max(amount_sub(amount_of(now), amount_of(began_at)), amount_of(1))
                    : AMOUNT_UNKNOWN;
}

static const struct use *memory_witness(struct holding holding)
{
    const struct use *own = share_use(holding.share);
    return !own->mib.known && own->is_alone ? gpu_use(holding.gpu) : own;
}

/* No pod is busier than its card. */
static const struct use *busy_witness(const struct gpu_node *node, struct holding holding)
{
    const struct use *own = share_use(holding.share);
    bool has_one_card = node->gpu_count.value == 1 && node->gpus.len == 1;
    const struct gpu *gpu = has_one_card ? node->gpus.items : holding.gpu;
    return !own->busy_percent.known && gpu ? gpu_use(gpu) : own;
}

static void wish_for(struct arena *arena, tenure_wishes *wishes, const struct basis *basis,
                     int64_t seconds)
{
    if (!basis)
        return;
    FOR_EACH (const usage_sample_list, part, basis->parts)
        FOR_EACH (struct usage_sample *const, sample, *part)
            VEC_PUSH(arena, wishes, (struct tenure_wish){*sample, seconds});
}

tenure_wishes tenure_wishes_of(struct arena *arena, const struct ledger *ledger,
                               enum tenure_scope scope, int64_t now)
{
    tenure_wishes wishes = {0};
    struct amount window = amount_of(ledger->peak_seconds);
    FOR_EACH (const struct gpu_node, node, ledger->nodes) {
        holding_list holdings = gpu_node_holdings(arena, node);
        FOR_EACH (const struct holding, holding, holdings) {
            struct amount age = pod_age_seconds(holding->share->pod, now);
            int64_t seconds = amount_or(amount_min(age, window), window).value;
            const struct use *own = share_use(holding->share);
            if (scope == TENURES_IN_FULL) {
                wish_for(arena, &wishes, memory_witness(*holding)->memory_basis, seconds);
                wish_for(arena, &wishes, busy_witness(node, *holding)->busy_basis, seconds);
            } else if (seconds < window.value && !own->is_of_card) {
                wish_for(arena, &wishes, own->memory_basis, seconds);
                wish_for(arena, &wishes, own->busy_basis, seconds);
            }
        }
    }
    return wishes;
}

static bool has_tenures(const struct basis *basis)
{
    if (!basis)
        return false;
    FOR_EACH (const usage_sample_list, part, basis->parts)
        FOR_EACH (struct usage_sample *const, sample, *part)
            if ((*sample)->tenure)
                return true;
    return false;
}

typedef VEC(struct tenure) tenure_list;

static int compare_beginnings(const void *a, const void *b)
{
    const double *first = ((const struct tenure *)a)->figures,
                 *second = ((const struct tenure *)b)->figures;
    int order = COMPARE(second[TENURE_FIRST], first[TENURE_FIRST]);
    return order ? order : COMPARE(second[TENURE_COVERED], first[TENURE_COVERED]);
}

static double least_known(double a, double b)
{
    return a < 0 || b < 0 ? MAX(a, b) : MIN(a, b);
}

/* Series that continue each other add up, and those that repeat each other do not. For that, each
 * is taken to have its gaps at its end. */
static struct tenure unite(tenure_list tenures)
{
    VEC_SORT(&tenures, compare_beginnings);
    struct tenure united = tenures.items[0];
    double *all = united.figures, reached = all[TENURE_FIRST], sum = 0, weights = 0;
    all[TENURE_COVERED] = 0;
    FOR_EACH (const struct tenure, tenure, tenures) {
        const double *own = tenure->figures;
        double covered = MAX(own[TENURE_COVERED], 0), end = own[TENURE_FIRST] - covered;
        all[TENURE_COVERED] += MAX(MIN(reached, own[TENURE_FIRST]) - end, 0);
        reached = covered > 0 ? MIN(reached, end) : reached;
        all[TENURE_PEAK] = MAX(all[TENURE_PEAK], own[TENURE_PEAK]);
        if (least_known(all[TENURE_LAST], own[TENURE_LAST]) != all[TENURE_LAST]) {
            all[TENURE_LAST] = own[TENURE_LAST];
            all[TENURE_RESUMED] = own[TENURE_RESUMED];
        }
        all[TENURE_LAST_BUSY] = least_known(all[TENURE_LAST_BUSY], own[TENURE_LAST_BUSY]);
        if (own[TENURE_MEAN] >= 0) {
            sum += own[TENURE_MEAN] * (covered + 1);
            weights += covered + 1;
        }
    }
    all[TENURE_MEAN] = weights > 0 ? sum / weights : NO_DATA;
    return united;
}

/* One for each part that has data. */
static tenure_list tenures_of(struct arena *arena, const struct basis *basis)
{
    tenure_list parts = {0};
    FOR_EACH (const usage_sample_list, part, basis->parts) {
        tenure_list series = {0};
        FOR_EACH (struct usage_sample *const, sample, *part)
            if ((*sample)->tenure && (*sample)->tenure->figures[TENURE_PEAK] >= 0)
                VEC_PUSH(arena, &series, *(*sample)->tenure);
        if (series.len)
            VEC_PUSH(arena, &parts, unite(series));
    }
    return parts;
}

static struct amount rounded(double value)
{
    return value >= 0 ? amount_of((int64_t)(value + 0.5)) : AMOUNT_UNKNOWN;
}

/* In the figure's unit times the scale. The parts add up as in attribution.h. */
static struct amount total_of(const struct usage_metric *metric, tenure_list parts,
                              enum tenure_figure figure, double scale)
{
    double sum = 0;
    FOR_EACH (const struct tenure, part, parts) {
        if (part->figures[figure] < 0)
            return AMOUNT_UNKNOWN;
        sum += part->figures[figure] / metric->per_unit;
    }
    if (metric->figure == FIGURE_BUSY_PERCENT)
        sum = metric->traits & METRIC_OF_CONTAINER ? MIN(sum, 100) : sum / (double)parts.len;
    return rounded(sum * scale);
}

/* Time without data is not known to be idle. If there is much of it, the last gap ends the count,
 * and a gap up to now leaves nothing to count. */
static struct amount bridged_idle_time(const double *figures)
{
    double since = least_known(figures[TENURE_LAST_BUSY], MAX(figures[TENURE_FIRST], 0));
    if (figures[TENURE_LAST] < 0 || figures[TENURE_LAST] > since * BRIDGED_GAPS)
        return AMOUNT_UNKNOWN;
    double missing = figures[TENURE_FIRST] - figures[TENURE_COVERED];
    return rounded(missing <= since * BRIDGED_GAPS ? since : MIN(since, figures[TENURE_RESUMED]));
}

/* Containers come and go, and between them they cover the pod. Each card has to be covered. */
static void set_times(struct conduct *conduct, const struct usage_metric *metric, tenure_list parts)
{
    struct tenure containers;
    if (metric->traits & METRIC_OF_CONTAINER) {
        containers = unite(parts);
        parts = (tenure_list){&containers, 1};
    }
    conduct->covered_seconds = conduct->bridged_seconds = amount_of(INT64_MAX);
    conduct->was_never_busy = true;
    FOR_EACH (const struct tenure, part, parts) {
        conduct->covered_seconds =
            amount_min(conduct->covered_seconds, rounded(part->figures[TENURE_COVERED]));
        conduct->bridged_seconds =
            amount_min(conduct->bridged_seconds, bridged_idle_time(part->figures));
        conduct->was_never_busy &= part->figures[TENURE_LAST_BUSY] < 0;
    }
}

/* Empty if a card of the basis has no data. A container without any was an earlier pod's. */
static tenure_list whole_tenures(struct arena *arena, const struct basis *basis)
{
    tenure_list parts = tenures_of(arena, basis);
    bool is_whole = parts.len == basis->parts.len || basis->metric->traits & METRIC_OF_CONTAINER;
    return is_whole ? parts : (tenure_list){0};
}

static struct amount peak_of(const struct basis *basis, tenure_list parts)
{
    return parts.len ? total_of(basis->metric, parts, TENURE_PEAK, 1) : AMOUNT_UNKNOWN;
}

static void trim_peak(struct arena *scratch, const struct basis *basis, struct amount *peak)
{
    if (has_tenures(basis))
        *peak = peak_of(basis, whole_tenures(scratch, basis));
}

void tenure_trim_peaks(struct arena *scratch, const struct gpu_node *node, struct share *share)
{
    struct amount window = amount_of(node->snapshot->usage.peak_seconds);
    if (!share->used || !amount_exceeds(window, pod_age_seconds(share->pod, node->now)))
        return;
    trim_peak(scratch, share->used->memory_basis, &share->used->mib);
    trim_peak(scratch, share->used->busy_basis, &share->used->busy_percent);
}

/* A card's peak above the share may be that of a neighbour which has left. */
static void judge_memory(struct arena *arena, struct holding holding, struct conduct *conduct)
{
    const struct share *share = holding.share;
    const struct use *witness = memory_witness(holding);
    const struct basis *basis = witness->memory_basis;
    if (!has_tenures(basis))
        return;
    struct use *used = &conduct->used;
    tenure_list parts = whole_tenures(arena, basis);
    used->mib = peak_of(basis, parts);
    used->is_of_card |= witness != share_use(share);
    if (used->is_of_card && amount_exceeds(used->mib, share->held.mib))
        used->mib = AMOUNT_UNKNOWN;
    used->unused_mib = share_use(share)->unused_mib.known || witness != share_use(share)
                           ? amount_sub(share->held.mib, used->mib)
                           : AMOUNT_UNKNOWN;
    if (parts.len) {
        struct conduct times = {0};
        set_times(&times, basis->metric, parts);
        conduct->covered_seconds = times.covered_seconds;
    }
}

static struct conduct work_of(struct arena *arena, const struct use *witness,
                              int64_t window_seconds)
{
    const struct basis *basis = witness->busy_basis;
    struct conduct work = {.used.busy_percent = witness->busy_percent};
    if (has_tenures(basis)) {
        tenure_list parts = whole_tenures(arena, basis);
        if (parts.len == 0)
            return (struct conduct){0};
        work.used.busy_percent = peak_of(basis, parts);
        work.mean_busy_milli =
            total_of(basis->metric, parts, TENURE_MEAN, (double)MILLI_PER_PERCENT);
        set_times(&work, basis->metric, parts);
        /* Containers may be busy together, though none is by itself. */
        if (work.was_never_busy && !conduct_is_idle(&work)) {
            work.was_never_busy = false;
            work.bridged_seconds = amount_min(work.bridged_seconds, amount_of(0));
        }
        return work;
    }
    work.was_never_busy = amount_exceeds(amount_of(IDLE_BELOW_PERCENT), witness->busy_percent);
    if (window_seconds == 0)
        work.mean_busy_milli = amount_mul(witness->busy_percent, amount_of(MILLI_PER_PERCENT));
    return work;
}

/* A card that others hold too tells of a pod only if it is idle. Its mean may begin before a young
 * pod did, so for that one it must not have been busy at all. */
static bool tells_of_sharer(const struct conduct *card, struct amount age, int64_t window_seconds)
{
    return card->was_never_busy ||
           (conduct_is_idle(card) && !amount_exceeds(amount_of(window_seconds), age));
}

static void judge_work(struct arena *arena, const struct gpu_node *node, struct holding holding,
                       struct conduct *conduct)
{
    const struct use *own = share_use(holding.share), *witness = busy_witness(node, holding);
    int64_t window_seconds = node->snapshot->usage.peak_seconds;
    struct conduct work = work_of(arena, witness, window_seconds);
    bool is_shared = witness != own && !own->is_alone;
    if (is_shared &&
        !tells_of_sharer(&work, pod_age_seconds(holding.share->pod, node->now), window_seconds))
        return;

    struct use *used = &conduct->used;
    used->is_of_card |= !used->source && work.used.busy_percent.known;
    if (used->busy_percent.known || (used->is_of_card && !is_shared))
        used->busy_percent = work.used.busy_percent;
    work.used = *used;
    work.covered_seconds = amount_or(work.covered_seconds, conduct->covered_seconds);
    *conduct = work;
}

bool conduct_is_idle(const struct conduct *conduct)
{
    struct amount mean = conduct->mean_busy_milli;
    return mean.known ? mean.value < IDLE_BELOW_PERCENT * MILLI_PER_PERCENT
                      : conduct->was_never_busy;
}

static struct amount at_most(struct amount amount, struct amount limit)
{
    return amount_exceeds(amount, limit) ? limit : amount;
}

struct conduct conduct_of(struct arena *scratch, const struct gpu_node *node,
                          struct holding holding)
{
    struct conduct conduct = {.used = *share_use(holding.share)};
    judge_memory(scratch, holding, &conduct);
    judge_work(scratch, node, holding, &conduct);

    /* A card that is shared is asked for as far back as its oldest pod. */
    struct amount age = pod_age_seconds(holding.share->pod, node->now);
    conduct.covered_seconds = at_most(conduct.covered_seconds, age);
    conduct.bridged_seconds = at_most(conduct.bridged_seconds, age);
    conduct.idle_seconds = at_most(conduct.bridged_seconds, conduct.covered_seconds);

    /* The monitor sees each kernel, also one that is too short to count as utilisation. */
    if (conduct.used.idle_seconds.known)
        conduct.idle_seconds = conduct.bridged_seconds = conduct.used.idle_seconds;
    return conduct;
}
