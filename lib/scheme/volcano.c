/* Volcano's vGPU. Its annotations are HAMi's in all but name, and count memory in blocks whose size
 * none of them records. */
#include "scheme/volcano.h"

#include "scheme/figures.h"
#include "scheme/vgpu_config.h"
#include "scheme/vgpu_demand.h"

#define REGISTER_ANNOTATION "volcano.sh/node-vgpu-register"

#define CONFIG_LIST "volcano-device-config"
#define CONFIG_MAP "volcano-vgpu-device-config"
#define FACTOR_FLAG "gpu-memory-factor"

static const struct vgpu_vendor vendor = {
    .source = VGPU_VOLCANO_REGISTER,
    .register_keys = PATTERNS(REGISTER_ANNOTATION),
    .allocation_keys = PATTERNS(VOLCANO_ALLOCATION),
    .resources = {.count = STR_INIT("volcano.sh/vgpu-number"),
                  .memory = STR_INIT("volcano.sh/vgpu-memory"),
                  .percentage = STR_INIT("volcano.sh/vgpu-memory-percentage"),
                  .cores = STR_INIT("volcano.sh/vgpu-cores")},
    .is_nvidia = true,
    .has_memory = true,
    .core_unit = VGPU_CORES_PERCENT,
    .mig_entry_is_request = true,
};

static const void *prepare(const struct books *books)
{
    return vgpu_config_read(books, &scheme_volcano.needs, &vendor.resources);
}

static bool is_requested_by(const struct books *books, const struct pod *pod)
{
    const struct vgpu_config *config = books->state;
    return vgpu_pod_wants_card(pod, &config->resources);
}

static enum claim claim(const struct books *books, const struct gpu_node *node)
{
    const struct vgpu_config *config = books->state;
    if (!vgpu_is_registered(node, &vendor) && !vgpu_is_in_use(node, &vendor))
        return CLAIM_NONE;
    struct vgpu_supply supply = {&vendor, config->resources};
    return vgpu_is_offered(node, &supply) ? CLAIM_ACTIVE : CLAIM_LEFTOVER;
}

struct str volcano_factor_flag(const struct gpu_node *node)
{
    struct str flag = {0};
    for (size_t i = 0; i < node->pods.len; i++) {
        const struct pod *pod = node->pods.items[i];
        if (needs_name_plugin(&scheme_volcano.needs, pod) &&
            (flag.len == 0 || !pod_is_terminating(pod)))
            flag = pod_flag(pod, FACTOR_FLAG);
    }
    return flag;
}

/* The default holds where nothing sets it, which takes a sight of the ConfigMaps to know. */
static struct amount configured_factor(const struct books *books, const struct gpu_node *node)
{
    const struct vgpu_config *config = books->state;
    const struct doc *factor = doc_get(config->nvidia, "gpuMemoryFactor");
    if (factor)
        return parse_positive(doc_text(factor));
    if (config->map)
        return config->nvidia ? amount_of(1) : AMOUNT_UNKNOWN;

    enum list_state state = snapshot_list(books->snapshot, CONFIG_LIST).state;
    if (state == LIST_UNREAD)
        ledger_notice(books->ledger, NOTICE_UNREAD, node, NULL,
                      "the input lacks ConfigMap " CONFIG_MAP
                      ", so gpuMemoryFactor is taken to be its default, 1");
    if (state == LIST_UNREAD || state == LIST_READ)
        return amount_of(1);
    books->ledger->is_partial = true;
    return AMOUNT_UNKNOWN;
}

static struct amount find_factor(const struct books *books, const struct gpu_node *node)
{
    struct str flag = volcano_factor_flag(node);
    struct amount factor = flag.len ? parse_positive(flag) : configured_factor(books, node);
    if (!factor.known)
        ledger_notice(books->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL,
                      "its memory is unknown, since %s could not be read",
                      flag.len ? "its plugin's --" FACTOR_FLAG
                               : "gpuMemoryFactor in ConfigMap " CONFIG_MAP);
    return factor;
}

static void account(const struct books *books, struct gpu_node *node)
{
    const struct vgpu_config *config = books->state;
    struct vgpu_supply supply = {&vendor, config->resources};
    struct vgpu_terms terms = {
        .scheme = &scheme_volcano,
        .supplies = {&supply, 1},
        .mib_per_unit = find_factor(books, node),
        .mig_models = config->mig_models,
    };
    vgpu_account(books, node, &terms);
}

static const struct side_list sides[] = {{
    .name = CONFIG_LIST,
    VGPU_CONFIG_MAP(CONFIG_MAP),
    .without = "Volcano's gpuMemoryFactor and MIG geometries are not known",
}};

const struct scheme scheme_volcano = {
    .name = "volcano",
    .needs.node.annotations = PATTERNS(REGISTER_ANNOTATION),
    .needs.node.resources = PATTERNS("volcano.sh/vgpu-*"),
    .needs.pod.annotations = PATTERNS(VOLCANO_ALLOCATION),
    .needs.pod.resources = PATTERNS("volcano.sh/vgpu-*"),
    .needs.annotations = PATTERNS(VGPU_USE_TYPE, VGPU_AVOID_TYPE, VOLCANO_USE_UUID,
                                  VOLCANO_AVOID_UUID, VOLCANO_MODE, VOLCANO_LOCK),
    .needs.plugin_labels = PATTERNS("name=volcano-device-plugin"),
    .needs.plugin_flags = PATTERNS(FACTOR_FLAG "="),
    .needs.sides = {sides, COUNT_OF(sides)},
    .prepare = prepare,
    .is_requested_by = is_requested_by,
    .claim = claim,
    .account = account,
    .rule = &volcano_rule,
};
