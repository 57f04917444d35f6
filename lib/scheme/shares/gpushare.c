#include "scheme/shares/gpushare.h"

#include "codec/json.h"
#include "scheme/cards.h"
#include "scheme/gpu_labels.h"
#include "scheme/notices.h"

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
    struct amount limit = pod_limit(pod, STR(GPUSHARE_MEMORY));
    return limit.value > 0 || !limit.known;
}

static enum presence detect(const struct scheme_handle *handle, const struct gpu_node *node)
{
    if (!node->node)
        return node_has_pod(handle, node, is_requested_by) ? PRESENCE_ACTIVE : PRESENCE_NONE;
    struct amount memory = resource_amount(node->node->capacity, STR(GPUSHARE_MEMORY));
    if (memory.value > 0 || !memory.known)
        return PRESENCE_ACTIVE;
    /* Nothing takes the count off a node when the plugin stops. */
    return resource_amount(node->node->capacity, STR(GPUSHARE_COUNT)).value > 0 ? PRESENCE_LEFTOVER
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
        if (pairs_find(node->pods.items[i]->meta.annotations, STR(ACK_MEMORY_GRANTS)))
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
            pairs_get(node->pods.items[i]->meta.annotations, STR(GPUSHARE_CARD_SIZE)));
    return size;
}

static struct amount count_cards(const struct accounting *work)
{
    const struct gpu_node *node = work->node;
    struct amount count = resource_amount(node->node->capacity, STR(GPUSHARE_COUNT));
    if (count.known && count.value == 0)
        count = amount_parse(node_label(node, ACK_COUNT_LABEL));
    return plausible_card_count(work->handle, node, GPUSHARE_COUNT, count);
}

/* Sizes come from capacity: allocatable shrinks when a card fails, and the others do not. */
static void read_capacity(struct accounting *work)
{
    struct gpu_node *node = work->node;
    const struct node *object = node->node;
    struct amount advertised = resource_amount(object->capacity, STR(GPUSHARE_MEMORY));
    struct amount offered = resource_amount(object->allocatable, STR(GPUSHARE_MEMORY));
    work->capacity = only_positive(ledger_bounded(advertised));
    node->gpu_count = count_cards(work);
    node->total.cores =
        only_positive(ledger_bounded(resource_amount(object->capacity, STR(GPUSHARE_CORES))));
    node->gpus_are_down = offered.known && offered.value <= 0;
    work->card_size = amount_div(work->capacity, node->gpu_count);
    work->card_cores = amount_div(node->total.cores, node->gpu_count);

    if (advertised.known && advertised.value <= 0)
        ledger_notice(work->handle->ledger, NOTICE_NO_CAPACITY, node, NULL,
                      "it has GPUs, and advertises no " GPUSHARE_MEMORY);
    else if (!work->capacity.known)
        ledger_notice(work->handle->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL,
                      "its " GPUSHARE_MEMORY " is malformed or out of range");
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
                      "nothing tells whether " GPUSHARE_MEMORY
                      " counts GiB or MiB; use --gpushare-unit");
    else if (work.capacity.known && !node->total.mib.known)
        ledger_notice(handle->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL,
                      "its " GPUSHARE_MEMORY " is out of range");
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
        .held = {.mib = in_mib(work, pod_limit(pod, STR(GPUSHARE_MEMORY))), .cores = cores},
    };
    if (!share.held.mib.known && work->mib_per_unit.known)
        notice_uncounted_limit(handle, work->node, pod, GPUSHARE_MEMORY);
    add_containers_asking(handle->scratch, &share.containers, pod->containers,
                          PATTERNS(GPUSHARE_MEMORY));

    const struct str *text = pairs_find(pod->meta.annotations, STR(GPUSHARE_INDEX));
    int64_t index = -1;
    if (text && !str_to_int(*text, &index))
        notice_ignored_annotation(work->handle, work->node, pod, GPUSHARE_INDEX);
    ledger_charge(handle->scratch, work->node, index == -1 ? NULL : card_for(work, pod, index),
                  share);
}

/* The cores to charge with a pod's memory: 0, or unknown if no annotation places its limit. */
static struct amount cores_beside(const struct accounting *work, const struct pod *pod,
                                  grant_list cores)
{
    if (!work->node->tracked.cores)
        return AMOUNT_UNKNOWN;
    struct amount limit = pod_limit(pod, STR(GPUSHARE_CORES));
    if (cores.len || (limit.known && limit.value == 0))
        return amount_of(0);
    ledger_notice(work->handle->ledger, NOTICE_SUSPICIOUS_REQUEST, work->node, pod,
                  "no annotation places its compute share, which was not counted");
    return AMOUNT_UNKNOWN;
}

static void charge_pod(const struct accounting *work, const struct pod *pod)
{
    grant_list memory = read_grants(work, pod, ACK_MEMORY_GRANTS), cores = {0};
    if (work->node->tracked.cores)
        cores = read_grants(work, pod, ACK_CORE_GRANTS);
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
        struct amount offered = resource_amount(node->node->allocatable, STR(GPUSHARE_MEMORY));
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
    .needs.node.resources = PATTERNS(GPUSHARE_MEMORY),
    .needs.node_traces.resources = PATTERNS(GPUSHARE_COUNT, GPUSHARE_CORES),
    .needs.pod.resources = PATTERNS(GPUSHARE_MEMORY),
    .needs.annotations =
        PATTERNS(GPUSHARE_INDEX, GPUSHARE_CARD_SIZE, ACK_MEMORY_GRANTS, ACK_CORE_GRANTS),
    .needs.plugin_labels =
        PATTERNS("component=gpushare-device-plugin", "name=gpushare-device-plugin-ds"),
    .needs.plugin_flags = PATTERNS(UNIT_FLAG "="),
    .needs.api_resources = {api_resources, COUNT_OF(api_resources)},
    .bookings = PATTERNS(GPUSHARE_INDEX, GPUSHARE_CARD_SIZE, ACK_MEMORY_GRANTS, ACK_CORE_GRANTS),
    .is_requested_by = is_requested_by,
    .detect = detect,
    .account = account,
    .rule = &gpushare_rule,
};
