/* Alibaba's gpushare, and its successor in ACK. A node advertises the memory of all its cards as
 * one resource, and the scheduler writes each pod's card into an annotation. */
#include "scheme/gpushare.h"

#include "codec/json.h"
#include "model/quantity.h"
#include "scheme/cards.h"
#include "scheme/figures.h"

#include <inttypes.h>

#define CARD_SIZE_ANNOTATION "ALIYUN_COM_GPU_MEM_DEV"
#define CORES_ANNOTATION "gpushare.alibabacloud.com/core-percentage"

#define MODEL_LABEL "aliyun.accelerator/nvidia_name"
#define COUNT_LABEL "aliyun.accelerator/nvidia_count"
#define CARD_MIB_LABEL "aliyun.accelerator/nvidia_mem"

#define UNHEALTHY_LIST "gpushare-unhealthy-cards"
#define UNHEALTHY_NAMESPACE "kube-system"
#define UNHEALTHY_PREFIX "unhealthy-gpu-"

/* No card is below 1 GiB or near 1 TiB, and no node has this many GiB. */
#define LEAST_CARD_MIB 1024
#define MOST_NODE_GIB 5000

/* Room for several hundred grants. It bounds the search for repeated keys. */
#define GRANTS_MAX_BYTES (8 * KIB)

/* One node's terms. Sizes are in its own unit, which nothing on the node records. */
struct terms {
    const struct books *books;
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

static bool is_requested_by(const struct books *books, const struct pod *pod)
{
    (void)books;
    struct amount limit = pod_limit(pod, STR(MEMORY));
    return limit.value > 0 || !limit.known;
}

static enum claim claim(const struct books *books, const struct gpu_node *node)
{
    if (!node->node)
        return node_has_pod(books, node, is_requested_by) ? CLAIM_ACTIVE : CLAIM_NONE;
    struct amount memory = quantity_of(node->node->capacity, STR(MEMORY));
    if (memory.value > 0 || !memory.known)
        return CLAIM_ACTIVE;
    /* Nothing takes the count off a node when the plugin stops. */
    return quantity_of(node->node->capacity, STR(COUNT)).value > 0 ? CLAIM_LEFTOVER : CLAIM_NONE;
}

static enum memory_unit unit_by_plugin_flag(const struct gpu_node *node)
{
    enum memory_unit unit = UNIT_AUTOMATIC;
    for (size_t i = 0; i < node->pods.len; i++) {
        const struct pod *pod = node->pods.items[i];
        struct str flag = pod_flag(pod, "memory-unit");
        /* No flag settles nothing, since v0.1.0 had none and used MiB; nor does a variable. */
        if (!needs_name_plugin(&scheme_gpushare.needs, pod) || flag.len == 0 || flag.ptr[0] == '$')
            continue;
        if (unit == UNIT_AUTOMATIC || !pod_is_terminating(pod))
            unit = str_is(flag, "MiB") ? UNIT_MIB : UNIT_GIB;
    }
    return unit;
}

static bool is_near(int64_t size, int64_t expected)
{
    return size > 0 && size >= expected / 2 && size / 2 <= expected;
}

static enum memory_unit unit_by_label(const struct terms *terms)
{
    struct str label = node_label(terms->node, CARD_MIB_LABEL);
    int64_t mib;
    if (!str_strip_suffix(&label, STR("MiB")) || !str_to_int(label, &mib))
        return UNIT_AUTOMATIC;
    if (is_near(terms->card_size.value, mib))
        return UNIT_MIB;
    return is_near(terms->card_size.value, mib / MIB_PER_GIB) ? UNIT_GIB : UNIT_AUTOMATIC;
}

static enum memory_unit unit_by_size(const struct terms *terms)
{
    if (terms->card_size.known)
        return terms->card_size.value >= LEAST_CARD_MIB ? UNIT_MIB : UNIT_GIB;
    if (terms->capacity.known && terms->capacity.value < LEAST_CARD_MIB)
        return UNIT_GIB;
    return terms->capacity.value >= MOST_NODE_GIB ? UNIT_MIB : UNIT_AUTOMATIC;
}

/* ACK knows only GiB. */
static enum memory_unit unit_by_scheduler(const struct gpu_node *node)
{
    for (size_t i = 0; i < node->pods.len; i++)
        if (pairs_find(node->pods.items[i]->meta.annotations, STR(MEMORY_ANNOTATION)))
            return UNIT_GIB;
    return UNIT_AUTOMATIC;
}

static struct amount find_mib_per_unit(const struct terms *terms)
{
    enum memory_unit best_first[] = {
        terms->books->options->gpushare_unit,
        unit_by_plugin_flag(terms->node),
        unit_by_label(terms),
        unit_by_size(terms),
        unit_by_scheduler(terms->node),
    };
    for (size_t i = 0; i < COUNT_OF(best_first); i++)
        if (best_first[i] != UNIT_AUTOMATIC)
            return amount_of(best_first[i] == UNIT_GIB ? MIB_PER_GIB : 1);
    return AMOUNT_UNKNOWN;
}

static struct amount in_mib(const struct terms *terms, struct amount units)
{
    return mib_of_units(units, terms->mib_per_unit);
}

static struct amount card_size_by_pods(const struct gpu_node *node)
{
    struct amount size = AMOUNT_UNKNOWN;
    for (size_t i = 0; i < node->pods.len && !size.known; i++)
        size = parse_positive(
            pairs_get(node->pods.items[i]->meta.annotations, STR(CARD_SIZE_ANNOTATION)));
    return size;
}

static struct amount count_cards(const struct terms *terms)
{
    const struct gpu_node *node = terms->node;
    struct amount count = quantity_of(node->node->capacity, STR(COUNT));
    if (count.known && count.value == 0)
        count = amount_parse(node_label(node, COUNT_LABEL));
    if (count.value > 0 && count.value <= LEDGER_MAX_GPUS)
        return count;
    ledger_notice(terms->books->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL,
                  COUNT " is missing, or not from 1 to %d, so only cards that hold a pod are shown",
                  LEDGER_MAX_GPUS);
    return AMOUNT_UNKNOWN;
}

/* Sizes come from capacity: allocatable shrinks when a card fails, and the others do not. */
static void read_capacity(struct terms *terms)
{
    struct gpu_node *node = terms->node;
    const struct node *object = node->node;
    struct amount advertised = quantity_of(object->capacity, STR(MEMORY));
    struct amount offered = quantity_of(object->allocatable, STR(MEMORY));
    terms->capacity = only_positive(ledger_bounded(advertised));
    node->gpu_count = count_cards(terms);
    node->total.cores = only_positive(ledger_bounded(quantity_of(object->capacity, STR(CORES))));
    node->gpus_are_down = offered.known && offered.value <= 0;
    terms->card_size = amount_div(terms->capacity, node->gpu_count);
    terms->card_cores = amount_div(node->total.cores, node->gpu_count);

    if (advertised.known && advertised.value <= 0)
        ledger_notice(terms->books->ledger, NOTICE_NO_CAPACITY, node, NULL,
                      "it has GPUs, and advertises no " MEMORY);
    else if (!terms->capacity.known)
        ledger_notice(terms->books->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL,
                      "its " MEMORY " is malformed or out of range");
}

static struct terms read_terms(const struct books *books, struct gpu_node *node)
{
    struct terms terms = {.books = books, .node = node};
    terms.model = model_name(books->arena, node_label(node, MODEL_LABEL));
    if (node->node)
        read_capacity(&terms);
    terms.card_size = amount_or(terms.card_size, card_size_by_pods(node));
    terms.mib_per_unit = find_mib_per_unit(&terms);
    node->total.mib = in_mib(&terms, terms.capacity);
    node->counts_in_gib = terms.mib_per_unit.value != 1;
    bool needs_unit = terms.capacity.known || node_has_pod(books, node, is_requested_by);
    node->booked = (struct bookkeeping){
        .memory = terms.mib_per_unit.known || !needs_unit,
        .cores = node->total.cores.known,
        .per_card = true,
    };

    if (!node->booked.memory)
        ledger_notice(books->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL,
                      "nothing tells whether " MEMORY " counts GiB or MiB; use --gpushare-unit");
    else if (terms.capacity.known && !node->total.mib.known)
        ledger_notice(books->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL,
                      "its " MEMORY " is out of range");
    return terms;
}

static struct gpu make_card(const struct terms *terms, int64_t index)
{
    return (struct gpu){
        .index = index,
        .model = terms->model,
        .total = {.mib = in_mib(terms, terms->card_size), .cores = terms->card_cores},
    };
}

static struct gpu *card_for(const struct terms *terms, const struct pod *pod, int64_t index)
{
    return card_named_by(terms->books, terms->node, pod, make_card(terms, index));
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

static grant_list read_grants(const struct terms *terms, const struct pod *pod, const char *key)
{
    grant_list grants = {0};
    struct str text = pairs_get(pod->meta.annotations, str_from(key));
    if (text.len == 0 || parse_grants(terms->books->arena, text, &grants))
        return grants;
    notice_ignored_annotation(terms->books, terms->node, pod, key);
    return (grant_list){0};
}

static void charge_grant(const struct terms *terms, const struct pod *pod,
                         const struct grant *grant, struct measures held)
{
    struct share share = {.pod = pod, .held = held};
    if (grant->container >= 0 && (uint64_t)grant->container < pod->containers.len)
        share.containers = (str_list){&pod->containers.items[grant->container].name, 1};
    ledger_charge(terms->books->ledger, terms->node, card_for(terms, pod, grant->card), share);
}

/* The extender's way: all of the limits, on one card. */
static void charge_limits(const struct terms *terms, const struct pod *pod, struct amount cores)
{
    const struct books *books = terms->books;
    struct share share = {
        .pod = pod,
        .held = {.mib = in_mib(terms, pod_limit(pod, STR(MEMORY))), .cores = cores},
    };
    if (!share.held.mib.known && terms->mib_per_unit.known)
        ledger_notice(books->ledger, NOTICE_SUSPICIOUS_REQUEST, terms->node, pod,
                      "its " MEMORY " limit is malformed or out of range, and was not counted");
    FOR_EACH (const struct container, container, pod->containers)
        if (quantity_of(container->limits, STR(MEMORY)).value)
            VEC_PUSH(books->arena, &share.containers, container->name);

    const struct str *text = pairs_find(pod->meta.annotations, STR(INDEX_ANNOTATION));
    int64_t index = -1;
    if (text && !str_to_int(*text, &index))
        notice_ignored_annotation(terms->books, terms->node, pod, INDEX_ANNOTATION);
    ledger_charge(books->ledger, terms->node, index == -1 ? NULL : card_for(terms, pod, index),
                  share);
}

/* The compute that goes with a pod's memory: none, unless it has a share that nothing places. */
static struct amount cores_beside(const struct terms *terms, const struct pod *pod,
                                  grant_list cores)
{
    if (!terms->node->booked.cores)
        return AMOUNT_UNKNOWN;
    struct amount limit = pod_limit(pod, STR(CORES));
    if (cores.len || (limit.known && limit.value == 0))
        return amount_of(0);
    ledger_notice(terms->books->ledger, NOTICE_SUSPICIOUS_REQUEST, terms->node, pod,
                  "no annotation places its compute share, which was not counted");
    return AMOUNT_UNKNOWN;
}

static void charge_pod(const struct terms *terms, const struct pod *pod)
{
    grant_list memory = read_grants(terms, pod, MEMORY_ANNOTATION), cores = {0};
    if (terms->node->booked.cores)
        cores = read_grants(terms, pod, CORES_ANNOTATION);
    struct amount no_cores = cores_beside(terms, pod, cores);

    if (memory.len == 0)
        charge_limits(terms, pod, no_cores);
    FOR_EACH (const struct grant, grant, memory)
        charge_grant(terms, pod, grant,
                     (struct measures){in_mib(terms, amount_of(grant->amount)), .cores = no_cores});
    FOR_EACH (const struct grant, grant, cores)
        charge_grant(terms, pod, grant,
                     (struct measures){amount_of(0), .cores = amount_of(grant->amount)});
}

/* The extender trims nothing, and reads what is no integer as 0. Its view decides where pods go. */
static void mark_listed_cards(const struct terms *terms)
{
    const struct books *books = terms->books;
    struct str name = str_format(books->arena, UNHEALTHY_PREFIX "%.*s", STR_ARG(terms->node->name));
    const struct side_object *map =
        snapshot_side(books->snapshot, UNHEALTHY_LIST, STR(UNHEALTHY_NAMESPACE), name);
    const struct doc *listed =
        map ? doc_get(json_try_parse(books->arena, map->body), "data.gpus") : NULL;
    if (!listed)
        return;

    bool has_stray_item = false;
    str_list items = str_split(books->arena, doc_text(listed), ',');
    FOR_EACH (const struct str, item, items) {
        struct amount index = amount_parse(*item);
        struct gpu *gpu = ledger_find_gpu(terms->node, index.value);
        has_stray_item |= !index.known;
        if (gpu)
            gpu->health = HEALTH_BAD;
    }
    if (has_stray_item)
        ledger_notice(books->ledger, NOTICE_UNREADABLE_OBJECT, terms->node, NULL,
                      "ConfigMap " UNHEALTHY_NAMESPACE "/%s lists an item that is not an integer, "
                      "which the scheduler takes for GPU 0",
                      name.ptr);
}

/* The plugin withdraws a failed card's units, and does not say whose they were. */
static void judge_health(const struct terms *terms)
{
    struct gpu_node *node = terms->node;
    struct amount failed = AMOUNT_UNKNOWN;
    if (node->node) {
        struct amount offered = quantity_of(node->node->allocatable, STR(MEMORY));
        struct amount lost = amount_sub(terms->capacity, ledger_bounded(offered));
        failed = amount_div(amount_mul(node->gpu_count, amount_max(lost, amount_of(0))),
                            terms->capacity);
    }
    FOR_EACH (struct gpu, gpu, node->gpus)
        if (failed.known && (failed.value == 0 || failed.value == node->gpu_count.value))
            gpu->health = failed.value ? HEALTH_BAD : HEALTH_GOOD;

    mark_listed_cards(terms);
    int64_t known_bad = 0;
    FOR_EACH (const struct gpu, gpu, node->gpus)
        known_bad += gpu->health == HEALTH_BAD;
    node->unhealthy_count = amount_max(failed, amount_of(known_bad));
}

static void account(const struct books *books, struct gpu_node *node)
{
    struct terms terms = read_terms(books, node);
    for (int64_t index = 0; index < node->gpu_count.value; index++)
        ledger_add_gpu(books->ledger, node, make_card(&terms, index));
    for (size_t i = 0; i < node->pods.len; i++)
        if (is_requested_by(books, node->pods.items[i]))
            charge_pod(&terms, node->pods.items[i]);
    judge_health(&terms);
}

static const struct side_list sides[] = {{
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
    .needs.node_traces.resources = PATTERNS(COUNT),
    .needs.pod.resources = PATTERNS(MEMORY),
    .needs.annotations =
        PATTERNS(INDEX_ANNOTATION, CARD_SIZE_ANNOTATION, MEMORY_ANNOTATION, CORES_ANNOTATION),
    .needs.plugin_labels =
        PATTERNS("component=gpushare-device-plugin", "name=gpushare-device-plugin-ds"),
    .needs.plugin_flags = PATTERNS("memory-unit="),
    .needs.sides = {sides, COUNT_OF(sides)},
    .is_requested_by = is_requested_by,
    .claim = claim,
    .account = account,
    .rule = &gpushare_rule,
};
