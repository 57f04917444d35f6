/* HAMi. A device plugin lists a node's cards in an annotation, and the scheduler writes each
 * container's cards, memory and cores into the pod's. */
#include "scheme/vgpu/hami.h"

#include "model/quantity.h"
#include "scheme/vgpu/allocation.h"
#include "scheme/vgpu/register.h"
#include "scheme/vgpu/rule.h"

#define CORDON_ANNOTATION "hami.io/device-cordon"
#define MIG_ANNOTATION "hami.io/vgpu-mig-allocations"
#define NODE_ANNOTATIONS "hami.io/vgpu-node", "4pd.io/vgpu-node"

const struct vgpu_config *hami_config(const struct scheme_handle *handle)
{
    return ((const struct hami_state *)handle->state)->config;
}

bool hami_is_before(const struct vgpu_config *config, int64_t minor)
{
    struct str release = config->release;
    str_strip_prefix(&release, STR("v"));
    bool is_known = str_strip_prefix(&release, STR("2.")) && str_cut(release, '.', &release, NULL);
    return is_known && amount_exceeds(amount_of(minor), amount_parse(release));
}

bool hami_sums_init_containers(const struct vgpu_config *config)
{
    return hami_is_before(config, 10) && !hami_is_before(config, 9);
}

static const void *prepare(const struct scheme_handle *handle)
{
    struct hami_state *state = ARENA_NEW(handle->arena, struct hami_state);
    state->config = vgpu_config_read(handle, &scheme_hami.needs, &HAMI_NVIDIA->resources);
    if (!hami_is_before(state->config, 7))
        state->quotas = hami_quotas_read(handle, state->config);
    return state;
}

const struct vgpu_resources *hami_resources_of(const struct scheme_handle *handle,
                                               const struct vgpu_vendor *vendor)
{
    return vendor == HAMI_NVIDIA ? &hami_config(handle)->resources : &vendor->resources;
}

bool hami_schedules(const struct pod *pod)
{
    return str_matches_any(pod->scheduler_name, PATTERNS("hami-scheduler", "4pd-scheduler"));
}

bool hami_has_allocated(const struct pod *pod)
{
    FOR_EACH (const struct pair, annotation, pod->meta.annotations)
        if (str_matches_any(annotation->key, scheme_hami.needs.pod.annotations) &&
            vgpu_has_entries(annotation->value))
            return true;
    return false;
}

static bool is_marked(const struct scheme_handle *handle, const struct pod *pod)
{
    (void)handle;
    return marks_pod(&scheme_hami.needs.pod, pod);
}

static bool is_requested_by(const struct scheme_handle *handle, const struct pod *pod)
{
    if (vgpu_pod_wants_card(pod, hami_resources_of(handle, HAMI_NVIDIA)))
        return true;
    if (!is_marked(handle, pod))
        return false;
    FOR_EACH (const struct vgpu_vendor, vendor, hami_vendors)
        if (vgpu_pod_wants_card(pod, hami_resources_of(handle, vendor)) ||
            vgpu_has_entries(vgpu_annotation(&pod->meta, vendor->allocation_keys).value))
            return true;
    return false;
}

/* The scheduler charges a pod from the moment that it picks a node. */
static struct str reserved_node(const struct pod *pod)
{
    return vgpu_annotation(&pod->meta, PATTERNS(NODE_ANNOTATIONS)).value;
}

static bool is_any_schemes_resource(struct str name)
{
    for (const struct scheme *const *scheme = schemes; *scheme; scheme++)
        if (str_matches_any(name, (*scheme)->needs.node.resources))
            return true;
    return false;
}

/* With the device config out of sight, a renamed resource would make a sound node look dead. The
 * plugin advertises one unit for each slot that it registers, which gives the name away. */
static struct str count_resource_on(struct arena *scratch, const struct node *node, struct str name)
{
    if (pairs_find(node->capacity, name))
        return name;
    int64_t slots = 0;
    vgpu_record_list records = vgpu_register_read(scratch, HAMI_NVIDIA, node);
    FOR_EACH (const struct vgpu_record, record, records)
        slots += record->slots.value;
    FOR_EACH (const struct pair, resource, node->capacity)
        if (slots && quantity_parse(resource->value).value == slots &&
            str_has_any_of(resource->key, "/") && !is_any_schemes_resource(resource->key))
            return resource->key;
    return name;
}

typedef bool vendor_test(const struct scheme_handle *handle, const struct gpu_node *node,
                         const struct vgpu_vendor *vendor);

static bool is_registered(const struct scheme_handle *handle, const struct gpu_node *node,
                          const struct vgpu_vendor *vendor)
{
    (void)handle;
    return vgpu_is_registered(node, vendor);
}

/* A vendor's own plugin advertises the same capacity without HAMi, so that alone shows nothing. */
static bool is_implied(const struct scheme_handle *handle, const struct gpu_node *node,
                       const struct vgpu_vendor *vendor)
{
    const struct vgpu_config *config = hami_config(handle);
    struct str resource = vgpu_offering_resource(vendor, &vendor->resources);
    return vgpu_is_in_use(node, vendor) ||
           (vendor->source == VGPU_CAPACITY && config->map && node->node &&
            quantity_of(node->node->capacity, resource).value > 0);
}

static vgpu_supply_list supplies_where(struct arena *scratch, const struct scheme_handle *handle,
                                       const struct gpu_node *node, vendor_test *test)
{
    const struct vgpu_config *config = hami_config(handle);
    vgpu_supply_list supplies = {0};
    FOR_EACH (const struct vgpu_vendor, vendor, hami_vendors) {
        if (!test(handle, node, vendor))
            continue;
        struct vgpu_supply supply = {vendor, *hami_resources_of(handle, vendor)};
        if (vendor == HAMI_NVIDIA && node->node && !config->nvidia)
            supply.resources.count = count_resource_on(scratch, node->node, supply.resources.count);
        VEC_PUSH(scratch, &supplies, supply);
    }
    return supplies;
}

static bool is_any_offered(const struct gpu_node *node, vgpu_supply_list supplies)
{
    FOR_EACH (const struct vgpu_supply, supply, supplies)
        if (vgpu_is_offered(node, supply))
            return true;
    return false;
}

/* A register outlives its plugin, so a dead one gives way to cards that are on offer. One whose
 * resource is on offer stands, though another plugin may be what offers it. */
static vgpu_supply_list find_supplies(struct arena *scratch, const struct scheme_handle *handle,
                                      const struct gpu_node *node)
{
    vgpu_supply_list registered = supplies_where(scratch, handle, node, is_registered);
    if (is_any_offered(node, registered))
        return registered;
    vgpu_supply_list implied = supplies_where(scratch, handle, node, is_implied);
    return registered.len == 0 || is_any_offered(node, implied) ? implied : registered;
}

static enum presence detect(const struct scheme_handle *handle, const struct gpu_node *node)
{
    if (!(node->node && marks_node(&scheme_hami.needs.node, node->node)) &&
        !node_has_pod(handle, node, is_marked))
        return PRESENCE_NONE;
    struct arena scratch = {0};
    vgpu_supply_list supplies = find_supplies(&scratch, handle, node);
    enum presence strength = is_any_offered(node, supplies) ? PRESENCE_ACTIVE
                             : supplies.len                 ? PRESENCE_LEFTOVER
                                                            : PRESENCE_NONE;
    arena_free(&scratch);
    return strength;
}

static void mark_cordoned(struct gpu_node *node)
{
    struct str rest = node_annotation(node, CORDON_ANNOTATION);
    for (size_t i = 0; rest.len && i < LEDGER_MAX_GPUS; i++) {
        struct str uuid;
        str_cut(rest, ',', &uuid, &rest);
        struct gpu *gpu = ledger_find_uuid(node, str_trim(uuid));
        if (gpu)
            gpu->is_cordoned = true;
    }
}

static void account(const struct scheme_handle *handle, struct gpu_node *node)
{
    const struct vgpu_config *config = hami_config(handle);
    struct arena scratch = {0};
    struct vgpu_terms terms = {
        .scheme = &scheme_hami,
        .supplies = find_supplies(&scratch, handle, node),
        .mib_per_unit = amount_of(1),
        .mig_models = config->mig_models,
        .mig_placements_key = MIG_ANNOTATION,
        .sums_init_containers = hami_sums_init_containers(config),
    };
    vgpu_account(handle, node, &terms);
    mark_cordoned(node);
    arena_free(&scratch);
}

static const struct api_resource api_resources[] = {{
    .name = "hami-device-config",
    VGPU_CONFIG_MAP("hami-scheduler-device"),
    .without = "HAMi's renamed resources and MIG geometries are not known",
}};

/* Pods that ask for nothing but nvidia.com/gpu or amd.com/gpu are kept for the whole-GPU scheme.
 * Marking them here would fetch the device config in every cluster. */
const struct scheme scheme_hami = {
    .name = "hami",
    .needs.node.annotations = PATTERNS(
        "hami.io/node-*-register", "hami.io/node-register-*", "4pd.io/node-nvidia-register",
        "metax-tech.com/node-gpu-devices", "enflame.com/gcu-drs-capacity"),
    .needs.node.resources =
        PATTERNS("cambricon.com/mlu.smlu.vcore", "mthreads.com/sgpu-core", "metax-tech.com/gpu",
                 "kunlunxin.com/xpu", "enflame.com/gcu", "aws.amazon.com/neuron", "iluvatar.ai/*"),
    .needs.pod.annotations =
        PATTERNS("hami.io/*-allocated", "hami.sh/vgpu-devices-allocated", "4pd.io/vgpu-ids-new"),
    .needs.pod.resources =
        PATTERNS("nvidia.com/gpumem*", "nvidia.com/gpucores", "amd.com/gpumem", "amd.com/gpucores",
                 "hygon.com/*", "huawei.com/Ascend*", "iluvatar.ai/*", "cambricon.com/*",
                 "mthreads.com/*", "metax-tech.com/*", "kunlunxin.com/*", "enflame.com/*",
                 "aws.amazon.com/neuron*", "vastaitech.com/*", "birentech.com/*"),
    .needs.annotations = PATTERNS(NODE_ANNOTATIONS, CORDON_ANNOTATION, MIG_ANNOTATION, HAMI_LOCKS,
                                  VGPU_USE_TYPE, VGPU_AVOID_TYPE, HAMI_USE_UUID, HAMI_AVOID_UUID,
                                  HAMI_MODE, HAMI_NUMA, HAMI_POLICY),
    .needs.plugin_labels = PATTERNS("app.kubernetes.io/component=hami-device-plugin"),
    .needs.api_resources = {api_resources, COUNT_OF(api_resources)},
    .needs.charges_unbound_pods = true,
    .prepare = prepare,
    .is_requested_by = is_requested_by,
    .reserved_node = reserved_node,
    .detect = detect,
    .account = account,
    .rule = &hami_rule,
};
