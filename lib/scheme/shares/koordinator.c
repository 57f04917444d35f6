/* Koordinator. A Device object lists each node's cards, and the scheduler writes each pod's cards
 * and amounts into an annotation. */
#include "codec/json.h"
#include "scheme/cards.h"
#include "scheme/notices.h"
#include "scheme/rule_parts.h"
#include "scheme/slots/resources.h"

#include <inttypes.h>

#define SCHEDULER "koord-scheduler"
#define MODEL_LABEL "node.koordinator.sh/gpu-model"
#define ALLOCATION_ANNOTATION "scheduling.koordinator.sh/device-allocated"
#define DEVICE_LIST "koordinator-devices"

#define PREFIX "koordinator.sh/"
#define OLD_PREFIX "kubernetes.io/"
#define RESOURCES                                                                                  \
    PREFIX "gpu", PREFIX "gpu-*", PREFIX "gpu.shared", OLD_PREFIX "gpu", OLD_PREFIX "gpu-*"

/* The two arguments that name a resource: today's name, and the deprecated one. */
#define NAMES(resource) STR(PREFIX resource), STR(OLD_PREFIX resource)

/* Cores and ratios count percent. */
#define PER_GPU 100

/* What is not stated is 0, and what is malformed or negative is unknown. */
struct gpu_amounts {
    struct amount cores, ratio; /* percent of one card's compute, and of its memory */
    struct amount bytes;
};

struct request {
    struct amount gpu_count; /* 0 if the pod asks for none; unknown if the scheduler would refuse */
    struct gpu_amounts per_gpu;
};

/* One entry of the annotation. */
struct grant {
    int64_t minor;
    struct gpu_amounts amounts;
};

struct allocation {
    bool is_unreadable;
    VEC(struct grant) grants;
};

/* The work on one node. */
struct accounting {
    const struct scheme_handle *handle;
    struct gpu_node *node;
    bool has_inventory;
    struct amount common_bytes;           /* a card's size, if all have the same */
    struct amount bytes[LEDGER_MAX_GPUS]; /* by minor: a ratio is of bytes, not of whole MiB */
};

static struct amount first_stated(struct amount current, struct amount deprecated)
{
    struct amount amount = current.known && current.value == 0 ? deprecated : current;
    return amount.value < 0 ? AMOUNT_UNKNOWN : amount;
}

static struct amount listed(pair_list resources, struct str name, struct str old_name)
{
    return first_stated(resource_amount(resources, name), resource_amount(resources, old_name));
}

static struct amount requested(const struct pod *pod, struct str name, struct str old_name)
{
    return first_stated(pod_request(pod, name), pod_request(pod, old_name));
}

static struct gpu_amounts amounts_of(pair_list resources)
{
    return (struct gpu_amounts){
        .cores = listed(resources, NAMES("gpu-core")),
        .ratio = listed(resources, NAMES("gpu-memory-ratio")),
        .bytes = listed(resources, NAMES("gpu-memory")),
    };
}

/* The same of a JSON object, whose values may be strings or numbers. */
static struct gpu_amounts amounts_in(struct arena *arena, const struct doc *resources)
{
    pair_list pairs = {0};
    DOC_FOR_EACH (member, resources)
        VEC_PUSH(arena, &pairs, (struct pair){member->key, doc_text(member)});
    return amounts_of(pairs);
}

static struct amount count_gpus(const struct pod *pod, struct gpu_amounts sum)
{
    struct amount shared = pod_request(pod, STR(PREFIX "gpu.shared"));
    if (!sum.cores.known || !sum.ratio.known || !sum.bytes.known)
        return AMOUNT_UNKNOWN;
    if (shared.value || !shared.known)
        return shared;
    if (sum.ratio.value <= PER_GPU)
        return amount_of(sum.cores.value || sum.ratio.value || sum.bytes.value);
    return divide_evenly(sum.ratio, amount_of(PER_GPU));
}

/* A whole NVIDIA GPU counts too, since the scheduler takes it from the same cards. */
static struct request request_of(const struct pod *pod)
{
    struct amount whole = amount_mul(pod_request(pod, STR(NVIDIA_GPU)), amount_of(PER_GPU));
    struct amount both = amount_add(whole, requested(pod, NAMES("gpu")));
    struct gpu_amounts sum = {
        .cores = amount_add(both, requested(pod, NAMES("gpu-core"))),
        .ratio = amount_add(both, requested(pod, NAMES("gpu-memory-ratio"))),
        .bytes = requested(pod, NAMES("gpu-memory")),
    };
    struct amount count = count_gpus(pod, sum);
    return (struct request){
        count,
        {amount_div(sum.cores, count), amount_div(sum.ratio, count), amount_div(sum.bytes, count)},
    };
}

/* The memory, which is derived from the ratio where it is not stated. */
static struct amount bytes_of(struct gpu_amounts amounts, struct amount card_bytes)
{
    if (amounts.bytes.value || !amounts.bytes.known ||
        (amounts.ratio.known && !amounts.ratio.value))
        return amounts.bytes;
    return amount_div(amount_mul(amounts.ratio, card_bytes), amount_of(PER_GPU));
}

static struct amount read_minor(const struct doc *entry)
{
    struct amount minor = doc_int(doc_get(entry, "minor"));
    return minor.value >= 0 && minor.value < LEDGER_MAX_GPUS ? minor : AMOUNT_UNKNOWN;
}

static struct allocation read_allocation(struct arena *arena, const struct pod *pod)
{
    const struct allocation unreadable = {.is_unreadable = true};
    struct allocation allocation = {0};
    struct str text = pairs_get(pod->meta.annotations, STR(ALLOCATION_ANNOTATION));
    if (text.len == 0)
        return allocation;

    const struct doc *by_type = json_try_parse(arena, text), *entries = doc_get(by_type, "gpu");
    if (doc_type(by_type) != DOC_OBJECT || (entries && entries->type != DOC_ARRAY))
        return unreadable;
    DOC_FOR_EACH (entry, entries) {
        struct amount minor = read_minor(entry);
        const struct doc *resources = doc_get(entry, "resources");
        struct gpu_amounts amounts = amounts_in(arena, resources);
        if (!minor.known || doc_type(resources) != DOC_OBJECT || !amounts.cores.known ||
            !amounts.ratio.known || !amounts.bytes.known ||
            allocation.grants.len == LEDGER_MAX_GPUS)
            return unreadable;
        VEC_PUSH(arena, &allocation.grants, (struct grant){minor.value, amounts});
    }
    return allocation;
}

static bool is_requested_by(const struct scheme_handle *handle, const struct pod *pod)
{
    return marks_pod(&(struct marks){.resources = PATTERNS(RESOURCES)}, pod) ||
           (str_is(pod->scheduler_name, SCHEDULER) &&
            pod_asks_for_slots(pod, PATTERNS(NVIDIA_GPU))) ||
           read_allocation(handle->arena, pod).grants.len;
}

/* The entries of the node's Device object, or NULL. */
static const struct doc *devices_of(const struct scheme_handle *handle, const struct gpu_node *node)
{
    const struct unstructured *object =
        snapshot_object(handle->snapshot, DEVICE_LIST, STR(""), node->name);
    return object ? doc_get(unstructured_body(handle->arena, &object->meta), "spec.devices") : NULL;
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

static enum presence detect(const struct scheme_handle *handle, const struct gpu_node *node)
{
    if (!node->node)
        return node_has_pod(handle, node, is_requested_by) ? PRESENCE_ACTIVE : PRESENCE_NONE;
    if (marks_node(&handle->needs->node, node->node))
        return PRESENCE_ACTIVE;
    /* The node's resources drop to zero when its last card fails. */
    return node_label(node, MODEL_LABEL).len ? PRESENCE_LEFTOVER : PRESENCE_NONE;
}

static struct gpu *add_card(struct accounting *work, int64_t minor, struct amount bytes)
{
    struct gpu gpu = {
        .index = minor,
        .model = work->node->model,
        .total = {.mib = mib_of_bytes(bytes), .cores = amount_of(PER_GPU)},
    };
    work->bytes[minor] = bytes;
    return ledger_add_gpu(work->handle->ledger, work->node, gpu);
}

static void add_listed_cards(struct accounting *work, const struct doc *devices)
{
    struct gpu_node *node = work->node;
    bool has_stray_entry = false;
    DOC_FOR_EACH (device, devices) {
        if (!is_gpu(device))
            continue;
        struct amount minor = read_minor(device);
        if (!minor.known || ledger_find_gpu(node, minor.value)) {
            has_stray_entry = true;
            continue;
        }
        struct gpu_amounts total = amounts_in(work->handle->arena, doc_get(device, "resources"));
        if (node->gpus.len == 0)
            work->common_bytes = only_positive(total.bytes);
        else if (work->common_bytes.value != total.bytes.value)
            work->common_bytes = AMOUNT_UNKNOWN;

        struct gpu *gpu = add_card(work, minor.value, only_positive(total.bytes));
        gpu->uuid = doc_text(doc_get(device, "id"));
        gpu->health = doc_is_true(doc_get(device, "health")) ? HEALTH_GOOD : HEALTH_BAD;
        gpu->total.cores = amount_or(ledger_bounded(only_positive(total.cores)), gpu->total.cores);
    }
    if (has_stray_entry)
        ledger_notice(work->handle->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL,
                      "its Device object lists a GPU whose minor is missing, repeated or out of "
                      "range, so it has more GPUs than are shown");
    else
        ledger_sum_gpus(node);
}

static bool pods_name_minor_from(const struct accounting *work, int64_t least)
{
    for (size_t i = 0; i < work->node->pods.len; i++) {
        struct allocation allocation =
            read_allocation(work->handle->arena, work->node->pods.items[i]);
        FOR_EACH (const struct grant, grant, allocation.grants)
            if (grant->minor >= least)
                return true;
    }
    return false;
}

/* The node's resources are sums over its healthy cards, which are taken to be alike. */
static void add_advertised_cards(struct accounting *work)
{
    struct gpu_node *node = work->node;
    struct gpu_amounts total = amounts_of(node->node->capacity);
    struct amount percent = amount_or(only_positive(total.ratio), only_positive(total.cores));
    struct amount count = only_positive(amount_div(percent, amount_of(PER_GPU)));
    work->common_bytes = amount_div(only_positive(total.bytes), count);

    if (!count.known || count.value > LEDGER_MAX_GPUS || pods_name_minor_from(work, count.value)) {
        ledger_notice(work->handle->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL,
                      "without its Device object, only cards that hold a pod are shown");
        return;
    }
    for (int64_t minor = 0; minor < count.value; minor++)
        add_card(work, minor, work->common_bytes);
    ledger_sum_gpus(node);
    node->unhealthy_count = AMOUNT_UNKNOWN;
}

/* NULL, with a notice, for a card that the node lacks. */
static struct gpu *card_for(struct accounting *work, const struct pod *pod, int64_t minor)
{
    if (!work->has_inventory && !ledger_find_gpu(work->node, minor))
        return add_card(work, minor, work->common_bytes);
    return card_of_index(work->handle, work->node, pod, minor);
}

static struct measures measures_of(struct gpu_amounts amounts, struct amount card_bytes,
                                   struct amount gpu_count)
{
    struct amount mib = mib_of_bytes(bytes_of(amounts, card_bytes));
    return (struct measures){
        .mib = ledger_bounded(amount_mul(mib, gpu_count)),
        .cores = ledger_bounded(amount_mul(amounts.cores, gpu_count)),
    };
}

static void charge_request(const struct accounting *work, struct share share)
{
    struct ledger *ledger = work->handle->ledger;
    struct request request = request_of(share.pod);
    if (!request.gpu_count.known)
        ledger_notice(ledger, NOTICE_SUSPICIOUS_REQUEST, work->node, share.pod,
                      "its request is malformed, or above 100 and no multiple of it, and was not "
                      "counted");
    else if (request.gpu_count.value == 0)
        return;
    share.held = measures_of(request.per_gpu, work->common_bytes, request.gpu_count);
    ledger_charge(ledger, work->node, NULL, share);
}

static void charge_pod(struct accounting *work, const struct pod *pod)
{
    const struct scheme_handle *handle = work->handle;
    struct allocation allocation = read_allocation(handle->arena, pod);
    struct share share = {
        .pod = pod,
        .containers = containers_asking(handle->arena, pod, PATTERNS(RESOURCES, NVIDIA_GPU)),
    };
    if (allocation.is_unreadable) {
        work->node->may_hold_more = true;
        notice_ignored_annotation(handle, work->node, pod, ALLOCATION_ANNOTATION);
    }
    if (allocation.grants.len == 0)
        charge_request(work, share);
    FOR_EACH (const struct grant, grant, allocation.grants) {
        struct gpu *gpu = card_for(work, pod, grant->minor);
        share.held = measures_of(grant->amounts, work->bytes[grant->minor], amount_of(1));
        ledger_charge(handle->ledger, work->node, gpu, share);
    }
}

static void account(const struct scheme_handle *handle, struct gpu_node *node)
{
    const struct doc *devices = devices_of(handle, node);
    struct accounting work = {.handle = handle, .node = node, .has_inventory = lists_gpus(devices)};
    node->tracked = (struct tracking){.memory = true, .cores = true, .per_card = true};
    node->model = model_name(handle->arena, node_label(node, MODEL_LABEL));
    node->gpus_are_down = node->node && !marks_node(&handle->needs->node, node->node);
    if (node->gpus_are_down)
        ledger_notice(handle->ledger, NOTICE_NO_CAPACITY, node, NULL,
                      "it has GPUs, and advertises none of Koordinator's resources");

    if (work.has_inventory)
        add_listed_cards(&work, devices);
    else if (node->node && !node->gpus_are_down)
        add_advertised_cards(&work);
    for (size_t i = 0; i < node->pods.len; i++)
        charge_pod(&work, node->pods.items[i]);
}

/* Placement: equal amounts on distinct cards, the emptiest first. */

/* The scheduler renames the deprecated resources before it counts them. */
static enum resource_role role_of(const struct scheme_handle *handle, struct str resource)
{
    (void)handle;
    if (str_is(resource, NVIDIA_GPU))
        return RESOURCE_COUNTED;
    if (!str_matches_any(resource, PATTERNS(RESOURCES)))
        return RESOURCE_OTHER;
    return str_starts_with(resource, STR(PREFIX)) ? RESOURCE_COUNTED : RESOURCE_RULED;
}

static struct amount whole_mib(struct amount bytes)
{
    return mib_of_bytes(amount_add(bytes, amount_of(MIB - 1)));
}

static void describe(struct demand *demand, const struct request *request)
{
    struct gpu_amounts each = request->per_gpu;
    describe_share(demand, (struct wanted_share){
                               each.bytes.value ? whole_mib(each.bytes) : AMOUNT_UNKNOWN,
                               each.ratio.value, each.cores.value, request->gpu_count.value});
}

static void read_demand(const struct scheme_handle *handle, struct demand *demand)
{
    struct request *request = ARENA_NEW(handle->arena, struct request);
    *request = request_of(demand->pod);
    demand->own = request;
    if (request->gpu_count.value > 0 && whole_mib(request->per_gpu.bytes).known)
        describe(demand, request);
    VEC_PUSH(handle->arena, &demand->not_checked,
             STR("Koordinator's reservations, elastic quotas, gangs and device topology"));
}

/* A ratio is rounded down as the ledger has it, so that 100 of them fill a card. */
static struct measures need_on(struct gpu_amounts each, const struct gpu *gpu)
{
    struct amount card_bytes = amount_mul(gpu->total.mib, amount_of(MIB));
    struct amount mib =
        each.bytes.value ? whole_mib(each.bytes) : mib_of_bytes(bytes_of(each, card_bytes));
    return (struct measures){amount_of(saturated(mib)), .cores = amount_of(saturated(each.cores))};
}

static enum outcome place(const struct demand *demand, struct trial *trial)
{
    const struct request *request = demand->own;
    if (!request->gpu_count.known)
        return refuse_node(trial, CARD_KIND, STR("Koordinator refuses such a request"));
    enum outcome outcome = node_has_cards(trial, request->gpu_count.value);
    if (outcome != OUTCOME_FITS)
        return outcome;

    bool is_in_doubt = false;
    candidate_list candidates = {0};
    FOR_EACH (struct gpu, gpu, trial->node->gpus) {
        struct measures need = need_on(request->per_gpu, gpu);
        int64_t load = amount_percent(gpu->allocated.mib, gpu->total.mib).value;
        if (!card_is_healthy(trial, gpu))
            continue;
        if (!gpu->total.mib.known) {
            TRIAL_REFUSE(trial, gpu, CARD_UNREAD, "of unknown size");
            is_in_doubt = true;
        } else if (card_has_room(trial, gpu, gpu->allocated, need)) {
            VEC_PUSH(trial->arena, &candidates, (struct candidate){gpu, need, load});
        }
    }
    outcome = grant_best(trial, candidates, request->gpu_count.value);
    return outcome == OUTCOME_REFUSED && is_in_doubt ? OUTCOME_UNKNOWN : outcome;
}

static struct str missed_scheduler(const struct demand *demand, const struct gpu_node *node)
{
    return missed_named_scheduler(
        demand->handle->arena, demand->pod, node, SCHEDULER,
        pairs_find(demand->pod->meta.annotations, STR(ALLOCATION_ANNOTATION)));
}

static struct str wrong_unit(const struct demand *demand, const struct gpu_node *node)
{
    (void)node;
    const struct request *request = demand->own;
    if (request->gpu_count.known)
        return (struct str){0};
    return STR("asks for an amount that Koordinator refuses: its resources count percent of a GPU, "
               "and above 100 only whole GPUs");
}

static struct draft draft(const struct scheme_handle *handle, const struct gpu_node *node,
                          const struct gpu_request *wanted)
{
    (void)node;
    struct arena *arena = handle->arena;
    struct draft draft = {.scheduler_name = STR(SCHEDULER)};
    if (wanted->mib.known)
        VEC_PUSH(
            arena, &draft.limits,
            (struct pair){STR(PREFIX "gpu-memory"),
                          str_format(arena, "%" PRId64 "Mi", wanted->mib.value * wanted->gpus)});
    else
        draft_number(arena, &draft.limits, STR(PREFIX "gpu-memory-ratio"), PER_GPU * wanted->gpus);
    if (wanted->cores.value)
        draft_number(arena, &draft.limits, STR(PREFIX "gpu-core"),
                     wanted->cores.value * wanted->gpus);
    if (wanted->gpus > 1 && wanted->mib.known) {
        draft_number(arena, &draft.limits, STR(PREFIX "gpu.shared"), wanted->gpus);
        draft.remark = STR("over all of its GPUs");
    }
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

static const struct api_resource api_resources[] = {{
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
    .needs.node.resources = PATTERNS(RESOURCES),
    .needs.node_traces.labels = PATTERNS(MODEL_LABEL),
    .needs.pod.resources = PATTERNS(RESOURCES),
    .needs.pod.annotations = PATTERNS(ALLOCATION_ANNOTATION),
    .needs.api_resources = {api_resources, COUNT_OF(api_resources)},
    .is_requested_by = is_requested_by,
    .detect = detect,
    .account = account,
    .rule = &rule,
};
