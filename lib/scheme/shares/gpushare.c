/* Alibaba's gpushare, and its successor in ACK. A node advertises the memory of all its cards as
 * one resource, and the scheduler writes each pod's card into an annotation. */
#include "codec/json.h"
#include "scheme/cards.h"
#include "scheme/gpu_labels.h"
#include "scheme/notices.h"
#include "scheme/rule_parts.h"

#include <inttypes.h>

#define MEMORY "aliyun.com/gpu-mem"
#define COUNT "aliyun.com/gpu-count"
#define CORES "aliyun.com/gpu-core.percentage"

#define INDEX_ANNOTATION "ALIYUN_COM_GPU_MEM_IDX"
#define CARD_SIZE_ANNOTATION "ALIYUN_COM_GPU_MEM_DEV"
#define MEMORY_ANNOTATION "scheduler.framework.gpushare.allocation"
#define CORES_ANNOTATION "gpushare.alibabacloud.com/core-percentage"

#define ACK_MODE_LABEL "ack.node.gpu.schedule"
#define ACK_POLICY_LABEL "ack.node.gpu.placement"

#define UNIT_FLAG "memory-unit"

#define UNHEALTHY_LIST "gpushare-unhealthy-cards"
#define UNHEALTHY_NAMESPACE "kube-system"
#define UNHEALTHY_PREFIX "unhealthy-gpu-"

/* No node has this many GiB. */
#define MOST_NODE_GIB 5000

/* Room for several hundred grants. It bounds the search for repeated keys. */
#define GRANTS_MAX_BYTES (8 * KIB)

/* The work on one node. Sizes are in its own unit, which nothing on the node records. */
struct accounting {
    const struct scheme_handle *handle;
    struct gpu_node *node;
    struct amount capacity, card_size, card_cores;
    struct amount mib_per_unit;
    struct str model;
};

/* One entry of ACK's {"<container>": {"<card>": <amount>}}. */
struct grant {
    int64_t container, card, amount;
};

typedef VEC(struct grant) grant_list;

static bool is_requested_by(const struct scheme_handle *handle, const struct pod *pod)
{
    (void)handle;
    struct amount limit = pod_limit(pod, STR(MEMORY));
    return limit.value > 0 || !limit.known;
}

static enum presence detect(const struct scheme_handle *handle, const struct gpu_node *node)
{
    if (!node->node)
        return node_has_pod(handle, node, is_requested_by) ? PRESENCE_ACTIVE : PRESENCE_NONE;
    struct amount memory = resource_amount(node->node->capacity, STR(MEMORY));
    if (memory.value > 0 || !memory.known)
        return PRESENCE_ACTIVE;
    /* Nothing takes the count off a node when the plugin stops. */
    return resource_amount(node->node->capacity, STR(COUNT)).value > 0 ? PRESENCE_LEFTOVER
                                                                       : PRESENCE_NONE;
}

/* A missing flag tells nothing, since v0.1.0 had none and used MiB. Nor does "$(VARIABLE)". */
static enum memory_unit unit_by_plugin_flag(const struct accounting *work)
{
    struct str flag = node_plugin_flag(work->node, work->handle->needs, UNIT_FLAG);
    if (flag.len == 0 || flag.ptr[0] == '$')
        return UNIT_AUTOMATIC;
    return str_is(flag, "MiB") ? UNIT_MIB : UNIT_GIB;
}

static bool is_near(int64_t size, int64_t expected)
{
    return size > 0 && size >= expected / 2 && size / 2 <= expected;
}

static enum memory_unit unit_by_label(const struct accounting *work)
{
    struct str label = node_label(work->node, ACK_SIZE_LABEL);
    int64_t mib;
    if (!str_strip_suffix(&label, STR("MiB")) || !str_to_int(label, &mib))
        return UNIT_AUTOMATIC;
    if (is_near(work->card_size.value, mib))
        return UNIT_MIB;
    return is_near(work->card_size.value, mib / MIB_PER_GIB) ? UNIT_GIB : UNIT_AUTOMATIC;
}

static enum memory_unit unit_by_size(const struct accounting *work)
{
    if (work->card_size.known)
        return work->card_size.value >= LEAST_CARD_MIB ? UNIT_MIB : UNIT_GIB;
    if (work->capacity.known && work->capacity.value < LEAST_CARD_MIB)
        return UNIT_GIB;
    return work->capacity.value >= MOST_NODE_GIB ? UNIT_MIB : UNIT_AUTOMATIC;
}

/* ACK knows only GiB. */
static enum memory_unit unit_by_scheduler(const struct gpu_node *node)
{
    for (size_t i = 0; i < node->pods.len; i++)
        if (pairs_find(node->pods.items[i]->meta.annotations, STR(MEMORY_ANNOTATION)))
            return UNIT_GIB;
    return UNIT_AUTOMATIC;
}

static struct amount find_mib_per_unit(const struct accounting *work)
{
    enum memory_unit best_first[] = {
        work->handle->options->gpushare_unit,
        unit_by_plugin_flag(work),
        unit_by_label(work),
        unit_by_size(work),
        unit_by_scheduler(work->node),
    };
    for (size_t i = 0; i < COUNT_OF(best_first); i++)
        if (best_first[i] != UNIT_AUTOMATIC)
            return amount_of(best_first[i] == UNIT_GIB ? MIB_PER_GIB : 1);
    return AMOUNT_UNKNOWN;
}

static struct amount in_mib(const struct accounting *work, struct amount units)
{
    return mib_of_units(units, work->mib_per_unit);
}

static struct amount card_size_by_pods(const struct gpu_node *node)
{
    struct amount size = AMOUNT_UNKNOWN;
    for (size_t i = 0; i < node->pods.len && !size.known; i++)
        size = parse_positive(
            pairs_get(node->pods.items[i]->meta.annotations, STR(CARD_SIZE_ANNOTATION)));
    return size;
}

static struct amount count_cards(const struct accounting *work)
{
    const struct gpu_node *node = work->node;
    struct amount count = resource_amount(node->node->capacity, STR(COUNT));
    if (count.known && count.value == 0)
        count = amount_parse(node_label(node, ACK_COUNT_LABEL));
    return plausible_card_count(work->handle, node, COUNT, count);
}

/* Sizes come from capacity: allocatable shrinks when a card fails, and the others do not. */
static void read_capacity(struct accounting *work)
{
    struct gpu_node *node = work->node;
    const struct node *object = node->node;
    struct amount advertised = resource_amount(object->capacity, STR(MEMORY));
    struct amount offered = resource_amount(object->allocatable, STR(MEMORY));
    work->capacity = only_positive(ledger_bounded(advertised));
    node->gpu_count = count_cards(work);
    node->total.cores =
        only_positive(ledger_bounded(resource_amount(object->capacity, STR(CORES))));
    node->gpus_are_down = offered.known && offered.value <= 0;
    work->card_size = amount_div(work->capacity, node->gpu_count);
    work->card_cores = amount_div(node->total.cores, node->gpu_count);

    if (advertised.known && advertised.value <= 0)
        ledger_notice(work->handle->ledger, NOTICE_NO_CAPACITY, node, NULL,
                      "it has GPUs, and advertises no " MEMORY);
    else if (!work->capacity.known)
        ledger_notice(work->handle->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL,
                      "its " MEMORY " is malformed or out of range");
}

static struct accounting begin_node(const struct scheme_handle *handle, struct gpu_node *node)
{
    struct accounting work = {.handle = handle, .node = node};
    work.model = model_name(handle->arena, node_label(node, ACK_MODEL_LABEL));
    if (node->node)
        read_capacity(&work);
    work.card_size = amount_or(work.card_size, card_size_by_pods(node));
    work.mib_per_unit = find_mib_per_unit(&work);
    node->total.mib = in_mib(&work, work.capacity);
    node->counts_in_gib = work.mib_per_unit.value != 1;
    bool needs_unit = work.capacity.known || node_has_pod(handle, node, is_requested_by);
    node->tracked = (struct tracking){
        .memory = work.mib_per_unit.known || !needs_unit,
        .cores = node->total.cores.known,
        .per_card = true,
    };

    if (!node->tracked.memory)
        ledger_notice(handle->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL,
                      "nothing tells whether " MEMORY " counts GiB or MiB; use --gpushare-unit");
    else if (work.capacity.known && !node->total.mib.known)
        ledger_notice(handle->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL,
                      "its " MEMORY " is out of range");
    return work;
}

static struct gpu make_card(const struct accounting *work, int64_t index)
{
    return (struct gpu){
        .index = index,
        .model = work->model,
        .total = {.mib = in_mib(work, work->card_size), .cores = work->card_cores},
    };
}

static struct gpu *card_for(const struct accounting *work, const struct pod *pod, int64_t index)
{
    return card_named_by(work->handle, work->node, pod, make_card(work, index));
}

/* Of a repeated key only the last counts, as in Go. */
static bool is_overridden(const struct doc *member)
{
    for (const struct doc *later = member->next; later; later = later->next)
        if (str_equal(later->key, member->key))
            return true;
    return false;
}

static bool parse_grants(struct arena *arena, struct str text, grant_list *grants)
{
    /* Go takes neither 4.0 nor 4e0 for an integer, and no valid text has those characters. */
    if (text.len > GRANTS_MAX_BYTES || str_has_any_of(text, ".eE"))
        return false;
    const struct doc *containers = json_try_parse(arena, text);
    DOC_FOR_EACH (cards, containers) {
        struct grant grant;
        if (!str_to_int(cards->key, &grant.container) ||
            (cards->type != DOC_OBJECT && cards->type != DOC_NULL))
            return false;
        DOC_FOR_EACH (card, is_overridden(cards) ? NULL : cards) {
            struct amount amount = ledger_bounded(doc_int(card));
            if (!str_to_int(card->key, &grant.card) || !amount.known)
                return false;
            grant.amount = amount.value;
            if (!is_overridden(card))
                VEC_PUSH(arena, grants, grant);
        }
    }
    return doc_type(containers) == DOC_OBJECT;
}

static grant_list read_grants(const struct accounting *work, const struct pod *pod, const char *key)
{
    grant_list grants = {0};
    struct str text = pairs_get(pod->meta.annotations, str_from(key));
    if (text.len == 0 || parse_grants(work->handle->scratch, text, &grants))
        return grants;
    notice_ignored_annotation(work->handle, work->node, pod, key);
    return (grant_list){0};
}

static void charge_grant(const struct accounting *work, const struct pod *pod,
                         const struct grant *grant, struct measures held)
{
    struct share share = {.pod = pod, .held = held};
    if (grant->container >= 0 && (uint64_t)grant->container < pod->containers.len)
        share.containers = (str_list){&pod->containers.items[grant->container].name, 1};
    ledger_charge(work->handle->scratch, work->node, card_for(work, pod, grant->card), share);
}

/* The extender puts all of a pod's limits on one card. */
static void charge_limits(const struct accounting *work, const struct pod *pod, struct amount cores)
{
    const struct scheme_handle *handle = work->handle;
    struct share share = {
        .pod = pod,
        .held = {.mib = in_mib(work, pod_limit(pod, STR(MEMORY))), .cores = cores},
    };
    if (!share.held.mib.known && work->mib_per_unit.known)
        notice_uncounted_limit(handle, work->node, pod, MEMORY);
    add_containers_asking(handle->scratch, &share.containers, pod->containers, PATTERNS(MEMORY));

    const struct str *text = pairs_find(pod->meta.annotations, STR(INDEX_ANNOTATION));
    int64_t index = -1;
    if (text && !str_to_int(*text, &index))
        notice_ignored_annotation(work->handle, work->node, pod, INDEX_ANNOTATION);
    ledger_charge(handle->scratch, work->node, index == -1 ? NULL : card_for(work, pod, index),
                  share);
}

/* The cores to charge with a pod's memory: 0, or unknown if no annotation places its limit. */
static struct amount cores_beside(const struct accounting *work, const struct pod *pod,
                                  grant_list cores)
{
    if (!work->node->tracked.cores)
        return AMOUNT_UNKNOWN;
    struct amount limit = pod_limit(pod, STR(CORES));
    if (cores.len || (limit.known && limit.value == 0))
        return amount_of(0);
    ledger_notice(work->handle->ledger, NOTICE_SUSPICIOUS_REQUEST, work->node, pod,
                  "no annotation places its compute share, which was not counted");
    return AMOUNT_UNKNOWN;
}

static void charge_pod(const struct accounting *work, const struct pod *pod)
{
    grant_list memory = read_grants(work, pod, MEMORY_ANNOTATION), cores = {0};
    if (work->node->tracked.cores)
        cores = read_grants(work, pod, CORES_ANNOTATION);
    struct amount beside = cores_beside(work, pod, cores);

    if (memory.len == 0)
        charge_limits(work, pod, beside);
    FOR_EACH (const struct grant, grant, memory)
        charge_grant(work, pod, grant,
                     (struct measures){in_mib(work, amount_of(grant->amount)), .cores = beside});
    FOR_EACH (const struct grant, grant, cores)
        charge_grant(work, pod, grant,
                     (struct measures){amount_of(0), .cores = amount_of(grant->amount)});
}

/* The extender trims nothing, and reads what is no integer as 0. Its view decides where pods go. */
static void mark_listed_cards(const struct accounting *work)
{
    const struct scheme_handle *handle = work->handle;
    struct str name =
        str_format(handle->scratch, UNHEALTHY_PREFIX "%.*s", STR_ARG(work->node->name));
    const struct unstructured *map =
        snapshot_object(handle->snapshot, UNHEALTHY_LIST, STR(UNHEALTHY_NAMESPACE), name);
    const struct doc *listed =
        map ? doc_get(unstructured_body(handle->scratch, &map->meta), "data.gpus") : NULL;
    if (!listed)
        return;

    bool has_stray_item = false;
    str_list items = str_split(handle->scratch, doc_text(listed), ',');
    FOR_EACH (const struct str, item, items) {
        struct amount index = amount_parse(*item);
        struct gpu *gpu = ledger_find_gpu(work->node, index.value);
        has_stray_item |= !index.known;
        if (gpu)
            gpu->health = HEALTH_BAD;
    }
    if (has_stray_item)
        ledger_notice(handle->ledger, NOTICE_UNREADABLE_OBJECT, work->node, NULL,
                      "ConfigMap " UNHEALTHY_NAMESPACE "/%s lists an item that is not an integer, "
                      "which the scheduler takes for GPU 0",
                      name.ptr);
}

/* The plugin withdraws a failed card's units, and does not say whose they were. */
static void judge_health(const struct accounting *work)
{
    struct gpu_node *node = work->node;
    struct amount failed = AMOUNT_UNKNOWN;
    if (node->node) {
        struct amount offered = resource_amount(node->node->allocatable, STR(MEMORY));
        struct amount lost = amount_sub(work->capacity, ledger_bounded(offered));
        failed =
            amount_div(amount_mul(node->gpu_count, amount_max(lost, amount_of(0))), work->capacity);
    }
    FOR_EACH (struct gpu, gpu, node->gpus)
        if (failed.known && (failed.value == 0 || failed.value == node->gpu_count.value))
            gpu->health = failed.value ? HEALTH_BAD : HEALTH_GOOD;

    mark_listed_cards(work);
    int64_t known_bad = 0;
    FOR_EACH (const struct gpu, gpu, node->gpus)
        known_bad += gpu->health == HEALTH_BAD;
    node->unhealthy_count = amount_max(failed, amount_of(known_bad));
}

static void account(const struct scheme_handle *handle, struct gpu_node *node)
{
    struct accounting work = begin_node(handle, node);
    for (int64_t index = 0; index < node->gpu_count.value; index++)
        ledger_add_gpu(handle->scratch, node, make_card(&work, index));
    for (size_t i = 0; i < node->pods.len; i++)
        if (is_requested_by(handle, node->pods.items[i]))
            charge_pod(&work, node->pods.items[i]);
    ledger_set_share_unit(node, work.mib_per_unit.value);
    judge_health(&work);
}

/* Placement: the extender puts all of a pod's memory on the fullest card that has room. ACK's
 * scheduler adds compute shares, and a label that spreads a pod evenly over several cards. */

struct request {
    int64_t units, cores, cards; /* the first two over all cards */
};

static int64_t mib_per_unit(const struct gpu_node *node)
{
    return node->counts_in_gib ? MIB_PER_GIB : 1;
}

static bool is_ack(const struct gpu_node *node)
{
    return node->tracked.cores || node_label(node, ACK_MODE_LABEL).len;
}

/* kube-scheduler checks the node's totals before the extender is asked. */
static enum resource_role role_of(const struct scheme_handle *handle, struct str resource)
{
    (void)handle;
    return str_is(resource, MEMORY) || str_is(resource, CORES) ? RESOURCE_COUNTED : RESOURCE_OTHER;
}

/* What any of the cluster's gpushare nodes does. */
struct fleet_traits {
    bool counts_in_gib, counts_in_mib, has_ack;
};

static const struct fleet_traits *traits_of(const struct scheme_handle *handle)
{
    if (*handle->memo)
        return *handle->memo;
    struct fleet_traits *traits = *handle->memo = ARENA_NEW(handle->arena, struct fleet_traits);
    FOR_EACH (const struct gpu_node, node, handle->ledger->nodes) {
        if (node->scheme != handle->scheme->name || !node->total.mib.known)
            continue;
        traits->counts_in_gib |= node->counts_in_gib;
        traits->counts_in_mib |= !node->counts_in_gib;
        traits->has_ack |= is_ack(node);
    }
    return traits;
}

/* Empty unless all of the cluster's gpushare nodes count in one unit. */
static void describe(struct demand *demand, const struct request *request)
{
    const struct fleet_traits *traits = traits_of(demand->handle);
    int64_t unit = traits->counts_in_gib ? MIB_PER_GIB : 1,
            cards = traits->has_ack ? request->cards : 1;
    if (traits->counts_in_gib != traits->counts_in_mib && request->units <= LEDGER_MAX_AMOUNT)
        describe_share(demand, (struct wanted_share){amount_of(request->units * unit / cards),
                                                     .cores = request->cores / cards, cards});
}

static void read_demand(const struct scheme_handle *handle, struct demand *demand)
{
    const struct pod *pod = demand->pod;
    struct request *request = ARENA_NEW(handle->arena, struct request);
    struct str cards = pairs_get(pod->meta.labels, STR(COUNT));
    request->units = saturated(pod_limit(pod, STR(MEMORY)));
    request->cores = saturated(pod_limit(pod, STR(CORES)));
    request->cards = MAX(amount_parse(cards).value, 1);
    demand->own = request;
    demand->likeness = cards;
    describe(demand, request);
}

static candidate_list cards_with_room(struct trial *trial, struct measures need)
{
    int64_t sign = str_is(node_label(trial->node, ACK_POLICY_LABEL), "spread") ? 1 : -1;
    candidate_list candidates = {0};
    FOR_EACH (struct gpu, gpu, trial->node->gpus)
        if (card_is_healthy(trial, gpu) && card_has_room(trial, gpu, gpu->allocated, need))
            VEC_PUSH(trial->arena, &candidates,
                     (struct candidate){gpu, need, sign * gpu->allocated.mib.value});
    return candidates;
}

static enum outcome place(const struct demand *demand, struct trial *trial)
{
    const struct request *request = demand->own;
    const struct gpu_node *node = trial->node;
    if (!node->gpu_count.known || !node->total.mib.known)
        return doubt_node(trial, STR("the number or size of its GPUs is not known"));
    int64_t cards = is_ack(node) ? request->cards : 1;
    if (cards > node->gpu_count.value || request->units % cards) {
        TRIAL_REFUSE(trial, NULL, CARD_COUNT,
                     "it cannot split the request evenly over %" PRId64 " GPUs", cards);
        return OUTCOME_REFUSED;
    }

    struct measures need = {.mib = amount_of(request->units / cards * mib_per_unit(node))};
    if (node->tracked.cores && request->cores)
        need.cores = amount_of(request->cores / cards);
    if (is_ack(node))
        VEC_PUSH(trial->arena, &trial->not_checked, STR("ACK's limit of pods on one GPU"));
    return grant_best(trial, cards_with_room(trial, need), cards);
}

/* The extender has no scheduler name of its own, so only a bound pod shows that it was left out.
 * On a node with one card the plugin hands that card over all the same. */
static struct str missed_scheduler(const struct demand *demand, const struct gpu_node *node)
{
    const struct pod *pod = demand->pod;
    if (pod->node_name.len == 0 || node->gpu_count.value == 1 ||
        pairs_find(pod->meta.annotations, STR(INDEX_ANNOTATION)) ||
        pairs_find(pod->meta.annotations, STR(MEMORY_ANNOTATION)))
        return (struct str){0};
    return STR("missed the gpushare extender, so no GPU is chosen for it: leave nodeName out, and "
               "check that the scheduler is set up to call the extender");
}

static struct str wrong_unit(const struct demand *demand, const struct gpu_node *node)
{
    return unit_mistake(demand->handle->arena, node, STR(MEMORY),
                        pod_limit(demand->pod, STR(MEMORY)), mib_per_unit(node));
}

static struct draft draft(const struct scheme_handle *handle, const struct gpu_node *node,
                          const struct gpu_request *wanted)
{
    struct arena *arena = handle->arena;
    if (wanted->gpus > 1 && !is_ack(node))
        return (struct draft){.refusal = STR("gpushare gives a pod one GPU at most")};
    if (wanted->cores.value && !node->tracked.cores)
        return (struct draft){.refusal = STR("gpushare does not share out compute here")};

    struct draft draft = {0};
    int64_t mib = MAX(amount_or(wanted->mib, largest_card_mib(node)).value, 1);
    int64_t unit = mib_per_unit(node);
    /* Each card's part has to be whole. */
    if (wanted->gpus > 1)
        mib = (mib + unit - 1) / unit * unit * wanted->gpus;
    draft_memory(arena, &draft, STR(MEMORY), mib, unit);
    if (wanted->cores.value)
        draft_number(arena, &draft.limits, STR(CORES), wanted->cores.value * wanted->gpus);
    if (wanted->gpus > 1)
        draft_number(arena, &draft.labels, STR(COUNT), wanted->gpus);
    return draft;
}

static const struct rule rule = {
    .frees_terminating = true,
    .role_of = role_of,
    .read_demand = read_demand,
    .place = place,
    .missed_scheduler = missed_scheduler,
    .wrong_unit = wrong_unit,
    .draft = draft,
};

static const struct api_resource api_resources[] = {{
    .name = UNHEALTHY_LIST,
    .kind = "ConfigMap",
    .resource = "configmaps",
    .api_versions = PATTERNS("v1"),
    .namespace = UNHEALTHY_NAMESPACE,
    .object_name = UNHEALTHY_PREFIX "*",
    .kept_paths = PATTERNS("data/gpus"),
    .without = "gpushare cards that are listed as unhealthy do not show as such",
}};

const struct scheme scheme_gpushare = {
    .name = "gpushare",
    .needs.node.resources = PATTERNS(MEMORY),
    .needs.node_traces.resources = PATTERNS(COUNT, CORES),
    .needs.pod.resources = PATTERNS(MEMORY),
    .needs.annotations =
        PATTERNS(INDEX_ANNOTATION, CARD_SIZE_ANNOTATION, MEMORY_ANNOTATION, CORES_ANNOTATION),
    .needs.plugin_labels =
        PATTERNS("component=gpushare-device-plugin", "name=gpushare-device-plugin-ds"),
    .needs.plugin_flags = PATTERNS(UNIT_FLAG "="),
    .needs.api_resources = {api_resources, COUNT_OF(api_resources)},
    .bookings =
        PATTERNS(INDEX_ANNOTATION, CARD_SIZE_ANNOTATION, MEMORY_ANNOTATION, CORES_ANNOTATION),
    .is_requested_by = is_requested_by,
    .detect = detect,
    .account = account,
    .rule = &rule,
};
