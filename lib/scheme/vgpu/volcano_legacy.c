/* Volcano's older gpu-share. A node advertises its cards and the memory of them all, and the
 * scheduler writes a pod's cards into an annotation, by index. */
#include "scheme/cards.h"
#include "scheme/notices.h"
#include "scheme/rule_parts.h"
#include "scheme/vgpu/volcano.h"

#define MEMORY "volcano.sh/gpu-memory"
#define NUMBER "volcano.sh/gpu-number"

#define INDEX_ANNOTATION "volcano.sh/gpu-index"
#define UNHEALTHY_ANNOTATION "volcano.sh/gpu-unhealthy-ids"

/* The work on one node. */
struct accounting {
    const struct scheme_handle *handle;
    struct gpu_node *node;
    struct amount mib_per_unit;
};

/* The sum of the ordinary containers, or the largest init container, which a sidecar counts as. */
static struct amount peak_limit(const struct pod *pod, struct str resource)
{
    struct amount peak = pod_limit(pod, resource);
    FOR_EACH (const struct container, container, pod->init_containers)
        peak = amount_max(peak, resource_amount(container->limits, resource));
    return peak;
}

static bool is_requested_by(const struct scheme_handle *handle, const struct pod *pod)
{
    return marks_pod(&handle->needs->pod, pod);
}

/* The count stays on a node whose plugin has stopped, so it decides only where it stands alone. */
static bool is_offered(const struct gpu_node *node)
{
    bool lists_memory = pairs_find(node->node->capacity, STR(MEMORY));
    return node_offers(node, lists_memory ? STR(MEMORY) : STR(NUMBER));
}

static enum presence detect(const struct scheme_handle *handle, const struct gpu_node *node)
{
    if (!node->node)
        return node_has_pod(handle, node, is_requested_by) ? PRESENCE_ACTIVE : PRESENCE_NONE;
    if (!marks_node(&handle->needs->node, node->node))
        return PRESENCE_NONE;
    return is_offered(node) ? PRESENCE_ACTIVE : PRESENCE_LEFTOVER;
}

static struct amount find_mib_per_unit(const struct accounting *work, struct amount card_size)
{
    struct str flag = volcano_factor_flag(work->node);
    struct amount factor = flag.len ? parse_positive(flag) : amount_of(1);
    if (factor.known && !amount_exceeds(amount_of(LEAST_CARD_MIB), amount_mul(card_size, factor)))
        return factor;
    ledger_notice(work->handle->ledger, NOTICE_UNKNOWN_LAYOUT, work->node, NULL,
                  "its " MEMORY " does not count MiB, and nothing tells what it counts");
    return AMOUNT_UNKNOWN;
}

/* The scheduler passes over an item that is no index. */
static void mark_unhealthy(struct gpu_node *node)
{
    struct str rest = node_annotation(node, UNHEALTHY_ANNOTATION);
    while (rest.len) {
        struct str item;
        int64_t index;
        str_cut(rest, ',', &item, &rest);
        if (str_to_int(item, &index) && index >= 0 && index < (int64_t)node->gpus.len)
            node->gpus.items[index].health = HEALTH_BAD;
    }
}

static void list_cards(struct accounting *work)
{
    struct gpu_node *node = work->node;
    struct amount memory = only_positive(resource_amount(node->node->capacity, STR(MEMORY)));
    struct amount count = plausible_card_count(work->handle, node, NUMBER,
                                               resource_amount(node->node->capacity, STR(NUMBER)));
    struct amount card_size = amount_div(memory, count);
    work->mib_per_unit = find_mib_per_unit(work, card_size);

    struct gpu gpu = {.health = HEALTH_GOOD,
                      .total.mib = mib_of_units(card_size, work->mib_per_unit)};
    for (; gpu.index < count.value; gpu.index++)
        ledger_add_gpu(work->handle->scratch, node, gpu);
    mark_unhealthy(node);
    if (count.known)
        ledger_sum_gpus(node);
    else
        node->total.mib = mib_of_units(memory, work->mib_per_unit);

    node->gpus_are_down = !is_offered(node);
    if (node->gpus_are_down)
        notice_no_offer(work->handle, node);
}

/* None if one item is malformed, as for the scheduler. */
static index_list read_indexes(const struct accounting *work, const struct pod *pod)
{
    index_list indexes = {0};
    struct str text = pairs_get(pod->meta.annotations, STR(INDEX_ANNOTATION));
    str_list items = text.len ? str_split(work->handle->arena, text, ',') : (str_list){0};
    FOR_EACH (const struct str, item, items) {
        int64_t index;
        if (!str_to_int(*item, &index) || indexes.len == LEDGER_MAX_GPUS) {
            notice_ignored_annotation(work->handle, work->node, pod, INDEX_ANNOTATION);
            return (index_list){0};
        }
        VEC_PUSH(work->handle->arena, &indexes, index);
    }
    return indexes;
}

static bool is_last_charged(const struct gpu *gpu, const struct pod *pod)
{
    return gpu && gpu->shares.len && gpu->shares.items[gpu->shares.len - 1].pod == pod;
}

/* Each listed card is charged all of the memory, which is none for a pod that asks by number. */
static void charge_pod(const struct accounting *work, const struct pod *pod)
{
    const struct scheme_handle *handle = work->handle;
    struct amount mib = mib_of_units(peak_limit(pod, STR(MEMORY)), work->mib_per_unit);
    struct share share = {.pod = pod, .held.mib = mib};
    share.is_whole_card = !peak_limit(pod, STR(MEMORY)).value && peak_limit(pod, STR(NUMBER)).value;
    if (!mib.known && work->mib_per_unit.known)
        notice_uncounted_limit(handle, work->node, pod, MEMORY);
    add_containers_asking(handle->scratch, &share.containers, pod->containers,
                          PATTERNS(MEMORY, NUMBER));

    index_list indexes = read_indexes(work, pod);
    if (indexes.len == 0)
        ledger_charge(handle->scratch, work->node, NULL, share);
    FOR_EACH (const int64_t, index, indexes) {
        struct gpu *gpu = card_named_by(handle, work->node, pod, (struct gpu){.index = *index});
        if (!is_last_charged(gpu, pod))
            ledger_charge(handle->scratch, work->node, gpu, share);
    }
}

static void account(const struct scheme_handle *handle, struct gpu_node *node)
{
    struct accounting work = {.handle = handle, .node = node};
    if (node->node)
        list_cards(&work);
    else
        work.mib_per_unit = find_mib_per_unit(&work, AMOUNT_UNKNOWN);
    node->tracked = (struct tracking){.memory = work.mib_per_unit.known, .per_card = true};
    for (size_t i = 0; i < node->pods.len; i++)
        if (is_requested_by(handle, node->pods.items[i]))
            charge_pod(&work, node->pods.items[i]);
    ledger_set_share_unit(node, work.mib_per_unit.value);

    struct amount *mib_per_unit = ARENA_NEW(handle->arena, struct amount);
    *mib_per_unit = work.mib_per_unit;
    node->own = mib_per_unit;
}

/* Placement: a pod's memory goes to the first card that has room, and a number of cards to the
 * first that have no pod. */

struct request {
    struct amount memory;
    int64_t cards;
};

static struct amount mib_per_unit(const struct gpu_node *node)
{
    return *(const struct amount *)node->own;
}

static enum resource_role role_of(const struct scheme_handle *handle, struct str resource)
{
    (void)handle;
    return str_is(resource, MEMORY) || str_is(resource, NUMBER) ? RESOURCE_COUNTED : RESOURCE_OTHER;
}

static void read_demand(const struct scheme_handle *handle, struct demand *demand)
{
    struct request *request = ARENA_NEW(handle->arena, struct request);
    request->memory = peak_limit(demand->pod, STR(MEMORY));
    request->cards = saturated(peak_limit(demand->pod, STR(NUMBER)));
    demand->own = request;
}

static enum outcome place(const struct demand *demand, struct trial *trial)
{
    const struct request *request = demand->own;
    int64_t count = MAX(request->cards, 1);
    enum outcome outcome = node_has_cards(trial, count);
    if (outcome != OUTCOME_FITS)
        return outcome;
    struct measures need = {.mib = amount_of(0)};
    if (saturated(request->memory)) {
        if (!trial->node->total.mib.known)
            return doubt_node(trial, STR(SIZE_IS_UNKNOWN));
        need.mib = amount_of(saturated(amount_mul(request->memory, mib_per_unit(trial->node))));
    }

    candidate_list candidates = {0};
    FOR_EACH (struct gpu, gpu, trial->node->gpus) {
        if (!card_is_healthy(trial, gpu))
            continue;
        if (request->cards && card_has_pods(trial, gpu))
            refuse_card_in_use(trial, gpu);
        else if (card_has_room(trial, gpu, gpu->allocated, need))
            VEC_PUSH(trial->arena, &candidates, (struct candidate){gpu, need, 0});
    }
    return grant_best(trial, candidates, count);
}

static struct str missed_scheduler(const struct demand *demand, const struct gpu_node *node)
{
    return missed_named_scheduler(demand->handle->arena, demand->pod, node, VOLCANO_SCHEDULER,
                                  pairs_find(demand->pod->meta.annotations, STR(INDEX_ANNOTATION)));
}

static struct str wrong_unit(const struct demand *demand, const struct gpu_node *node)
{
    const struct request *request = demand->own;
    return unit_mistake(demand->handle->arena, node, STR(MEMORY), request->memory,
                        MAX(mib_per_unit(node).value, 1));
}

static struct draft draft(const struct scheme_handle *handle, const struct gpu_node *node,
                          const struct gpu_request *wanted)
{
    struct amount card_mib = largest_card_mib(node);
    struct draft draft = {.scheduler_name = STR(VOLCANO_SCHEDULER)};
    if (wanted->cores.value)
        draft.refusal = STR("Volcano's gpu-share does not share out compute");
    else if (wanted->mib.known && !card_mib.known)
        draft = (struct draft){STR(SIZE_IS_UNKNOWN), .is_unknown = true};
    else if (wanted->mib.known && wanted->gpus == 1)
        draft_memory(handle->arena, &draft, STR(MEMORY), wanted->mib.value,
                     mib_per_unit(node).value);
    else if (amount_exceeds(wanted->mib, card_mib))
        draft.refusal = str_format(handle->arena, "its GPUs have %s each",
                                   format_size(handle->arena, card_mib).ptr);
    else
        draft_number(handle->arena, &draft.limits, STR(NUMBER), wanted->gpus);
    return draft;
}

static const struct rule rule = {
    .role_of = role_of,
    .read_demand = read_demand,
    .place = place,
    .missed_scheduler = missed_scheduler,
    .wrong_unit = wrong_unit,
    .draft = draft,
};

/* Its plugin's pods have the same label as vGPU's, and are kept by that scheme's needs. */
const struct scheme scheme_volcano_legacy = {
    .name = "volcano",
    .needs.node.resources = PATTERNS(MEMORY, NUMBER),
    .needs.pod.resources = PATTERNS(MEMORY, NUMBER),
    .needs.annotations = PATTERNS(INDEX_ANNOTATION, UNHEALTHY_ANNOTATION),
    .bookings = PATTERNS(INDEX_ANNOTATION),
    .is_requested_by = is_requested_by,
    .detect = detect,
    .account = account,
    .rule = &rule,
};
