#include "scheme/vgpu/config.h"

#include "codec/yaml.h"
#include "scheme/notices.h"

#define SETTING(path) ("data/" VGPU_CONFIG_KEY "/" YAML_TEXT "/" path)
#define OF_A_KIND(section)                                                                         \
    SETTING(section "/resource*"), SETTING(section "/commonWord"), SETTING(section "/memoryFactor")

/* Nothing else of the config can be read. A path cannot spell the '/' in a label's name, so a '*'
 * stands for it. */
const char *const vgpu_config_paths[] = {
    "metadata/labels/app.kubernetes.io*version",
    OF_A_KIND("*"),
    OF_A_KIND("*/configs"),
    SETTING("nvidia/defaultCores"),
    SETTING("nvidia/defaultGPUNum"),
    SETTING("nvidia/defaultMemory"),
    SETTING("nvidia/device*Scaling"),
    SETTING("nvidia/deviceSplitCount"),
    SETTING("nvidia/gpuMemoryFactor"),
    SETTING("nvidia/knownMigGeometries/models"),
    SETTING("nvidia/knownMigGeometries/allowedGeometries"),
    NULL,
};

/* Anyone may give a ConfigMap the same name, so the one beside the device plugin goes first. */
static const struct meta *choose_map(const struct scheme_handle *handle, const struct needs *needs)
{
    object_list maps =
        snapshot_objects(handle->arena, handle->snapshot, needs->api_resources.items->name);
    if (maps.len < 2)
        return maps.len ? maps.items[0] : NULL;

    struct map plugins = {0};
    const struct meta *chosen = NULL;
    MAP_FOR_EACH (struct pod, pod, &handle->snapshot->objects[KIND_POD])
        if (needs_name_plugin(needs, pod))
            map_put(&plugins, pod->meta.namespace, pod);
    for (size_t i = 0; i < maps.len && !chosen; i++)
        if (map_get(&plugins, maps.items[i]->namespace))
            chosen = maps.items[i];
    map_free(&plugins);
    if (chosen)
        return chosen;

    chosen = maps.items[0];
    notice_cluster(handle, NOTICE_UNREADABLE_OBJECT,
                   "%zu namespaces have a ConfigMap %.*s; the one in %.*s was used", maps.len,
                   STR_ARG(chosen->name), STR_ARG(chosen->namespace));
    return chosen;
}

bool vgpu_config_depends_on(const struct scheme_handle *handle, const struct pod *pod)
{
    return needs_name_plugin(handle->needs, pod);
}

static const struct doc *read_root(const struct scheme_handle *handle, const struct meta *map,
                                   const struct doc *body)
{
    struct str text = doc_text(doc_member(doc_get(body, "data"), STR(VGPU_CONFIG_KEY)));
    const struct doc *root;
    struct err err;
    if (yaml_parse(handle->arena, text, &root, &err) && doc_type(root) == DOC_OBJECT)
        return root;
    notice_cluster(handle, NOTICE_UNREADABLE_OBJECT,
                   "ConfigMap %.*s/%.*s has no readable " VGPU_CONFIG_KEY ", and was ignored",
                   STR_ARG(map->namespace), STR_ARG(map->name));
    return NULL;
}

static struct str renamed(const struct doc *nvidia, const char *key, struct str name)
{
    return str_or(doc_text_at(nvidia, key), name);
}

int64_t vgpu_config_number(const struct doc *section, const char *key, int64_t least)
{
    struct amount amount = ledger_bounded(amount_parse(doc_text_at(section, key)));
    return MAX(amount.value, least);
}

const struct vgpu_config *vgpu_config_read(const struct scheme_handle *handle,
                                           const struct needs *needs,
                                           const struct vgpu_resources *defaults)
{
    const struct meta *map = choose_map(handle, needs);
    const struct doc *body = unstructured_body(handle->arena, map);
    const struct doc *root = map ? read_root(handle, map, body) : NULL;
    const struct doc *nvidia = doc_get(root, "nvidia");
    struct vgpu_config *config = ARENA_NEW(handle->arena, struct vgpu_config);
    config->map = map;
    config->root = root;
    config->nvidia = nvidia;
    config->release =
        doc_text(doc_member(doc_get(body, "metadata.labels"), STR("app.kubernetes.io/version")));
    config->resources = (struct vgpu_resources){
        .count = renamed(nvidia, "resourceCountName", defaults->count),
        .memory = renamed(nvidia, "resourceMemoryName", defaults->memory),
        .percentage = renamed(nvidia, "resourceMemoryPercentageName", defaults->percentage),
        .cores = renamed(nvidia, "resourceCoreName", defaults->cores),
        .needs_count = str_is(doc_text_at(nvidia, "defaultGPUNum"), "0"),
        .takes_zero = defaults->takes_zero,
    };
    config->defaults = (struct vgpu_defaults){
        .count = vgpu_config_number(nvidia, "defaultGPUNum", 1),
        .memory = vgpu_config_number(nvidia, "defaultMemory", 0),
        .cores = vgpu_config_number(nvidia, "defaultCores", 0),
        .memory_factor = vgpu_config_number(nvidia, "memoryFactor", 1),
    };
    config->mig_models = mig_models_read(handle->arena, doc_get(nvidia, "knownMigGeometries"));
    return config;
}
