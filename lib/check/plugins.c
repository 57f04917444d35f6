#include "check/plugins.h"

#include "scheme/slots/resources.h"

#define VGPU_FLAGS                                                                                 \
    "mig-strategy=", "device-split-count=", "device-memory-scaling=", "device-cores-scaling="

/* Those that share cards come first, since their nodes may advertise plain GPUs too. */
static const struct plugin plugins[] = {
    {
        .name = "HAMi",
        .needs.plugin_labels = PATTERNS("app.kubernetes.io/component=hami-device-plugin"),
        .needs.plugin_flags = PATTERNS(VGPU_FLAGS, "disable-core-limit"),
        .nodes.annotations = PATTERNS("*.io/node-nvidia-register"),
        .needs_pod = true,
        .config_scheme = &scheme_hami,
    },
    {
        .name = "Volcano",
        .needs.plugin_labels = PATTERNS("name=volcano-device-plugin"),
        .needs.plugin_flags = PATTERNS(VGPU_FLAGS, "gpu-memory-factor="),
        .nodes.annotations = PATTERNS("volcano.sh/node-vgpu-register"),
        .nodes.resources = PATTERNS("volcano.sh/vgpu-*", "volcano.sh/gpu-*"),
        .needs_pod = true,
        .config_scheme = &scheme_volcano,
    },
    {
        .name = "gpushare",
        .needs.plugin_labels =
            PATTERNS("component=gpushare-device-plugin", "name=gpushare-device-plugin-ds"),
        .needs.plugin_flags = PATTERNS("memory-unit=", "health-check", "mps", "query-kubelet"),
        .nodes.resources = PATTERNS("aliyun.com/gpu-*"),
        .needs_pod = true,
    },
    {
        .name = "NVIDIA",
        .needs.plugin_labels =
            PATTERNS("name=nvidia-device-plugin-ds", "app.kubernetes.io/name=nvidia-device-plugin",
                     "app=nvidia-device-plugin-daemonset", "k8s-app=nvidia-gpu-device-plugin"),
        .needs.plugin_flags = PATTERNS("mig-strategy="),
        .nodes.resources = PATTERNS(NVIDIA_RESOURCES),
    },
    {
        .name = "NVIDIA DRA",
        .needs.plugin_labels = PATTERNS("nvidia-dra-driver-gpu-component=kubelet-plugin",
                                        "dra-driver-nvidia-gpu-component=kubelet-plugin"),
    },
    {
        .name = "AMD",
        .needs.plugin_labels = PATTERNS("name=amdgpu-dp-ds"),
        .nodes.resources = PATTERNS(AMD_RESOURCES),
    },
    {
        .name = "Intel",
        .needs.plugin_labels = PATTERNS("app=intel-gpu-plugin"),
        .nodes.resources = PATTERNS(INTEL_RESOURCES),
    },
    {
        .name = "Habana",
        .needs.plugin_labels = PATTERNS("name=habanalabs-device-plugin-ds"),
        .nodes.resources = PATTERNS(HABANA_RESOURCES),
    },
};

/* Where the device config holds what a flag would overrule. */
static const struct pair config_keys[] = {
    {STR_INIT("device-split-count"), STR_INIT("deviceSplitCount")},
    {STR_INIT("device-memory-scaling"), STR_INIT("deviceMemoryScaling")},
    {STR_INIT("device-cores-scaling"), STR_INIT("deviceCoreScaling")},
    {STR_INIT("gpu-memory-factor"), STR_INIT("gpuMemoryFactor")},
};

/* No command line and no environment: these objects go into snapshots as they are. */
static const struct api_resource daemon_sets = {
    .name = DAEMON_SET_LIST,
    .kind = "DaemonSet",
    .resource = "daemonsets",
    .api_versions = PATTERNS("apps/v1"),
    .kept_paths = PATTERNS("spec/template/metadata/labels", "spec/template/spec/nodeSelector",
                           "spec/template/spec/affinity/nodeAffinity/required*",
                           "spec/template/spec/tolerations", "spec/template/spec/hostNetwork"),
};

void plugins_widen(struct arena *arena, struct read_set *read_set)
{
    for (size_t i = 0; i < COUNT_OF(plugins); i++)
        VEC_PUSH(arena, &read_set->needs, plugins[i].needs);
    VEC_PUSH(arena, &read_set->needs,
             (struct needs){.api_resources = {&daemon_sets, 1}, .always_lists = true});
}

const struct plugin *plugin_of_pod(const struct pod *pod, struct str owner)
{
    /* NVIDIA's chart gives its other pods the labels of the plugin. */
    if (str_contains(owner, STR("feature-discovery")) ||
        str_contains(owner, STR("mps-control-daemon")))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(plugins); i++)
        if (needs_name_plugin(&plugins[i].needs, pod))
            return &plugins[i];
    return NULL;
}

const struct plugin *plugin_of_node(const struct node *node)
{
    for (size_t i = 0; i < COUNT_OF(plugins); i++)
        if (marks_node(&plugins[i].nodes, node))
            return &plugins[i];
    return NULL;
}

static struct str owner_name(const struct pod *pod)
{
    FOR_EACH (const struct owner, owner, pod->meta.owners)
        if (str_is(owner->kind, "DaemonSet"))
            return owner->name;
    return pod->meta.name;
}

plugin_pod_list plugin_pods(struct arena *arena, const struct snapshot *snapshot)
{
    plugin_pod_list found = {0};
    object_list pods = snapshot_sorted(arena, snapshot, KIND_POD);
    for (size_t i = 0; i < pods.len; i++) {
        const struct pod *pod = (const struct pod *)pods.items[i];
        struct str owner = owner_name(pod);
        const struct plugin *plugin = plugin_of_pod(pod, owner);
        if (plugin)
            VEC_PUSH(arena, &found, (struct plugin_pod){plugin, pod, owner});
    }
    return found;
}

static struct plugin_setting configured(struct arena *arena, struct str name,
                                        const struct vgpu_config *config)
{
    struct plugin_setting setting = {.name = name};
    for (size_t i = 0; config && i < COUNT_OF(config_keys); i++)
        if (str_equal(config_keys[i].key, name))
            setting.value =
                str_copy(arena, doc_text(doc_member(config->nvidia, config_keys[i].value)));
    if (config && setting.value.len)
        setting.source = str_format(arena, "ConfigMap %.*s/%.*s", STR_ARG(config->map->namespace),
                                    STR_ARG(config->map->name));
    return setting;
}

plugin_setting_list plugin_settings(struct arena *arena, const struct plugin *plugin,
                                    const struct pod *pod, const struct vgpu_config *config)
{
    plugin_setting_list settings = {0};
    for (const char *const *flag = plugin->needs.plugin_flags; flag && *flag; flag++) {
        struct str name = str_from(*flag);
        str_strip_suffix(&name, STR("="));
        struct str value = pod_flag(pod, str_copy(arena, name).ptr);
        struct plugin_setting setting = value.len
                                            ? (struct plugin_setting){name, value, STR("flag")}
                                            : configured(arena, name, config);
        VEC_PUSH(arena, &settings, setting);
    }
    return settings;
}
