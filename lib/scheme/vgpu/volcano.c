/* Volcano's vGPU. Its annotations are HAMi's in all but name, and count memory in blocks whose size
 * none of them records. */
#include "scheme/vgpu/volcano.h"

#include "model/pod_group.h"
#include "scheme/cards.h"
#include "scheme/rule_parts.h"
#include "scheme/vgpu/config.h"
#include "scheme/vgpu/rule.h"

#define REGISTER_ANNOTATION "volcano.sh/node-vgpu-register"
#define LOCK_ANNOTATION "hamivgpu"
#define ALLOCATION_ANNOTATION "volcano.sh/vgpu-ids-new"
#define USE_UUID_ANNOTATION "volcano.sh/vgpu-use-gpuuuid"
#define AVOID_UUID_ANNOTATION "volcano.sh/vgpu-nouse-gpuuuid"
#define MODE_ANNOTATION "volcano.sh/vgpu-mode"
#define GROUP_POLICY_ANNOTATION "volcano.sh/vgpu-podgroup-policy"

#define CONFIG_LIST "volcano-device-config"
#define CONFIG_MAP "volcano-vgpu-device-config"
#define FACTOR_FLAG "gpu-memory-factor"

static const struct vgpu_kind kind = {
    .source = VGPU_VOLCANO_REGISTER,
    .register_keys = PATTERNS(REGISTER_ANNOTATION),
    .allocation_keys = PATTERNS(ALLOCATION_ANNOTATION),
    .resources = {.count = STR_INIT("volcano.sh/vgpu-number"),
                  .memory = STR_INIT("volcano.sh/vgpu-memory"),
                  .percentage = STR_INIT("volcano.sh/vgpu-memory-percentage"),
                  .cores = STR_INIT("volcano.sh/vgpu-cores")},
    .is_nvidia = true,
    .core_unit = VGPU_CORES_PERCENT,
    .mig_entry_is_request = true,
};

static const void *prepare(const struct scheme_handle *handle)
{
    return vgpu_config_read(handle, handle->needs, &kind.resources);
}

static const struct vgpu_resources *resources_of(const struct scheme_handle *handle)
{
    return &((const struct vgpu_config *)handle->state)->resources;
}

static bool is_requested_by(const struct scheme_handle *handle, const struct pod *pod)
{
    return vgpu_pod_wants_card(pod, resources_of(handle));
}

static enum presence detect(const struct scheme_handle *handle, const struct gpu_node *node)
{
    if (!vgpu_is_registered(node, &kind) && !vgpu_is_in_use(node, &kind))
        return PRESENCE_NONE;
    struct vgpu_plugin plugin = {&kind, *resources_of(handle)};
    return vgpu_is_offered(node, &plugin) ? PRESENCE_ACTIVE : PRESENCE_LEFTOVER;
}

struct str volcano_factor_flag(const struct gpu_node *node)
{
    return node_plugin_flag(node, &scheme_volcano.needs, FACTOR_FLAG);
}

/* The default applies if nothing sets it, which is known only if ConfigMaps could be listed. */
static struct amount configured_factor(const struct scheme_handle *handle,
                                       const struct gpu_node *node)
{
    const struct vgpu_config *config = handle->state;
    const struct doc *factor = doc_get(config->nvidia, "gpuMemoryFactor");
    if (factor)
        return parse_positive(doc_text(factor));
    if (config->map)
        return config->nvidia ? amount_of(1) : AMOUNT_UNKNOWN;

    enum list_state state = snapshot_list(handle->snapshot, CONFIG_LIST).state;
    if (state == LIST_UNREAD)
        ledger_notice(handle->ledger, NOTICE_UNREAD, node, NULL,
                      "the input lacks ConfigMap " CONFIG_MAP
                      ", so gpuMemoryFactor is taken to be its default, 1");
    if (state == LIST_UNREAD || state == LIST_READ)
        return amount_of(1);
    handle->ledger->is_partial = true;
    return AMOUNT_UNKNOWN;
}

static struct amount find_factor(const struct scheme_handle *handle, const struct gpu_node *node)
{
    struct str flag = volcano_factor_flag(node);
    struct amount factor = flag.len ? parse_positive(flag) : configured_factor(handle, node);
    if (!factor.known)
        ledger_notice(handle->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL,
                      "its memory is unknown, since %s could not be read",
                      flag.len ? "its plugin's --" FACTOR_FLAG
                               : "gpuMemoryFactor in ConfigMap " CONFIG_MAP);
    return factor;
}

static void account(const struct scheme_handle *handle, struct gpu_node *node)
{
    const struct vgpu_config *config = handle->state;
    struct vgpu_plugin plugin = {&kind, config->resources};
    struct vgpu_settings settings = {
        .plugins = {&plugin, 1},
        .mib_per_unit = find_factor(handle, node),
        .mig_models = config->mig_models,
    };
    vgpu_account(handle, node, &settings);
    ledger_set_share_unit(node, settings.mib_per_unit.value);
}

/* Placement: how the deviceshare plugin reads a pod. The choice of cards is in fit.c. */

static struct amount mib_per_unit(const struct gpu_node *node)
{
    const struct vgpu_card *card = node->gpus.len ? node->gpus.items[0].own : NULL;
    return card ? card->mib_per_unit : AMOUNT_UNKNOWN;
}

static enum resource_role role_of(const struct scheme_handle *handle, struct str resource)
{
    return vgpu_resources_have(resources_of(handle), resource) ? RESOURCE_RULED : RESOURCE_OTHER;
}

/* Unlike in HAMi, a percentage wins over memory. */
static struct vgpu_ask ask_of(struct vgpu_request request)
{
    struct vgpu_ask ask = {
        .count = MAX(saturated(request.count), 1),
        .percentage = saturated(request.percentage),
        .cores = saturated(request.cores),
    };
    if (ask.percentage == 0)
        ask.memory = saturated(request.memory);
    if (ask.percentage == 0 && ask.memory == 0)
        ask.percentage = VGPU_ALL;
    return ask;
}

static struct str group_of(const struct pod *pod)
{
    return vgpu_annotation(&pod->meta, PATTERNS(VOLCANO_GROUP_KEYS)).value;
}

static bool is_of_same_group(const struct pod *pod, const struct pod *other)
{
    return group_of(pod).len && str_equal(group_of(pod), group_of(other)) &&
           str_equal(pod->meta.namespace, other->meta.namespace);
}

static void read_demand(const struct scheme_handle *handle, struct demand *demand)
{
    struct arena *arena = handle->arena;
    const struct pod *pod = demand->pod;
    struct vgpu_demand *own = ARENA_NEW(arena, struct vgpu_demand);
    own->pod = pod;
    own->release = HAMI_NONE;
    FOR_EACH (const struct container, container, pod->containers) {
        struct vgpu_request request = vgpu_request_of(container, resources_of(handle));
        if (request.wants_card)
            VEC_PUSH(arena, &own->asks, ask_of(request));
    }
    own->types = vgpu_selector_of(arena, pod, VGPU_USE_TYPE, VGPU_AVOID_TYPE, false);
    if (own->types.allowed.len)
        own->types.avoided.len = 0;
    own->uuids = vgpu_selector_of(arena, pod, USE_UUID_ANNOTATION, AVOID_UUID_ANNOTATION, true);
    own->modes = pairs_find(pod->meta.annotations, STR(MODE_ANNOTATION));
    if (str_is(pairs_get(pod->meta.annotations, STR(GROUP_POLICY_ANNOTATION)), "spread")) {
        own->shuns = is_of_same_group;
        demand->likeness =
            str_format(arena, "%.*s/%.*s", STR_ARG(pod->meta.namespace), STR_ARG(group_of(pod)));
    }

    demand->own = own;
    vgpu_heed_scheduler(demand, resources_of(handle));
    vgpu_describe(demand, own, AMOUNT_UNKNOWN);
    if (vgpu_takes_several(own))
        VEC_PUSH(arena, &demand->not_checked,
                 STR("Volcano's deviceshare.SchedulePolicy, which is taken to be unset"));
}

/* From v1.13 Volcano counts the percentage against the node, whose plugin never advertises it. */
static bool may_lack_percentage(const struct demand *demand, const struct gpu_node *node)
{
    const struct vgpu_resources *resources = resources_of(demand->handle);
    FOR_EACH (const struct container, container, demand->pod->containers)
        if (vgpu_request_of(container, resources).percentage.value)
            return !node_offers(node, resources->percentage);
    return false;
}

static enum outcome place(const struct demand *demand, struct trial *trial)
{
    const struct vgpu_resources *resources = resources_of(demand->handle);
    if (!node_offers(trial->node, resources->memory) || !node_offers(trial->node, resources->cores))
        VEC_PUSH(trial->arena, &trial->not_checked,
                 STR("whether this release of Volcano uses a node that advertises no vGPU memory "
                     "or cores"));
    enum outcome outcome = vgpu_place(demand, trial);
    if (outcome == OUTCOME_FITS && !trial->is_empty && may_lack_percentage(demand, trial->node))
        return doubt_node(trial, STR("Volcano gives a percentage of memory only before v1.13, and "
                                     "its release is not known"));
    return outcome;
}

static struct str missed_scheduler(const struct demand *demand, const struct gpu_node *node)
{
    return missed_named_scheduler(
        demand->handle->arena, demand->pod, node, VOLCANO_SCHEDULER,
        pairs_find(demand->pod->meta.annotations, STR(ALLOCATION_ANNOTATION)));
}

static struct str wrong_unit(const struct demand *demand, const struct gpu_node *node)
{
    return vgpu_wrong_unit(demand->handle->arena, demand->pod, node, resources_of(demand->handle),
                           mib_per_unit(node));
}

static struct node_lock lock(const struct scheme_handle *handle, const struct gpu_node *node)
{
    return vgpu_lock(handle, node, PATTERNS(LOCK_ANNOTATION));
}

static struct draft draft(const struct scheme_handle *handle, const struct gpu_node *node,
                          const struct gpu_request *wanted)
{
    /* The count alone takes all memory, and in every release. */
    struct vgpu_resources resources = *resources_of(handle);
    resources.percentage = (struct str){0};
    struct draft draft = vgpu_draft(handle->arena, wanted, &resources, mib_per_unit(node));
    draft.scheduler_name = STR(VOLCANO_SCHEDULER);
    return draft;
}

static const struct rule rule = {
    .role_of = role_of,
    .read_demand = read_demand,
    .place = place,
    .missed_scheduler = missed_scheduler,
    .wrong_unit = wrong_unit,
    .lock = lock,
    .draft = draft,
};

static const struct api_resource api_resources[] = {{
    .name = CONFIG_LIST,
    VGPU_CONFIG_MAP(CONFIG_MAP),
    .without = "Volcano's gpuMemoryFactor and MIG geometries are not known",
}};

const struct scheme scheme_volcano = {
    .name = "volcano",
    .needs.node.annotations = PATTERNS(REGISTER_ANNOTATION),
    .needs.node.resources = PATTERNS("volcano.sh/vgpu-*"),
    .needs.pod.annotations = PATTERNS(ALLOCATION_ANNOTATION),
    .needs.pod.resources = PATTERNS("volcano.sh/vgpu-*"),
    .needs.annotations =
        PATTERNS(VGPU_USE_TYPE, VGPU_AVOID_TYPE, USE_UUID_ANNOTATION, AVOID_UUID_ANNOTATION,
                 MODE_ANNOTATION, LOCK_ANNOTATION, GROUP_POLICY_ANNOTATION, VOLCANO_GROUP_KEYS),
    .needs.plugin_labels = PATTERNS("name=volcano-device-plugin"),
    .needs.plugin_flags = PATTERNS(FACTOR_FLAG "="),
    .needs.api_resources = {api_resources, COUNT_OF(api_resources)},
    .bookings = PATTERNS(ALLOCATION_ANNOTATION),
    .prepare = prepare,
    .bears_on_state = vgpu_config_depends_on,
    .is_requested_by = is_requested_by,
    .detect = detect,
    .account = account,
    .rule = &rule,
};
