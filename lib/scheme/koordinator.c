/* Koordinator. A Device object lists each node's cards, and the scheduler writes each pod's cards
 * and amounts into an annotation. */
#include "codec/json.h"
#include "scheme/cards.h"
#include "scheme/figures.h"
#include "scheme/koordinator_request.h"
#include "scheme/scheme.h"
#include "scheme/slot_resources.h"

#define MODEL_LABEL "node.koordinator.sh/gpu-model"
#define DEVICE_LIST "koordinator-devices"

/* One entry of the annotation. */
struct grant {
    int64_t minor;
    struct koordinator_amounts amounts;
};

struct allocation {
    bool is_unreadable;
    VEC(struct grant) grants;
};

/* One node's terms. */
struct terms {
    const struct books *books;
    struct gpu_node *node;
    bool has_inventory;
    struct amount common_bytes;           /* a card's size, if all have the same */
    struct amount bytes[LEDGER_MAX_GPUS]; /* by minor: a ratio is of bytes, not of whole MiB */
};

static struct amount read_minor(const struct doc *entry)
{
    struct amount minor = doc_int(doc_get(entry, "minor"));
    return minor.value >= 0 && minor.value < LEDGER_MAX_GPUS ? minor : AMOUNT_UNKNOWN;
}

static struct allocation read_allocation(struct arena *arena, const struct pod *pod)
{
    const struct allocation unreadable = {.is_unreadable = true};
    struct allocation allocation = {0};
    struct str text = pairs_get(pod->meta.annotations, STR(KOORDINATOR_ALLOCATION));
    if (text.len == 0)
        return allocation;

    const struct doc *by_type = json_try_parse(arena, text), *entries = doc_get(by_type, "gpu");
    if (doc_type(by_type) != DOC_OBJECT || (entries && entries->type != DOC_ARRAY))
        return unreadable;
    DOC_FOR_EACH (entry, entries) {
        struct amount minor = read_minor(entry);
        const struct doc *resources = doc_get(entry, "resources");
        struct koordinator_amounts amounts = koordinator_amounts_in(arena, resources);
        if (!minor.known || doc_type(resources) != DOC_OBJECT || !amounts.cores.known ||
            !amounts.ratio.known || !amounts.bytes.known ||
            allocation.grants.len == LEDGER_MAX_GPUS)
            return unreadable;
        VEC_PUSH(arena, &allocation.grants, (struct grant){minor.value, amounts});
    }
    return allocation;
}

static bool is_requested_by(const struct books *books, const struct pod *pod)
{
    return koordinator_is_named_by(pod) ||
           (str_is(pod->scheduler_name, KOORDINATOR_SCHEDULER) &&
            pod_asks_for_slots(pod, PATTERNS(NVIDIA_GPU))) ||
           read_allocation(books->arena, pod).grants.len;
}

/* The entries of the node's Device object, or NULL. */
static const struct doc *devices_of(const struct books *books, const struct gpu_node *node)
{
    const struct side_object *object =
        snapshot_side(books->snapshot, DEVICE_LIST, STR(""), node->name);
    return object ? doc_get(json_try_parse(books->arena, object->body), "spec.devices") : NULL;
}

static bool is_gpu(const struct doc *device)
{
    return str_is(doc_text(doc_get(device, "type")), "gpu");
}

static bool lists_gpus(const struct doc *devices)
{
    DOC_FOR_EACH (device, devices)
        if (is_gpu(device))
            return true;
    return false;
}

static enum claim claim(const struct books *books, const struct gpu_node *node)
{
    if (!node->node)
        return node_has_pod(books, node, is_requested_by) ? CLAIM_ACTIVE : CLAIM_NONE;
    if (marks_node(&scheme_koordinator.needs.node, node->node))
        return CLAIM_ACTIVE;
    /* The node's resources drop to zero when its last card fails. */
    return node_label(node, MODEL_LABEL).len ? CLAIM_LEFTOVER : CLAIM_NONE;
}

static struct gpu *add_card(struct terms *terms, int64_t minor, struct amount bytes)
{
    struct gpu gpu = {
        .index = minor,
        .model = terms->node->model,
        .total = {.mib = mib_of_bytes(bytes), .cores = amount_of(KOORDINATOR_PER_GPU)},
    };
    terms->bytes[minor] = bytes;
    return ledger_add_gpu(terms->books->ledger, terms->node, gpu);
}

static void add_listed_cards(struct terms *terms, const struct doc *devices)
{
    struct gpu_node *node = terms->node;
    bool has_stray_entry = false;
    DOC_FOR_EACH (device, devices) {
        if (!is_gpu(device))
            continue;
        struct amount minor = read_minor(device);
        if (!minor.known || ledger_find_gpu(node, minor.value)) {
            has_stray_entry = true;
            continue;
        }
        struct koordinator_amounts total =
            koordinator_amounts_in(terms->books->arena, doc_get(device, "resources"));
        if (node->gpus.len == 0)
            terms->common_bytes = only_positive(total.bytes);
        else if (terms->common_bytes.value != total.bytes.value)
            terms->common_bytes = AMOUNT_UNKNOWN;

        struct gpu *gpu = add_card(terms, minor.value, only_positive(total.bytes));
        gpu->uuid = doc_text(doc_get(device, "id"));
        gpu->health = doc_is_true(doc_get(device, "health")) ? HEALTH_GOOD : HEALTH_BAD;
        gpu->total.cores = amount_or(ledger_bounded(only_positive(total.cores)), gpu->total.cores);
    }
    if (has_stray_entry)
        ledger_notice(terms->books->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL,
                      "its Device object lists a GPU whose minor is missing, repeated or out of "
                      "range, so it has more GPUs than are shown");
    else
        ledger_sum_gpus(node);
}

static bool pods_name_minor_from(const struct terms *terms, int64_t least)
{
    for (size_t i = 0; i < terms->node->pods.len; i++) {
        struct allocation allocation =
            read_allocation(terms->books->arena, terms->node->pods.items[i]);
        FOR_EACH (const struct grant, grant, allocation.grants)
            if (grant->minor >= least)
                return true;
    }
    return false;
}

/* The node's resources are sums over its healthy cards, which are taken to be alike. */
static void add_advertised_cards(struct terms *terms)
{
    struct gpu_node *node = terms->node;
    struct koordinator_amounts total = koordinator_amounts_of(node->node->capacity);
    struct amount percent = amount_or(only_positive(total.ratio), only_positive(total.cores));
    struct amount count = only_positive(amount_div(percent, amount_of(KOORDINATOR_PER_GPU)));
    terms->common_bytes = amount_div(only_positive(total.bytes), count);

    if (!count.known || count.value > LEDGER_MAX_GPUS || pods_name_minor_from(terms, count.value)) {
        ledger_notice(terms->books->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL,
                      "without its Device object, only cards that hold a pod are shown");
        return;
    }
    for (int64_t minor = 0; minor < count.value; minor++)
        add_card(terms, minor, terms->common_bytes);
    ledger_sum_gpus(node);
    node->unhealthy_count = AMOUNT_UNKNOWN;
}

/* NULL, with a notice, for a card that the node lacks. */
static struct gpu *card_for(struct terms *terms, const struct pod *pod, int64_t minor)
{
    if (!terms->has_inventory && !ledger_find_gpu(terms->node, minor))
        return add_card(terms, minor, terms->common_bytes);
    return card_of_index(terms->books, terms->node, pod, minor);
}

static struct measures measures_of(struct koordinator_amounts amounts, struct amount card_bytes,
                                   struct amount gpu_count)
{
    struct amount mib = mib_of_bytes(koordinator_bytes(amounts, card_bytes));
    return (struct measures){
        .mib = ledger_bounded(amount_mul(mib, gpu_count)),
        .cores = ledger_bounded(amount_mul(amounts.cores, gpu_count)),
    };
}

static void charge_request(const struct terms *terms, struct share share)
{
    struct ledger *ledger = terms->books->ledger;
    struct koordinator_request request = koordinator_request_of(share.pod);
    if (!request.gpu_count.known)
        ledger_notice(ledger, NOTICE_SUSPICIOUS_REQUEST, terms->node, share.pod,
                      "its request is malformed, or above 100 and no multiple of it, and was not "
                      "counted");
    else if (request.gpu_count.value == 0)
        return;
    share.held = measures_of(request.per_gpu, terms->common_bytes, request.gpu_count);
    ledger_charge(ledger, terms->node, NULL, share);
}

static void charge_pod(struct terms *terms, const struct pod *pod)
{
    const struct books *books = terms->books;
    struct allocation allocation = read_allocation(books->arena, pod);
    struct share share = {.pod = pod, .containers = koordinator_containers(books->arena, pod)};
    if (allocation.is_unreadable) {
        terms->node->may_hold_more = true;
        notice_ignored_annotation(books, terms->node, pod, KOORDINATOR_ALLOCATION);
    }
    if (allocation.grants.len == 0)
        charge_request(terms, share);
    FOR_EACH (const struct grant, grant, allocation.grants) {
        struct gpu *gpu = card_for(terms, pod, grant->minor);
        share.held = measures_of(grant->amounts, terms->bytes[grant->minor], amount_of(1));
        ledger_charge(books->ledger, terms->node, gpu, share);
    }
}

static void account(const struct books *books, struct gpu_node *node)
{
    const struct doc *devices = devices_of(books, node);
    struct terms terms = {.books = books, .node = node, .has_inventory = lists_gpus(devices)};
    node->booked = (struct bookkeeping){.memory = true, .cores = true, .per_card = true};
    node->model = model_name(books->arena, node_label(node, MODEL_LABEL));
    node->gpus_are_down = node->node && !marks_node(&scheme_koordinator.needs.node, node->node);
    if (node->gpus_are_down)
        ledger_notice(books->ledger, NOTICE_NO_CAPACITY, node, NULL,
                      "it has GPUs, and advertises none of Koordinator's resources");

    if (terms.has_inventory)
        add_listed_cards(&terms, devices);
    else if (node->node && !node->gpus_are_down)
        add_advertised_cards(&terms);
    for (size_t i = 0; i < node->pods.len; i++)
        charge_pod(&terms, node->pods.items[i]);
}

static const struct side_list sides[] = {{
    .name = DEVICE_LIST,
    .kind = "Device",
    .resource = "devices",
    .api_versions = PATTERNS("scheduling.koordinator.sh/v1alpha1"),
    .object_name = "*",
    .kept_paths = PATTERNS("spec/devices/type", "spec/devices/id", "spec/devices/minor",
                           "spec/devices/health", "spec/devices/resources"),
    .is_essential = true,
    .without = "the cards of Koordinator nodes are known only from their sums",
}};

/* Whole GPUs do not mark a pod here, or every cluster that has some would be asked for Devices. */
const struct scheme scheme_koordinator = {
    .name = "koordinator",
    .needs.node.resources = koordinator_resources,
    .needs.node_traces.labels = PATTERNS(MODEL_LABEL),
    .needs.pod.resources = koordinator_resources,
    .needs.pod.annotations = PATTERNS(KOORDINATOR_ALLOCATION),
    .needs.sides = {sides, COUNT_OF(sides)},
    .is_requested_by = is_requested_by,
    .claim = claim,
    .account = account,
    .rule = &koordinator_rule,
};
