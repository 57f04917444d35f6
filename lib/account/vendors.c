#include "account/vendors.h"

#include "scheme/gpu_labels.h"
#include "scheme/slots/resources.h"
#include "scheme/slots/vendor_labels.h"
#include "scheme/vgpu/kind.h"

// clang-format off
#define KIND_ARRAY(...) ((const struct vgpu_kind[]){__VA_ARGS__})
#define KINDS(...) {KIND_ARRAY(__VA_ARGS__), COUNT_OF(KIND_ARRAY(__VA_ARGS__))}
#define ALLOCATED(word) PATTERNS("hami.io/" word "-devices-allocated")
#define RESOURCES(count_name, memory_name, cores_name) \
    {.count = STR_INIT(count_name), .memory = STR_INIT(memory_name), .cores = STR_INIT(cores_name)}

#define SECTION(name) {name, "resourceCountName", "resourceMemoryName", "resourceCoreName"}

#define HYGON(word) \
    {.register_keys = PATTERNS("hami.io/node-" word "-register"), \
     .allocation_keys = ALLOCATED(word), \
     .resources = RESOURCES("hygon.com/" word "num", "hygon.com/" word "mem", \
                            "hygon.com/" word "cores"), \
     .config = SECTION("hygon"), \
     .mib_per_unit = 1, \
     .core_unit = VGPU_CORES_PERCENT}
// clang-format on

/* HAMi's part is as of v2.10.0. The cards of a node with two vendors are numbered in this order. */
static const struct vendor table[] = {
    {
        .name = "NVIDIA",
        .domains = PATTERNS("nvidia.com"),
        .node_labels = PATTERNS("nvidia.com/gpu.present", "nvidia.com/gpu.product",
                                "feature.node.kubernetes.io/pci-10de.present",
                                "feature.node.kubernetes.io/pci-0300_10de.present",
                                "feature.node.kubernetes.io/pci-0302_10de.present"),
        .resources = PATTERNS(NVIDIA_RESOURCES), /* the slot schemes describe them */
        .card_resources = PATTERNS(NVIDIA_GPU),
        .plugin_labels =
            PATTERNS("name=nvidia-device-plugin-ds", "app.kubernetes.io/name=nvidia-device-plugin",
                     "app=nvidia-device-plugin-daemonset", "k8s-app=nvidia-gpu-device-plugin"),
        .plugin_flags = PATTERNS("mig-strategy="),
        .dra_plugin_labels = PATTERNS("nvidia-dra-driver-gpu-component=kubelet-plugin",
                                      "dra-driver-nvidia-gpu-component=kubelet-plugin"),
        .dra_classes = PATTERNS("mig.nvidia.com", "vfio.gpu.nvidia.com"),
        .hami_kinds = KINDS(
            {.register_keys =
                 PATTERNS("hami.io/node-nvidia-register", "4pd.io/node-nvidia-register"),
             .allocation_keys = PATTERNS("hami.io/vgpu-devices-allocated",
                                         "hami.sh/vgpu-devices-allocated", "4pd.io/vgpu-ids-new"),
             .resources = {.count = STR_INIT("nvidia.com/gpu"),
                           .memory = STR_INIT("nvidia.com/gpumem"),
                           .percentage = STR_INIT("nvidia.com/gpumem-percentage"),
                           .cores = STR_INIT("nvidia.com/gpucores")},
             .is_nvidia = true,
             .core_unit = VGPU_CORES_PERCENT}),
        .hami_pod_resources = PATTERNS("nvidia.com/gpumem*", "nvidia.com/gpucores"),
    },
    {
        .name = "Hygon",
        .domains = PATTERNS("hygon.com"),
        .card_resources = PATTERNS("hygon.com/dcu"),
        .dra_drivers = PATTERNS("dra.hygon.com"),
        .hami_kinds = KINDS(HYGON("dcu"), HYGON("hcu")),
        .hami_pod_resources = PATTERNS("hygon.com/*"),
        .hami_node_resources = PATTERNS("hygon.com/*cunum"),
    },
    {
        .name = "Huawei",
        .domains = PATTERNS("huawei.com"),
        .card_resources =
            PATTERNS("huawei.com/Ascend310", "huawei.com/Ascend310P", "huawei.com/Ascend910"),
        .hami_kinds = KINDS(
            {.words = "Ascend*",
             .register_keys = PATTERNS("hami.io/node-register-*"),
             .allocation_keys = ALLOCATED("*"),
             .resources = RESOURCES("huawei.com/*", "huawei.com/*-memory", "huawei.com/*-core"),
             .config = {"vnpus", "resourceName", "resourceMemoryName", "resourceCoreName"},
             .mib_per_unit = 1,
             .sizing = VGPU_SIZE_BY_TEMPLATE,
             .is_volcanos_too = true}),
        .hami_pod_resources = PATTERNS("huawei.com/Ascend*"),
    },
    {
        .name = "Iluvatar",
        .domains = PATTERNS("iluvatar.ai", "iluvatar.com"),
        /* The second is that of v2.7.0 and before. */
        .hami_kinds =
            KINDS({.words = "*",
                   .register_keys = PATTERNS("hami.io/node-*-register"),
                   .allocation_keys = ALLOCATED("*"),
                   .resources =
                       RESOURCES("iluvatar.ai/*-vgpu", "iluvatar.ai/*.vMem", "iluvatar.ai/*.vCore"),
                   .config = SECTION("iluvatars"),
                   .mib_per_unit = 256,
                   .core_unit = VGPU_CORES_PERCENT},
                  {.source = VGPU_CAPACITY,
                   .allocation_keys = ALLOCATED("iluvatar-vgpu"),
                   .resources = RESOURCES("iluvatar.ai/vgpu", "iluvatar.ai/vcuda-memory",
                                          "iluvatar.ai/vcuda-core"),
                   .config = SECTION("iluvatar"),
                   .mib_per_unit = 256,
                   .core_unit = VGPU_CORES_PERCENT,
                   .capacity = {.id_word = "iluvatar", .cores_per_card = 100, .slots = 100}}),
        .hami_pod_resources = PATTERNS("iluvatar.ai/*"),
        .hami_node_resources = PATTERNS("iluvatar.ai/*"),
    },
    {
        .name = "Cambricon",
        .domains = PATTERNS("cambricon.com"),
        .hami_kinds =
            KINDS({.source = VGPU_CAPACITY,
                   .allocation_keys = ALLOCATED("cambricon-mlu"),
                   .resources = RESOURCES("cambricon.com/vmlu", "cambricon.com/mlu.smlu.vmemory",
                                          "cambricon.com/mlu.smlu.vcore"),
                   .config = SECTION("cambricon"),
                   .mib_per_unit = 256,
                   .core_unit = VGPU_CORES_PERCENT,
                   .capacity = {.id_word = "cambricon-mlu", .cores_per_card = 100, .slots = 100}}),
        .hami_pod_resources = PATTERNS("cambricon.com/*"),
    },
    {
        .name = "Moore Threads",
        .domains = PATTERNS("mthreads.com"),
        .hami_kinds =
            KINDS({.source = VGPU_CAPACITY,
                   .allocation_keys = ALLOCATED("mthreads-vgpu"),
                   .resources = RESOURCES("mthreads.com/vgpu", "mthreads.com/sgpu-memory",
                                          "mthreads.com/sgpu-core"),
                   .config = SECTION("mthreads"),
                   .mib_per_unit = 512,
                   .sizing = VGPU_SIZE_OF_ONE_CARD,
                   .core_unit = VGPU_CORES_NATIVE,
                   .capacity = {.id_word = "mthreads", .cores_per_card = 16, .slots = 100}}),
        .hami_pod_resources = PATTERNS("mthreads.com/*"),
    },
    {
        .name = "MetaX",
        .domains = PATTERNS("metax-tech.com"),
        .card_resources = PATTERNS("metax-tech.com/gpu"),
        .hami_kinds = KINDS(
            {.source = VGPU_METAX_REGISTER,
             .register_keys = PATTERNS("metax-tech.com/node-gpu-devices"),
             .allocation_keys = ALLOCATED("metax-sgpu"),
             .resources =
                 RESOURCES("metax-tech.com/sgpu", "metax-tech.com/vmemory", "metax-tech.com/vcore"),
             .config = {"metax", "resourceVCountName", "resourceVMemoryName", "resourceVCoreName"},
             .mib_per_unit = 1024,
             .sizing = VGPU_SIZE_MAY_BE_BYTES,
             .core_unit = VGPU_CORES_PERCENT},
            {.source = VGPU_CAPACITY,
             .allocation_keys = ALLOCATED("metax-gpu"),
             .resources.count = STR_INIT("metax-tech.com/gpu"),
             .config = {"metax", .count = "resourceCountName"},
             .capacity = {.id_word = "metax", .slots = 1},
             .lacks_memory = true}),
        .hami_pod_resources = PATTERNS("metax-tech.com/*"),
    },
    {
        .name = "Kunlunxin",
        .domains = PATTERNS("kunlunxin.com"),
        .card_resources = PATTERNS("kunlunxin.com/xpu"),
        .hami_kinds =
            KINDS({.register_keys = PATTERNS("hami.io/node-register-xpu"),
                   .allocation_keys = ALLOCATED("xpu"),
                   .resources = RESOURCES("kunlunxin.com/vxpu", "kunlunxin.com/vxpu-memory", ""),
                   .config = {"kunlun", "resourceVCountName", .memory = "resourceVMemoryName"},
                   .mib_per_unit = 1},
                  {.source = VGPU_CAPACITY,
                   .allocation_keys = PATTERNS("hami.io/kunlun-allocated"),
                   .resources.count = STR_INIT("kunlunxin.com/xpu"),
                   .config = {"kunlun", .count = "resourceCountName"},
                   .capacity.id_word = "kunlun",
                   .lacks_memory = true}),
        .hami_pod_resources = PATTERNS("kunlunxin.com/*"),
    },
    {
        .name = "Enflame",
        .domains = PATTERNS("enflame.com"),
        .card_resources = PATTERNS("enflame.com/gcu"),
        .hami_kinds = KINDS({.source = VGPU_UNLISTED,
                             .register_keys = PATTERNS("enflame.com/gcu-drs-capacity"),
                             .allocation_keys = ALLOCATED("enflame-vgpu"),
                             .resources = RESOURCES("enflame.com/drs-gcu", "enflame.com/gcu-memory",
                                                    "enflame.com/gcu-core"),
                             .config = {"enflame", "resourceNameDRSGCU", "resourceNameGCUMemory",
                                        "resourceNameGCUCore"}},
                            {.source = VGPU_CAPACITY,
                             .allocation_keys = ALLOCATED("enflame-gcu"),
                             .resources.count = STR_INIT("enflame.com/gcu"),
                             .config = {"enflame", .count = "resourceNameGCU"},
                             .capacity = {.id_word = "GCU", .slots = 1},
                             .lacks_memory = true}),
        .hami_pod_resources = PATTERNS("enflame.com/*"),
    },
    {
        .name = "AMD",
        .domains = PATTERNS("amd.com"),
        .node_labels =
            PATTERNS("amd.com/gpu.*", "beta.amd.com/gpu.*", "feature.node.kubernetes.io/amd-gpu",
                     "feature.node.kubernetes.io/amd-vgpu"),
        .resources = PATTERNS("amd.com/gpu", "amd.com/spx_*", "amd.com/dpx_*", "amd.com/tpx_*",
                              "amd.com/qpx_*", "amd.com/cpx_*"),
        .card_resources = PATTERNS("amd.com/gpu"),
        .plugin_labels = PATTERNS("name=amdgpu-dp-ds"),
        .describe = describe_amd,
        .hami_kinds =
            KINDS({.register_keys = PATTERNS("hami.io/node-amd-register"),
                   .allocation_keys = ALLOCATED("amd"),
                   .resources = RESOURCES("amd.com/gpu", "amd.com/gpumem", "amd.com/gpucores"),
                   .config = SECTION("amd"),
                   .mib_per_unit = 1,
                   .core_unit = VGPU_CORES_NATIVE}),
        .hami_pod_resources = PATTERNS("amd.com/gpumem", "amd.com/gpucores"),
    },
    {
        .name = "Intel",
        .domains = PATTERNS("gpu.intel.com"),
        .node_labels = PATTERNS("gpu.intel.com/*", "intel.feature.node.kubernetes.io/gpu"),
        .resources = PATTERNS("gpu.intel.com/i915", "gpu.intel.com/xe"),
        .card_resources = PATTERNS("gpu.intel.com/i915", "gpu.intel.com/xe"),
        .plugin_labels = PATTERNS("app=intel-gpu-plugin"),
        .describe = describe_intel,
        .count_cards = intel_card_count,
    },
    {
        .name = "Habana",
        .domains = PATTERNS("habana.ai"),
        .resources = PATTERNS("habana.ai/*"),
        .card_resources = PATTERNS("habana.ai/gaudi"),
        .plugin_labels = PATTERNS("name=habanalabs-device-plugin-ds"),
        .dra_drivers = PATTERNS("gaudi.intel.com"),
    },
    {
        .name = "AWS",
        .node_labels = PATTERNS("*/instance-accelerator-name"),
        .card_resources = PATTERNS("aws.amazon.com/neuron"),
        /* An allocation's cores are a bit mask, and so have no unit. */
        .hami_kinds =
            KINDS({.source = VGPU_CAPACITY,
                   .allocation_keys = ALLOCATED("aws-neuron"),
                   .resources = RESOURCES("aws.amazon.com/neuron", "", "aws.amazon.com/neuroncore"),
                   .config = SECTION("awsneuron"),
                   .capacity.id_word = "AWSNeuron",
                   .lacks_memory = true}),
        .hami_pod_resources = PATTERNS("aws.amazon.com/neuron*"),
    },
    {
        .name = "Vastai",
        .domains = PATTERNS("vastaitech.com"),
        .card_resources = PATTERNS("vastaitech.com/va"),
        .hami_kinds = KINDS({.register_keys = PATTERNS("hami.io/node-va-register"),
                             .allocation_keys = ALLOCATED("Vastai"),
                             .resources.count = STR_INIT("vastaitech.com/va"),
                             .config = SECTION("vastai"),
                             .lacks_memory = true}),
        .hami_pod_resources = PATTERNS("vastaitech.com/*"),
    },
    {
        .name = "Biren",
        .domains = PATTERNS("birentech.com"),
        .card_resources = PATTERNS("birentech.com/gpu"),
        .hami_kinds = KINDS({.register_keys = PATTERNS("hami.io/node-biren-register"),
                             .allocation_keys = ALLOCATED("Biren"),
                             .resources.count = STR_INIT("birentech.com/gpu"),
                             .config = SECTION("biren"),
                             .lacks_memory = true}),
        .hami_pod_resources = PATTERNS("birentech.com/*"),
    },
};

struct vendors *vendors_new(struct arena *arena, str_list users_resources)
{
    struct vendors *all = ARENA_NEW(arena, struct vendors);
    all->rows = (vendor_list){table, COUNT_OF(table)};
    /* These name no vendor. NVIDIA, AMD, Intel and the example driver all use gpu.<domain>, and
     * HAMi has drivers for several. */
    all->node_labels =
        patterns_add(arena, provider_gpu_labels,
                     PATTERNS(INSTANCE_MODEL_LABELS, "doks.digitalocean.com/gpu-model"));
    all->dra_drivers = patterns_add(arena, NULL, PATTERNS("gpu.*", "*.project-hami.io"));
    FOR_EACH (const struct vendor, row, all->rows) {
        all->domains = patterns_add(arena, all->domains, row->domains);
        all->node_labels = patterns_add(arena, all->node_labels, row->node_labels);
        all->resources = patterns_add(arena, all->resources, row->resources);
        all->card_resources = patterns_add(arena, all->card_resources, row->card_resources);
        all->dra_drivers = patterns_add(arena, all->dra_drivers, row->dra_drivers);
        all->dra_classes = patterns_add(arena, all->dra_classes, row->dra_classes);
    }
    FOR_EACH (const struct str, resource, users_resources)
        all->found_resources =
            patterns_add(arena, all->found_resources, PATTERNS(str_copy(arena, *resource).ptr));
    all->card_resources = patterns_add(arena, all->card_resources, all->found_resources);
    return all;
}
