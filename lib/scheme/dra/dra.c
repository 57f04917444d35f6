/* Dynamic Resource Allocation. A driver lists a node's devices in slices, and the scheduler writes
 * into each claim which of them it holds. The node object itself may show no GPU at all. */
#include "scheme/dra/dra.h"

#include "scheme/cards.h"
#include "scheme/dra/api.h"
#include "scheme/dra/uses.h"
#include "scheme/gpu_labels.h"

#include <string.h>

/* The work on one node. */
struct accounting {
    const struct scheme_handle *handle;
    const struct dra_state *state;
    struct gpu_node *node;
    struct map holders; /* by a grant's address, the last pod that was charged for it */
};

bool dra_list_is_known(const struct scheme_handle *handle, const char *list)
{
    enum list_state state = snapshot_list(handle->snapshot, list).state;
    return state == LIST_READ || state == LIST_ABSENT;
}

static bool is_left_out(const struct scheme_handle *handle, const char *list)
{
    return snapshot_list(handle->snapshot, list).state == LIST_UNREAD;
}

static bool refers_to_claims(const struct scheme_handle *handle, const struct pod *pod)
{
    (void)handle;
    return pod_has_claims(pod);
}

/* A pod that waits for a claim to be made from its template proves none. */
static bool some_pod_proves_claims(const struct scheme_handle *handle)
{
    MAP_FOR_EACH (const struct pod, pod, &handle->snapshot->objects[KIND_POD])
        if (pod_has_claims(pod) &&
            (pod->node_name.len || dra_pod_uses(handle->arena, &(struct dra_claims){0}, pod).len))
            return true;
    return false;
}

static const void *prepare(const struct scheme_handle *handle)
{
    struct dra_state *state = ARENA_NEW(handle->arena, struct dra_state);
    struct map devices_by_id = {0};
    state->inventory = dra_inventory_read(handle, &devices_by_id);
    state->classes = dra_classes_read(handle);
    state->claims = dra_claims_read(handle, &state->classes, &devices_by_id);
    state->taint_rules = dra_taint_rules_read(handle, &state->classes);
    dra_count_users(&state->claims, handle->snapshot);
    map_free(&devices_by_id);

    state->has_slices = dra_list_is_known(handle, DRA_SLICE_LIST);
    state->has_claims = dra_list_is_known(handle, DRA_CLAIM_LIST);
    state->has_taint_rules = dra_list_is_known(handle, DRA_TAINT_RULE_LIST);
    /* kubectl's dump of a cluster with no claim looks like one that left them out. */
    state->file_lacks_claims =
        is_left_out(handle, DRA_CLAIM_LIST) && some_pod_proves_claims(handle);
    return state;
}

static bool has_gpu_claim(const struct scheme_handle *handle, const struct pod *pod, bool must_hold)
{
    const struct dra_state *state = handle->state;
    struct arena scratch = {0};
    dra_use_list uses = dra_pod_uses(&scratch, &state->claims, pod);
    VEC_KEEP(struct dra_use, use, &uses,
             use->claim && (must_hold ? use->claim->grants.len > 0 : use->claim->is_for_gpus));
    arena_free(&scratch);
    return uses.len;
}

static bool holds_gpus(const struct scheme_handle *handle, const struct pod *pod)
{
    return has_gpu_claim(handle, pod, true);
}

static bool has_gpu_template(const struct scheme_handle *handle, const struct pod *pod)
{
    const struct dra_state *state = handle->state;
    str_list names = dra_pod_templates(handle->arena, pod);
    FOR_EACH (const struct str, name, names) {
        const struct dra_claim *template =
            dra_find_claim(state->claims.templates, pod->meta.namespace, *name);
        if (template && template->is_for_gpus)
            return true;
    }
    return false;
}

/* Once a pod is bound, a limit that has no claim was served by a device plugin. */
static bool is_requested_by(const struct scheme_handle *handle, const struct pod *pod)
{
    const struct dra_state *state = handle->state;
    return has_gpu_claim(handle, pod, false) ||
           (pod->node_name.len == 0 &&
            (dra_serves_limits(&state->classes, pod) || has_gpu_template(handle, pod)));
}

static bool has_grants(const struct dra_node *listed)
{
    for (size_t i = 0; i < listed->devices.len; i++)
        if (listed->devices.items[i]->grants.len)
            return true;
    return false;
}

static bool shows_signs(const struct scheme_handle *handle, const struct gpu_node *node)
{
    return str_is(node_label(node, GKE_DRA_LABEL), "true") ||
           (node->node && gpu_label_of(handle->vendors, node->node) &&
            node_has_pod(handle, node, refers_to_claims));
}

static enum presence detect(const struct scheme_handle *handle, const struct gpu_node *node)
{
    const struct dra_state *state = handle->state;
    const struct dra_node *listed = dra_inventory_find(&state->inventory, node->name);
    if ((listed && has_grants(listed)) || node_has_pod(handle, node, holds_gpus))
        return PRESENCE_IN_USE;
    /* A device plugin beside the driver knows nothing of what unread claims hold. */
    if (listed && !state->has_claims && node_has_pod(handle, node, refers_to_claims))
        return PRESENCE_IN_USE;
    if (listed)
        return PRESENCE_ACTIVE;
    return !state->has_slices && shows_signs(handle, node) ? PRESENCE_LEFTOVER : PRESENCE_NONE;
}

static struct measures held_by(const struct dra_grant *grant)
{
    const struct dra_budget *cores = dra_device_cores(grant->device);
    struct measures held = {.mib = mib_of_bytes(grant->bytes), .slots = amount_of(1)};
    if (cores)
        held.cores = amount_percent(grant->consumed.items[cores - grant->device->capacities.items],
                                    cores->total);
    return held;
}

static bool shares_cores(const struct dra_node *listed)
{
    for (size_t i = 0; i < listed->devices.len; i++)
        if (!dra_device_cores(listed->devices.items[i]))
            return false;
    return listed->devices.len;
}

/* A list of sizes has no step. */
static void set_share_sizes(struct gpu *gpu, const struct dra_policy *policy)
{
    if (!policy || policy->values.len)
        return;
    gpu->share_step_mib = MAX(mib_of_bytes(policy->step).value, 1);
    gpu->least_share_mib = amount_or(mib_of_bytes(policy->min), amount_of(1)).value;
}

static void add_cards(const struct accounting *work, dra_card_list cards)
{
    for (size_t i = 0; i < cards.len; i++) {
        const struct dra_card *card = cards.items[i];
        struct gpu gpu = {
            .index = card->index.value,
            .uuid = card->uuid,
            .model = model_name(work->handle->arena, card->model),
            .is_cordoned = dra_card_is_tainted(card),
            .total = {.mib = mib_of_bytes(card->bytes), .slots = dra_card_slots(card)},
            .largest_piece_mib = mib_of_bytes(dra_card_largest_offer(card)),
        };
        set_share_sizes(&gpu, dra_card_memory_policy(card));
        if (work->node->tracked.cores)
            gpu.total.cores = amount_of(CORES_PER_CARD);
        work->node->tracked.memory |= gpu.total.mib.known;
        ledger_add_gpu(work->handle->scratch, work->node, gpu);
    }
}

static struct gpu *card_for(const struct accounting *work, const struct dra_grant *grant)
{
    const struct dra_card *card = grant->device ? grant->device->card : NULL;
    return card && card->index.known && str_equal(card->node, work->node->name)
               ? ledger_find_gpu(work->node, card->index.value)
               : NULL;
}

static void charge_grant(struct accounting *work, const struct pod *pod, const struct dra_use *use,
                         const struct dra_grant *const *grant)
{
    const struct scheme_handle *handle = work->handle;
    struct gpu *gpu = card_for(work, *grant);
    const struct pod *last = map_put(&work->holders, pointer_key(grant), (void *)pod);
    struct share share = {
        .pod = pod,
        .containers = dra_grant_users(work->handle->scratch, pod, use, *grant),
        .held = gpu ? held_by(*grant) : (struct measures){.slots = amount_of(1)},
        .is_repeat = last,
    };
    /* A pod may refer to one claim under two names. */
    if (last == pod)
        share.held = measures_none();
    else if (!gpu && work->state->has_slices)
        ledger_notice(handle->ledger, NOTICE_UNKNOWN_GPU, work->node, pod,
                      "it holds the device %.*s, which no slice of the node lists, and counts as "
                      "unplaced",
                      STR_ARG((*grant)->device_id));
    ledger_charge(handle->scratch, work->node, gpu, share);
}

/* It may be for any kind of device, and hold any amount. */
static void charge_unseen_claim(const struct accounting *work, const struct pod *pod,
                                struct str name)
{
    struct ledger *ledger = work->handle->ledger;
    ledger_charge(work->handle->scratch, work->node, NULL, (struct share){.pod = pod});
    if (work->state->has_claims)
        ledger_notice(ledger, NOTICE_UNKNOWN_GPU, work->node, pod,
                      "its ResourceClaim %.*s is missing, so it counts as unplaced", STR_ARG(name));
}

static void charge_pod(struct accounting *work, const struct pod *pod)
{
    dra_use_list uses = dra_pod_uses(work->handle->scratch, &work->state->claims, pod);
    FOR_EACH (const struct dra_use, use, uses) {
        if (!use->claim)
            charge_unseen_claim(work, pod, use->name);
        for (size_t i = 0; use->claim && i < use->claim->grants.len; i++)
            charge_grant(work, pod, use, &use->claim->grants.items[i]);
    }
}

/* A claim holds its devices for as long as it is allocated, whether or not a pod uses it. */
static void reserve_unheld(const struct accounting *work, const struct dra_device *device,
                           struct gpu *gpu)
{
    for (size_t i = 0; i < device->grants.len; i++) {
        if (map_get(&work->holders, pointer_key(&device->grants.items[i])))
            continue;
        struct measures held = held_by(device->grants.items[i]);
        work->node->may_hold_more |= !held.mib.known;
        gpu->reserved.mib = amount_of(gpu->reserved.mib.value + held.mib.value);
        gpu->reserved.cores = amount_add(amount_of(gpu->reserved.cores.value), held.cores);
        gpu->reserved.slots = amount_of(gpu->reserved.slots.value + 1);
    }
}

static void notice_gaps(const struct accounting *work, const struct dra_node *listed)
{
    const struct scheme_handle *handle = work->handle;
    if (listed->gap.len)
        ledger_notice(handle->ledger, NOTICE_UNKNOWN_LAYOUT, work->node, NULL,
                      "%.*s, so it may have more GPUs than are shown", STR_ARG(listed->gap));
    if (is_left_out(handle, DRA_SLICE_LIST))
        ledger_notice(handle->ledger, NOTICE_UNREAD, work->node, NULL,
                      "the input holds no resourceslices, so its GPUs are unknown");
    if (work->state->file_lacks_claims)
        ledger_notice(handle->ledger, NOTICE_UNREAD, work->node, NULL,
                      "the input holds no resourceclaims, so its free memory is unknown");
}

static void account(const struct scheme_handle *handle, struct gpu_node *node)
{
    struct accounting work = {.handle = handle, .state = handle->state, .node = node};
    const struct dra_node *listed = dra_inventory_find(&work.state->inventory, node->name);
    if (!listed)
        listed = ARENA_NEW(handle->scratch, struct dra_node);

    node->tracked =
        (struct tracking){.cores = shares_cores(listed), .slots = true, .per_card = true};
    node->has_loose_indices = true;
    node->may_hold_more |= work.state->file_lacks_claims;
    add_cards(&work, listed->cards);
    if (listed->cards.len && listed->gap.len == 0)
        ledger_sum_gpus(node);
    node->unhealthy_count = AMOUNT_UNKNOWN;
    notice_gaps(&work, listed);

    for (size_t i = 0; i < node->pods.len; i++)
        charge_pod(&work, node->pods.items[i]);
    for (size_t i = 0; i < listed->cards.len; i++)
        for (size_t j = 0; j < listed->cards.items[i]->devices.len; j++)
            reserve_unheld(&work, listed->cards.items[i]->devices.items[j], &node->gpus.items[i]);
    map_free(&work.holders);
}

static const char *const api_versions[] = {"resource.k8s.io/v1", "resource.k8s.io/v1beta2",
                                           "resource.k8s.io/v1beta1", NULL};

/* v1beta1 has a device's fields under "basic". A '*' before a name stands for its domain. */
#define DEVICE(path) "spec/devices/" path, "spec/devices/basic/" path
#define ATTRIBUTE(name) DEVICE("attributes/*" name "/string")
#define CLAIM_SPEC(path) path "/devices/requests", path "/devices/constraints"
#define RESULT(path) "status/allocation/devices/results/" path

static const struct api_resource api_resources[] = {
    {
        .name = DRA_SLICE_LIST,
        .kind = "ResourceSlice",
        .resource = "resourceslices",
        .api_versions = api_versions,
        .kept_paths = PATTERNS("spec/driver", "spec/nodeName", "spec/pool", "spec/sharedCounters",
                               "spec/devices/name", DEVICE("nodeName"), DEVICE("taints"),
                               DEVICE("allowMultipleAllocations"), DEVICE("consumesCounters"),
                               DEVICE("capacity/*/value"), DEVICE("capacity/*/requestPolicy"),
                               ATTRIBUTE("type"), ATTRIBUTE("uuid"), ATTRIBUTE("parentUUID"),
                               ATTRIBUTE("productName"), ATTRIBUTE("model"), ATTRIBUTE("BusID"),
                               ATTRIBUTE("pciAddr"), ATTRIBUTE("parentPciAddr")),
        .detail_paths = PATTERNS("spec/allNodes", "spec/nodeSelector", DEVICE("attributes"),
                                 DEVICE("allNodes"), DEVICE("nodeSelector"), DEVICE("bindsToNode")),
        .filter_path = "spec/driver",
        .keeps_others = true,
        .node_path = "spec/nodeName",
        .is_essential = true,
        .without = "GPUs that are offered through DRA are missing",
    },
    {
        .name = DRA_CLAIM_LIST,
        .kind = "ResourceClaim",
        .is_namespaced = true,
        .resource = "resourceclaims",
        .api_versions = api_versions,
        .kept_paths =
            PATTERNS(CLAIM_SPEC("spec"), RESULT("request"), RESULT("driver"), RESULT("pool"),
                     RESULT("device"), RESULT("adminAccess"), RESULT("consumedCapacity")),
        .detail_paths = PATTERNS("status/allocation/nodeSelector", "status/reservedFor/name"),
        .is_essential = true,
        .without = "it is unknown who holds the GPUs of DRA nodes",
    },
    {
        .name = DRA_CLASS_LIST,
        .kind = "DeviceClass",
        .resource = "deviceclasses",
        .api_versions = api_versions,
        .kept_paths = PATTERNS("spec/selectors/cel/expression", "spec/extendedResourceName"),
        .without = "pods that wait for a GPU of a custom class are missing",
    },
    {
        .name = DRA_TEMPLATE_LIST,
        .kind = "ResourceClaimTemplate",
        .is_namespaced = true,
        .resource = "resourceclaimtemplates",
        .api_versions = api_versions,
        .kept_paths = PATTERNS(CLAIM_SPEC("spec/spec")),
        .without = "pods whose claim has yet to be made are missing",
    },
    {
        .name = DRA_TAINT_RULE_LIST,
        .kind = "DeviceTaintRule",
        .resource = "devicetaintrules",
        .api_versions =
            PATTERNS("resource.k8s.io/v1", "resource.k8s.io/v1beta2", "resource.k8s.io/v1alpha3"),
        .kept_paths = PATTERNS("spec/deviceSelector", "spec/taint/key", "spec/taint/value",
                               "spec/taint/effect"),
        .is_for_rules = true,
    },
};

/* Only the slices of GPU drivers mark a node, and the plain report keeps no other. */
static void add_vendors(struct arena *arena, const struct vendors *vendors, struct needs *needs)
{
    struct api_resource *lists = arena_alloc(arena, sizeof api_resources);
    needs->api_resources.items = memcpy(lists, api_resources, sizeof api_resources);
    lists[0].filter_values = vendors->dra_drivers;
}

const struct scheme scheme_dra = {
    .name = "dra",
    .needs.node_traces.labels = PATTERNS(GKE_DRA_LABEL),
    .needs.pod.claims = true,
    .needs.is_invoked_by = pod_has_claims,
    .needs.api_resources = {api_resources, COUNT_OF(api_resources)},
    .add_vendors = add_vendors,
    .prepare = prepare,
    .bears_on_state = refers_to_claims,
    .is_requested_by = is_requested_by,
    .detect = detect,
    .account = account,
    .rule = &dra_rule,
};
