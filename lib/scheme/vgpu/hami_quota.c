#include "scheme/vgpu/hami_quota.h"

#include "model/quantity.h"
#include "scheme/rule_parts.h"
#include "scheme/vgpu/allocation.h"
#include "scheme/vgpu/fit.h"
#include "scheme/vgpu/hami_policy.h"
#include "scheme/vgpu/rule.h"

static int compare_quotas(const void *a, const void *b)
{
    return str_compare(((const struct hami_quota *)a)->namespace,
                       ((const struct hami_quota *)b)->namespace);
}

struct hami_quota *hami_quota_of(hami_quota_list quotas, struct str namespace)
{
    return VEC_FIND(quotas, &(struct hami_quota){.namespace = namespace}, compare_quotas);
}

static struct amount limit_on(struct arena *scratch, const struct doc *hard, struct str resource)
{
    struct str key = str_format(scratch, "limits.%.*s", STR_ARG(resource));
    return ledger_bounded(quantity_parse(doc_text(doc_member(hard, key))));
}

/* A quota is charged what the cards are. */
static struct measures charge_of(const struct hami_quota *quota, const struct pod *pod,
                                 bool frees_init)
{
    struct arena scratch = {0};
    struct measures charge = measures_none();
    vgpu_entry_list entries = {0};
    struct str text = vgpu_annotation(&pod->meta, quota->kind->allocation_keys).value;
    if (vgpu_allocation_parse(&scratch, text, &entries)) {
        vgpu_holding_list holdings = vgpu_allocation_booked(&scratch, entries, pod, frees_init);
        FOR_EACH (const struct vgpu_holding, holding, holdings)
            charge = measures_add(charge, holding->held);
    }
    arena_free(&scratch);
    return charge;
}

static void charge_pod(struct hami_quota *quota, const struct pod *pod)
{
    if (vgpu_annotation(&pod->meta, quota->kind->allocation_keys).value.len == 0)
        return;
    quota->holder_count++;
    for (size_t frees_init = 0; frees_init < COUNT_OF(quota->used); frees_init++)
        quota->used[frees_init] =
            measures_add(quota->used[frees_init], charge_of(quota, pod, frees_init));
}

/* The objects come namespace by namespace. */
static void add_limits(struct arena *arena, hami_quota_list *quotas, const struct meta *object,
                       struct measures limits)
{
    if (quotas->len == 0 || !str_equal(quotas->items[quotas->len - 1].namespace, object->namespace))
        VEC_PUSH(
            arena, quotas,
            (struct hami_quota){object->namespace, .used = {measures_none(), measures_none()}});
    struct hami_quota *quota = &quotas->items[quotas->len - 1];
    VEC_PUSH(arena, &quota->names, object->name);
    VEC_PUSH(arena, &quota->limits, limits);
}

hami_quota_list hami_quotas_read(const struct scheme_handle *handle,
                                 const struct vgpu_config *config, const struct vgpu_kind *nvidia)
{
    hami_quota_list quotas = {0};
    struct arena scratch = {0};
    object_list objects = snapshot_objects(handle->arena, handle->snapshot, QUOTA_LIST);
    for (size_t i = 0; i < objects.len; i++) {
        const struct meta *object = objects.items[i];
        const struct doc *hard = doc_get(unstructured_body(&scratch, object), "spec.hard");
        struct measures limits = {
            .mib = amount_mul(limit_on(&scratch, hard, config->resources.memory),
                              amount_of(config->defaults.memory_factor)),
            .cores = limit_on(&scratch, hard, config->resources.cores),
        };
        if (limits.mib.known || limits.cores.known)
            add_limits(handle->arena, &quotas, object, limits);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    VEC_SORT(&quotas, compare_quotas);
    FOR_EACH (struct hami_quota, quota, quotas)
        quota->kind = nvidia;
    if (quotas.len == 0)
        return quotas;

    MAP_FOR_EACH (const struct pod, pod, &handle->snapshot->objects[KIND_POD]) {
        struct hami_quota *quota = hami_quota_of(quotas, pod->meta.namespace);
        if (quota)
            charge_pod(quota, pod);
    }
    return quotas;
}

/* Where either is unknown, the other. */
static struct amount either(struct amount a, struct amount b,
                            struct amount (*choose)(struct amount, struct amount))
{
    return a.known && b.known ? choose(a, b) : amount_or(a, b);
}

static struct amount as_applied(struct amount limit, int release)
{
    bool is_lifted = limit.known && limit.value == 0 && !hami_does(release, HAMI_HEEDS_ZERO_QUOTA);
    return is_lifted ? amount_of(INT64_MAX) : limit;
}

struct measures hami_quota_left(const struct hami_quota *quota, int release,
                                struct amount (*choose)(struct amount, struct amount))
{
    struct measures limit = {0};
    if (!hami_does(release, HAMI_HEEDS_QUOTA))
        return limit;
    FOR_EACH (const struct measures, each, quota->limits) {
        limit.mib = either(limit.mib, as_applied(each->mib, release), choose);
        limit.cores = either(limit.cores, as_applied(each->cores, release), choose);
    }
    return measures_combine(limit, quota->used[hami_does(release, HAMI_FREES_INIT)], amount_sub);
}

static struct amount part_of(struct amount left, int64_t parts)
{
    return left.value > 0 ? amount_of(left.value / parts) : left;
}

struct measures hami_quota_left_for(const struct hami_quota *quota, int release,
                                    const struct pod *old, int64_t movers)
{
    struct measures left = hami_quota_left(quota, release, amount_min);
    left = (struct measures){part_of(left.mib, movers), .cores = part_of(left.cores, movers)};
    return measures_add(left, charge_of(quota, old, hami_does(release, HAMI_FREES_INIT)));
}

/* What has to be left for the pod to get in, not counting percentages and MIG's rounding. The
 * webhook sums the ordinary containers; the scheduler may take the first for init containers. */
static struct measures least_needed(const struct vgpu_demand *demand, bool is_manifest)
{
    size_t apart = 0;
    if (hami_does(demand->release, HAMI_QUOTA_BY_CONTAINER))
        apart = demand->asks.len;
    else if (hami_does(demand->release, HAMI_FREES_INIT) && !is_manifest)
        apart = demand->pod->init_containers.len;

    struct measures sum = measures_none(), largest = measures_none();
    FOR_EACH (const struct vgpu_ask, ask, demand->asks) {
        struct measures need = {
            .mib = amount_of(saturated(amount_mul(amount_of(ask->count), amount_of(ask->memory)))),
            .cores = amount_of(ask->count * ask->cores),
        };
        largest = measures_combine(largest, need, amount_max);
        if (ask->is_transient)
            continue;
        if (apart)
            apart--;
        else
            sum = measures_add(sum, need);
    }
    return measures_combine(sum, largest, amount_max);
}

/* A namespace that is over its limit is refused even what asks for none of that resource. */
static struct amount times_within(struct amount left, struct amount need)
{
    return left.value < 0 ? amount_of(0) : amount_div(left, need);
}

struct amount hami_quota_most_pods(const struct vgpu_demand *demand, bool is_manifest)
{
    struct measures need = least_needed(demand, is_manifest), left = demand->quota_left;
    return either(times_within(left.mib, need.mib), times_within(left.cores, need.cores),
                  amount_min);
}

/* A node that may take more replicas. */
struct contender {
    struct vgpu_books books;
    int64_t room;
    double rank, tie_rank; /* the highest is tried first */
};

typedef VEC(struct contender) contender_list;

static int compare_contenders(const void *a, const void *b)
{
    const struct contender *first = a, *second = b;
    int order = COMPARE(first->rank, second->rank);
    order = order ? order : COMPARE(first->tie_rank, second->tie_rank);
    return order ? order
                 : str_compare(second->books.trial->node->name, first->books.trial->node->name);
}

static void rank_contender(struct contender *contender)
{
    const struct pod *pod = contender->books.demand->pod;
    bool spreads = str_is(pairs_get(pod->meta.annotations, STR(HAMI_NODE_POLICY)), "spread");
    float score = vgpu_books_score(&contender->books);
    contender->rank = spreads ? -score : score;
}

/* Replica by replica, each on the node that HAMi prefers, until the quota or the room runs out. */
static int64_t fill_nodes(const struct vgpu_demand *demand, contender_list contenders)
{
    struct vgpu_demand next = *demand;
    struct arena scratch = {0};
    int64_t count = 0;
    while (contenders.len && !amount_exceeds(amount_of(1), hami_quota_most_pods(&next, true))) {
        struct contender *best = &contenders.items[contenders.len - 1];
        struct trial trial = {&scratch, .node = best->books.trial->node};
        struct vgpu_books books = best->books;
        books.trial = &trial;
        books.quota_left = next.quota_left;
        bool fits = vgpu_fit(&books) == OUTCOME_FITS;
        arena_reset(&scratch);
        next.quota_left = books.quota_left;
        count += fits;
        if (!fits || --best->room == 0) {
            contenders.len--;
            continue;
        }
        struct contender moved = *best;
        rank_contender(&moved);
        for (; best > contenders.items && compare_contenders(&moved, best - 1) < 0; best--)
            *best = best[-1];
        *best = moved;
    }
    arena_free(&scratch);
    return count;
}

static int64_t count_preferring(const struct vgpu_demand *demand, vacancy_list vacancies,
                                double tie_sign)
{
    contender_list contenders = {0};
    FOR_EACH (struct vacancy, vacancy, vacancies) {
        struct trial *trial = &vacancy->trial;
        if (vacancy->room <= 0 || vgpu_check_node(demand, trial) != OUTCOME_FITS)
            continue;
        int64_t kind =
            2 * largest_card_mib(trial->node).value + trial->node->gpus.items->is_partitioned;
        struct contender contender = {vgpu_books_open(trial, demand), vacancy->room,
                                      .tie_rank = tie_sign * (double)kind};
        rank_contender(&contender);
        VEC_PUSH(trial->arena, &contenders, contender);
    }
    VEC_SORT(&contenders, compare_contenders);
    return fill_nodes(demand, contenders);
}

/* Of nodes with one score HAMi takes any, so the kinds of card are tried in both orders, by size
 * and MIG, and the fewer pods count. */
struct amount hami_quota_count(const struct demand *demand, vacancy_list vacancies)
{
    int64_t room = 0;
    FOR_EACH (const struct vacancy, vacancy, vacancies)
        room += vacancy->room;
    int64_t count = room;
    for (const struct vgpu_demand *own = demand->own; own; own = own->next) {
        int64_t by_larger = count_preferring(own, vacancies, 1);
        int64_t by_smaller = count_preferring(own, vacancies, -1);
        count = MIN(count, MIN(by_larger, by_smaller));
    }
    return count < room ? amount_of(count) : AMOUNT_UNKNOWN;
}
