#include "usage/idle.h"

#include "account/portion.h"

/* One of a pod's cards. */
struct stake {
    struct holding holding;
    struct conduct conduct;
};

typedef VEC(struct stake) stake_list;

static struct gpu_amount add_amounts(struct gpu_amount a, struct gpu_amount b)
{
    return (struct gpu_amount){amount_add(a.portion, b.portion), amount_add(a.mib, b.mib)};
}

static struct conduct combine_conducts(stake_list stakes)
{
    struct conduct all = stakes.items[0].conduct;
    for (size_t i = 1; i < stakes.len; i++) {
        const struct conduct *more = &stakes.items[i].conduct;
        use_add(&all.used, &more->used);
        all.mean_busy_milli = amount_add(all.mean_busy_milli, more->mean_busy_milli);
        all.covered_seconds = amount_min(all.covered_seconds, more->covered_seconds);
        all.idle_seconds = amount_min(all.idle_seconds, more->idle_seconds);
        all.bridged_seconds = amount_min(all.bridged_seconds, more->bridged_seconds);
        all.was_never_busy &= more->was_never_busy;
    }
    struct amount count = amount_of((int64_t)stakes.len);
    all.used.busy_percent = amount_div(all.used.busy_percent, count);
    all.mean_busy_milli = amount_div(all.mean_busy_milli, count);
    return all;
}

static bool can_shrink(const struct gpu_node *node, struct holding holding)
{
    return holding.gpu && holding.gpu->share_step_mib > 0 &&
           amount_exceeds(amount_of(WHOLE_CARD), share_portion(node, holding.gpu, holding.share));
}

/* What the share has beyond the least size that holds its peak. */
static struct amount spare_mib(const struct gpu_node *node, const struct stake *stake)
{
    if (!can_shrink(node, stake->holding))
        return amount_of(0);
    const struct gpu *gpu = stake->holding.gpu;
    const struct use *used = &stake->conduct.used;
    if (!used->unused_mib.known)
        return AMOUNT_UNKNOWN;
    int64_t beyond = MAX(used->mib.value - gpu->least_share_mib, 0), step = gpu->share_step_mib;
    int64_t enough = gpu->least_share_mib + (beyond + step - 1) / step * step;
    return amount_max(amount_sub(stake->holding.share->held.mib, amount_of(enough)), amount_of(0));
}

/* Where containers go unnamed, it has to be assumed. */
static bool have_common_container(const struct share *a, const struct share *b)
{
    FOR_EACH (const struct str, name, a->containers)
        if (str_list_has(b->containers, *name))
            return true;
    return a->containers.len == 0 || b->containers.len == 0;
}

/* A container asks for one size on all its cards, so the fullest of them decides. */
static struct gpu_amount spare_of(struct arena *scratch, const struct gpu_node *node,
                                  stake_list stakes)
{
    struct amount *spares = arena_array(scratch, stakes.len, sizeof *spares);
    for (size_t i = 0; i < stakes.len; i++)
        spares[i] = spare_mib(node, &stakes.items[i]);

    struct gpu_amount sum = {amount_of(0), amount_of(0)};
    for (size_t i = 0; i < stakes.len; i++) {
        struct holding holding = stakes.items[i].holding;
        struct amount mib = spares[i];
        for (size_t k = 0; k < stakes.len && mib.value; k++)
            if (have_common_container(holding.share, stakes.items[k].holding.share))
                mib = amount_min(mib, spares[k]);
        struct amount portion =
            mib.value ? card_portion(holding.gpu, (struct measures){.mib = mib}) : mib;
        sum = add_amounts(sum, (struct gpu_amount){portion, mib});
    }
    return sum;
}

static struct idle_pod judge_pod(struct arena *scratch, const struct gpu_node *node,
                                 stake_list stakes)
{
    struct holding first = stakes.items[0].holding;
    struct gpu_amount none = {amount_of(0), amount_of(0)}, counted = none;
    struct idle_pod entry = {node, first.share->pod, .held = none,
                             .model = holding_model(node, first.gpu, first.share->pod),
                             .conduct = combine_conducts(stakes)};
    FOR_EACH (const struct stake, stake, stakes) {
        const struct gpu *gpu = stake->holding.gpu;
        const struct share *share = stake->holding.share;
        entry.held = add_amounts(
            entry.held, (struct gpu_amount){share_portion(node, gpu, share), share->held.mib});
        counted =
            add_amounts(counted, (struct gpu_amount){share_counted_portion(node, gpu, share),
                                                     share->held.mib.known ? share->counted.mib
                                                                           : AMOUNT_UNKNOWN});
        if (!str_equal(entry.model, holding_model(node, gpu, share->pod)))
            entry.model = STR("");
    }

    entry.is_idle = conduct_is_idle(&entry.conduct);
    entry.reclaimable = entry.is_idle ? counted : spare_of(scratch, node, stakes);
    /* Nothing is known to be reclaimable, and yet all of it may be. */
    if (!entry.is_idle && !entry.conduct.mean_busy_milli.known && entry.reclaimable.mib.value == 0)
        entry.reclaimable = (struct gpu_amount){0};
    return entry;
}

static bool may_have_idled_for(const struct idle_pod *entry, struct amount seconds)
{
    const struct conduct *conduct = &entry->conduct;
    if (amount_exceeds(seconds, pod_age_seconds(entry->pod, entry->node->now)) ||
        conduct->used.idle_seconds.known)
        return false;
    if (conduct->bridged_seconds.known)
        return conduct->was_never_busy;
    return entry->is_idle || !conduct->mean_busy_milli.known;
}

static void add_pod(struct idleness *idleness, struct idle_pod entry)
{
    const struct conduct *conduct = &entry.conduct;
    idleness->holder_count++;
    idleness->unmeasured_count += !conduct->used.mib.known;
    idleness->tells_idle_time |= conduct->bridged_seconds.known;
    if (!conduct->used.mib.known && !entry.is_idle) {
        idleness->unjudged_count++;
        return;
    }
    if (conduct->covered_seconds.known)
        idleness->covered_seconds =
            amount_of(MAX(idleness->covered_seconds.value, conduct->covered_seconds.value));
    if (conduct->bridged_seconds.value >= idleness->least_idle_seconds)
        VEC_PUT(&idleness->pods, entry);
    else
        idleness->untold_count +=
            may_have_idled_for(&entry, amount_of(idleness->least_idle_seconds));
}

static int compare_holders(const void *pod, const void *share)
{
    return meta_compare(&((const struct pod *)pod)->meta,
                        &((const struct share *)share)->pod->meta);
}

/* A pod is judged by all its cards, even if the view has only one of them. */
static void add_node(struct idleness *idleness, const struct gpu_node *shown)
{
    struct arena scratch = {0};
    const struct gpu_node *node = gpu_node_unfiltered(shown);
    share_list holders = node_holders(&scratch, shown);
    holding_list holdings = gpu_node_holdings(&scratch, node);
    stake_list stakes = {0};
    for (size_t i = 0; i < holdings.len; i++) {
        struct holding holding = holdings.items[i];
        if (!VEC_FIND(holders, holding.share->pod, compare_holders))
            continue;
        VEC_PUSH(&scratch, &stakes, (struct stake){holding, conduct_of(&scratch, node, holding)});
        if (i + 1 < holdings.len && holdings.items[i + 1].share->pod == holding.share->pod)
            continue;
        add_pod(idleness, judge_pod(&scratch, node, stakes));
        stakes.len = 0;
    }
    arena_free(&scratch);
}

static int compare_pods(const void *a, const void *b)
{
    const struct idle_pod *first = a, *second = b;
    struct amount unused = first->conduct.used.unused_mib, other = second->conduct.used.unused_mib;
    int order = COMPARE(other.known, unused.known);
    order = order ? order : COMPARE(other.value, unused.value);
    order = order ? order : str_compare(first->node->context, second->node->context);
    return order ? order : meta_compare(&first->pod->meta, &second->pod->meta);
}

static void add_known(struct amount *sum, struct amount more)
{
    if (more.known)
        *sum = amount_add(amount_or(*sum, amount_of(0)), more);
}

struct idleness idleness_of(struct arena *arena, const struct ledger *ledger,
                            int64_t least_idle_seconds)
{
    struct idleness idleness = {.least_idle_seconds = least_idle_seconds};
    VEC_RESERVE(arena, &idleness.pods, ledger_share_count(ledger));
    FOR_EACH (const struct gpu_node, node, ledger->nodes)
        add_node(&idleness, node);
    VEC_SORT(&idleness.pods, compare_pods);
    idleness.tells_idle_time |= idleness.untold_count == 0;

    struct amount zero = amount_of(0);
    if (idleness.pods.len + idleness.unjudged_count + idleness.untold_count == 0)
        idleness.reclaimable = (struct gpu_amount){zero, zero};
    FOR_EACH (const struct idle_pod, pod, idleness.pods) {
        add_known(&idleness.unused_mib, amount_max(pod->conduct.used.unused_mib, zero));
        add_known(&idleness.reclaimable.portion, pod->reclaimable.portion);
        add_known(&idleness.reclaimable.mib, pod->reclaimable.mib);
        idleness.overrun_count += amount_exceeds(zero, pod->conduct.used.unused_mib);
    }
    return idleness;
}

/* The margin keeps out a pod whose data goes back to about its own start. */
bool idle_pod_may_have_idled_longer(const struct idle_pod *pod)
{
    struct amount seconds = pod->conduct.idle_seconds;
    return seconds.known && may_have_idled_for(pod, amount_of(seconds.value + seconds.value / 20));
}

struct amount idle_pod_mean_percent(const struct idle_pod *pod)
{
    struct amount milli = pod->conduct.mean_busy_milli;
    struct amount percent = amount_div(amount_add(milli, amount_of(MILLI_PER_PERCENT / 2)),
                                       amount_of(MILLI_PER_PERCENT));
    return pod->is_idle ? amount_min(percent, amount_of(IDLE_BELOW_PERCENT - 1)) : percent;
}
