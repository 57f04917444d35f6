/* HAMi. A device plugin lists a node's cards in an annotation, and the scheduler writes each
 * container's cards, memory and cores into the pod's. */
#include "scheme/vgpu/hami.h"

#include "scheme/vgpu/allocation.h"
#include "scheme/vgpu/hami_policy.h"
#include "scheme/vgpu/links.h"
#include "scheme/vgpu/rule.h"

#define CORDON_ANNOTATION "hami.io/device-cordon"
#define MIG_ANNOTATION "hami.io/vgpu-mig-allocations"
#define NODE_ANNOTATIONS "hami.io/vgpu-node", "4pd.io/vgpu-node"

const struct hami_state *hami_state(const struct scheme_handle *handle)
{
    return handle->state;
}

/* Pods that ask for nothing but nvidia.com/gpu or amd.com/gpu are kept for the whole-GPU scheme.
 * Marking them here would fetch the device config in every cluster. */
static void add_vendors(struct arena *arena, const struct vendors *vendors, struct needs *needs)
{
    struct marks *node = &needs->node, *pod = &needs->pod;
    FOR_EACH (const struct vendor, vendor, vendors->rows) {
        pod->resources = patterns_add(arena, pod->resources, vendor->hami_pod_resources);
        node->resources = patterns_add(arena, node->resources, vendor->hami_node_resources);
        FOR_EACH (const struct vgpu_kind, kind, vendor->hami_kinds) {
            struct str offering = str_copy(arena, vgpu_offering_resource(kind, &kind->resources));
            pod->annotations = patterns_add(arena, pod->annotations, kind->allocation_keys);
            node->annotations = patterns_add(arena, node->annotations, kind->register_keys);
            if (kind->source == VGPU_CAPACITY)
                node->resources = patterns_add(arena, node->resources, PATTERNS(offering.ptr));
        }
    }
}

/* No table could mark a pod by a name that only the cluster tells. */
static const char *const *counts_in_use(struct arena *arena, vgpu_kind_list kinds)
{
    const char *const *counts = NULL;
    FOR_EACH (const struct vgpu_kind, kind, kinds)
        if (kind->needs_register || (kind->is_configured && kind->source == VGPU_CAPACITY))
            counts =
                patterns_add(arena, counts, PATTERNS(str_copy(arena, kind->resources.count).ptr));
    return counts;
}

static const void *prepare(const struct scheme_handle *handle)
{
    struct hami_state *state = ARENA_NEW(handle->arena, struct hami_state);
    struct vgpu_resources usual = handle->vendors->rows.items->hami_kinds.items->resources;
    usual.takes_zero = true;
    struct vgpu_config *config = ARENA_NEW(handle->arena, struct vgpu_config);
    *config = *vgpu_config_read(handle, handle->needs, &usual);
    state->config = config;
    state->kinds = hami_kinds_find(handle, config);
    const struct vgpu_kind *nvidia = state->kinds.items;
    config->resources = nvidia->resources;
    state->counts = counts_in_use(handle->arena, state->kinds);
    state->stated = hami_releases_stated(state->config);
    state->possible = hami_releases_possible(handle->snapshot, state->config, nvidia);
    if (hami_does(state->possible.newest, HAMI_HEEDS_QUOTA))
        state->quotas = hami_quotas_read(handle, state->config, nvidia);
    return state;
}

static bool bears_on_state(const struct scheme_handle *handle, const struct pod *pod)
{
    const struct hami_state *state = hami_state(handle);
    return vgpu_config_depends_on(handle, pod) || hami_kinds_depend_on(handle, state->kinds, pod) ||
           hami_quota_of(state->quotas, pod->meta.namespace);
}

bool hami_has_allocated(const struct scheme_handle *handle, const struct pod *pod)
{
    FOR_EACH (const struct pair, annotation, pod->meta.annotations)
        if (str_matches_any(annotation->key, handle->needs->pod.annotations) &&
            vgpu_has_entries(annotation->value))
            return true;
    return false;
}

static bool is_marked(const struct scheme_handle *handle, const struct pod *pod)
{
    return marks_pod(&handle->needs->pod, pod);
}

static bool is_requested_by(const struct scheme_handle *handle, const struct pod *pod)
{
    if (vgpu_pod_wants_card(pod, &hami_state(handle)->config->resources))
        return true;
    if (!is_marked(handle, pod) &&
        !marks_pod(&(struct marks){.resources = hami_state(handle)->counts}, pod))
        return false;
    FOR_EACH (const struct vgpu_kind, kind, hami_state(handle)->kinds)
        if (vgpu_pod_wants_card(pod, &kind->resources) ||
            vgpu_has_entries(vgpu_annotation(&pod->meta, kind->allocation_keys).value))
            return true;
    return false;
}

/* The scheduler charges a pod from the moment that it picks a node. */
static struct str reserved_node(const struct pod *pod)
{
    return vgpu_annotation(&pod->meta, PATTERNS(NODE_ANNOTATIONS)).value;
}

/* A config that has sections for such vendors, and none for this one, is of a release without it.
 */
static bool serves_from_capacity(const struct hami_state *state, const struct vgpu_kind *wanted)
{
    FOR_EACH (const struct vgpu_kind, kind, state->kinds)
        if (kind->source == VGPU_CAPACITY && kind->is_configured && !wanted->is_configured)
            return false;
    return state->config->map;
}

/* Whether the node offers one of the kind's resources that are made for HAMi alone. */
static bool offers_shares(const struct scheme_handle *handle, const struct gpu_node *node,
                          const struct vgpu_kind *kind)
{
    FOR_EACH (const struct pair, resource, node->node->capacity)
        if (vgpu_resources_have(&kind->resources, resource->key) &&
            str_matches_any(resource->key, handle->needs->node.resources) &&
            node_offers(node, resource->key))
            return true;
    return false;
}

/* A vendor's own plugin advertises the same capacity without HAMi, so that alone shows nothing. */
static bool is_implied(const struct scheme_handle *handle, const struct gpu_node *node,
                       const struct vgpu_kind *kind)
{
    if (vgpu_is_in_use(node, kind))
        return true;
    if (!node->node)
        return false;
    if (kind->source != VGPU_CAPACITY)
        return offers_shares(handle, node, kind);
    struct str resource = vgpu_offering_resource(kind, &kind->resources);
    return resource_amount(node->node->capacity, resource).value > 0 &&
           serves_from_capacity(hami_state(handle), kind);
}

static vgpu_plugin_list plugins_where(struct arena *scratch, const struct scheme_handle *handle,
                                      const struct gpu_node *node, bool is_by_register)
{
    vgpu_plugin_list plugins = {0};
    FOR_EACH (const struct vgpu_kind, kind, hami_state(handle)->kinds) {
        if (!(is_by_register ? vgpu_is_registered(node, kind) : is_implied(handle, node, kind)))
            continue;
        struct vgpu_plugin plugin = {kind, kind->resources};
        if (is_by_register)
            plugin.resources.count = hami_count_resource(handle, kind, node->node);
        VEC_PUSH(scratch, &plugins, plugin);
    }
    return plugins;
}

static bool is_any_offered(const struct gpu_node *node, vgpu_plugin_list plugins)
{
    FOR_EACH (const struct vgpu_plugin, plugin, plugins)
        if (vgpu_is_offered(node, plugin))
            return true;
    return false;
}

/* A register annotation stays on a node after its plugin is gone. So if the node offers none of the
 * registered kinds, and does offer another kind, that one counts. */
static vgpu_plugin_list find_plugins(struct arena *scratch, const struct scheme_handle *handle,
                                     const struct gpu_node *node)
{
    vgpu_plugin_list registered = plugins_where(scratch, handle, node, true);
    if (is_any_offered(node, registered))
        return registered;
    vgpu_plugin_list implied = plugins_where(scratch, handle, node, false);
    return registered.len == 0 || is_any_offered(node, implied) ? implied : registered;
}

static enum presence detect(const struct scheme_handle *handle, const struct gpu_node *node)
{
    if (!hami_state(handle)->config->map &&
        !(node->node && marks_node(&handle->needs->node, node->node)) &&
        !node_has_pod(handle, node, is_marked))
        return PRESENCE_NONE;
    struct arena scratch = {0};
    vgpu_plugin_list plugins = find_plugins(&scratch, handle, node);
    enum presence presence = is_any_offered(node, plugins) ? PRESENCE_ACTIVE
                             : plugins.len                 ? PRESENCE_LEFTOVER
                                                           : PRESENCE_NONE;
    arena_free(&scratch);
    return presence;
}

static void mark_cordoned(struct arena *scratch, struct gpu_node *node)
{
    str_list uuids = vgpu_split(scratch, node_annotation(node, CORDON_ANNOTATION));
    FOR_EACH (struct gpu, gpu, node->gpus)
        gpu->is_cordoned |= str_list_has(uuids, gpu->uuid);
}

static void account(const struct scheme_handle *handle, struct gpu_node *node)
{
    const struct vgpu_config *config = hami_state(handle)->config;
    int release = hami_state(handle)->stated.newest;
    struct arena scratch = {0};
    struct vgpu_settings settings = {
        .plugins = find_plugins(&scratch, handle, node),
        .mib_per_unit = amount_of(1),
        .mig_models = config->mig_models,
        .mig_placements_key = MIG_ANNOTATION,
        .sums_init_containers =
            hami_does(release, HAMI_SERVES_INIT) && !hami_does(release, HAMI_FREES_INIT),
    };
    vgpu_account(handle, node, &settings);
    ledger_set_share_unit(node, config->defaults.memory_factor);
    if (hami_does(release, HAMI_HEEDS_CORDON))
        mark_cordoned(&scratch, node);
    arena_free(&scratch);
}

static const struct api_resource api_resources[] = {{
    .name = "hami-device-config",
    VGPU_CONFIG_MAP("hami-scheduler-device"),
    .without = "HAMi's renamed resources and MIG geometries are not known",
}};

const struct scheme scheme_hami = {
    .name = "hami",
    .needs.node.annotations = PATTERNS(HAMI_REGISTERS),
    .needs.pod.annotations = PATTERNS("hami.io/*-allocated"),
    .needs.annotations =
        PATTERNS(NODE_ANNOTATIONS, CORDON_ANNOTATION, MIG_ANNOTATION, HAMI_LOCKS, VGPU_USE_TYPE,
                 VGPU_AVOID_TYPE, HAMI_USE_UUID, HAMI_AVOID_UUID, HAMI_MODE, HAMI_NUMA, HAMI_POLICY,
                 HAMI_NODE_POLICY, HAMI_WEIGHTS, HAMI_LINKS),
    .needs.plugin_labels = PATTERNS("app.kubernetes.io/component=hami-device-plugin"),
    .needs.api_resources = {api_resources, COUNT_OF(api_resources)},
    .needs.charges_unbound_pods = true,
    .bookings = PATTERNS(NODE_ANNOTATIONS, MIG_ANNOTATION, "*-allocated"),
    .add_vendors = add_vendors,
    .prepare = prepare,
    .bears_on_state = bears_on_state,
    .is_requested_by = is_requested_by,
    .reserved_node = reserved_node,
    .detect = detect,
    .account = account,
    .rule = &hami_rule,
};
