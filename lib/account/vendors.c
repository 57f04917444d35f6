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

#define ASCEND(chip) \
    {.register_keys = PATTERNS("hami.io/node-register-" chip), \
     .allocation_keys = ALLOCATED(chip), \
     .resources = RESOURCES("huawei.com/" chip, "huawei.com/" chip "-memory", \
                            "huawei.com/" chip "-core")}

#define ILUVATAR(chip) \
    {.register_keys = PATTERNS("hami.io/node-" chip "-register"), \
     .allocation_keys = ALLOCATED(chip), \
     .resources = RESOURCES("iluvatar.ai/" chip "-vgpu", "iluvatar.ai/" chip ".vMem", \
                            "iluvatar.ai/" chip ".vCore"), \
     .core_unit = VGPU_CORES_PERCENT}
// clang-format on

/* HAMi's part is as of v2.10.0. The cards of a node with two vendors are numbered in this order. */
static const struct vendor built_in[] = {
    {
        .name = "NVIDIA",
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
        .hami_kinds = KINDS(
            {.register_keys = PATTERNS("hami.io/node-dcu-register"),
             .allocation_keys = ALLOCATED("dcu"),
             .resources = RESOURCES("hygon.com/dcunum", "hygon.com/dcumem", "hygon.com/dcucores"),
             .core_unit = VGPU_CORES_PERCENT}),
        .hami_pod_resources = PATTERNS("hygon.com/*"),
    },
    {
        .name = "Huawei",
        .hami_kinds = KINDS(ASCEND("Ascend910A"), ASCEND("Ascend910B2"), ASCEND("Ascend910B3"),
                            ASCEND("Ascend910B4"), ASCEND("Ascend910B4-1"), ASCEND("Ascend910C"),
                            ASCEND("Ascend310P")),
        .hami_pod_resources = PATTERNS("huawei.com/Ascend*"),
    },
    {
        .name = "Iluvatar",
        /* The last is that of v2.6.0. */
        .hami_kinds =
            KINDS(ILUVATAR("MR-V100"), ILUVATAR("MR-V50"), ILUVATAR("BI-V150"), ILUVATAR("BI-V100"),
                  {.source = VGPU_UNLISTED,
                   .allocation_keys = ALLOCATED("iluvatar-vgpu"),
                   .core_unit = VGPU_CORES_PERCENT}),
        .hami_pod_resources = PATTERNS("iluvatar.ai/*"),
        .hami_node_resources = PATTERNS("iluvatar.ai/*"),
    },
    {
        .name = "Cambricon",
        .hami_kinds =
            KINDS({.source = VGPU_CAPACITY,
                   .allocation_keys = ALLOCATED("cambricon-mlu"),
                   .resources = RESOURCES("cambricon.com/vmlu", "cambricon.com/mlu.smlu.vmemory",
                                          "cambricon.com/mlu.smlu.vcore"),
                   .core_unit = VGPU_CORES_PERCENT,
                   .capacity = {.id_word = "cambricon-mlu",
                                .cores_per_card = 100,
                                .mib_per_unit = 256,
                                .slots = 100}}),
        .hami_pod_resources = PATTERNS("cambricon.com/*"),
    },
    {
        .name = "Moore Threads",
        .hami_kinds = KINDS({.source = VGPU_CAPACITY,
                             .allocation_keys = ALLOCATED("mthreads-vgpu"),
                             .resources = RESOURCES("mthreads.com/vgpu", "mthreads.com/sgpu-memory",
                                                    "mthreads.com/sgpu-core"),
                             .core_unit = VGPU_CORES_NATIVE,
                             .capacity = {.id_word = "mthreads",
                                          .cores_per_card = 16,
                                          .mib_per_unit = 512,
                                          .slots = 100}}),
        .hami_pod_resources = PATTERNS("mthreads.com/*"),
    },
    {
        .name = "MetaX",
        .hami_kinds = KINDS({.source = VGPU_METAX_REGISTER,
                             .register_keys = PATTERNS("metax-tech.com/node-gpu-devices"),
                             .allocation_keys = ALLOCATED("metax-sgpu"),
                             .resources = RESOURCES("metax-tech.com/sgpu", "metax-tech.com/vmemory",
                                                    "metax-tech.com/vcore"),
                             .core_unit = VGPU_CORES_PERCENT},
                            {.source = VGPU_CAPACITY,
                             .allocation_keys = ALLOCATED("metax-gpu"),
                             .resources.count = STR_INIT("metax-tech.com/gpu"),
                             .capacity = {.id_word = "metax", .slots = 1},
                             .lacks_memory = true}),
        .hami_pod_resources = PATTERNS("metax-tech.com/*"),
    },
    {
        .name = "Kunlunxin",
        .hami_kinds =
            KINDS({.register_keys = PATTERNS("hami.io/node-register-xpu"),
                   .allocation_keys = ALLOCATED("xpu"),
                   .resources = RESOURCES("kunlunxin.com/vxpu", "kunlunxin.com/vxpu-memory", "")},
                  {.source = VGPU_CAPACITY,
                   .allocation_keys = PATTERNS("hami.io/kunlun-allocated"),
                   .resources.count = STR_INIT("kunlunxin.com/xpu"),
                   .capacity.id_word = "kunlun",
                   .lacks_memory = true}),
        .hami_pod_resources = PATTERNS("kunlunxin.com/*"),
    },
    {
        .name = "Enflame",
        .hami_kinds = KINDS({.source = VGPU_UNLISTED,
                             .register_keys = PATTERNS("enflame.com/gcu-drs-capacity"),
                             .allocation_keys = ALLOCATED("enflame-vgpu"),
                             .resources = RESOURCES("enflame.com/drs-gcu", "enflame.com/gcu-memory",
                                                    "enflame.com/gcu-core")},
                            {.source = VGPU_CAPACITY,
                             .allocation_keys = ALLOCATED("enflame-gcu"),
                             .resources.count = STR_INIT("enflame.com/gcu"),
                             .capacity = {.id_word = "GCU", .slots = 1},
                             .lacks_memory = true}),
        .hami_pod_resources = PATTERNS("enflame.com/*"),
    },
    {
        .name = "AMD",
        .resources = PATTERNS("amd.com/gpu", "amd.com/spx_*", "amd.com/dpx_*", "amd.com/tpx_*",
                              "amd.com/qpx_*", "amd.com/cpx_*"),
        .card_resources = PATTERNS("amd.com/gpu"),
        .plugin_labels = PATTERNS("name=amdgpu-dp-ds"),
        .describe = describe_amd,
        .hami_kinds =
            KINDS({.register_keys = PATTERNS("hami.io/node-amd-register"),
                   .allocation_keys = ALLOCATED("amd"),
                   .resources = RESOURCES("amd.com/gpu", "amd.com/gpumem", "amd.com/gpucores"),
                   .core_unit = VGPU_CORES_NATIVE}),
        .hami_pod_resources = PATTERNS("amd.com/gpumem", "amd.com/gpucores"),
    },
    {
        .name = "Intel",
        .resources = PATTERNS("gpu.intel.com/i915", "gpu.intel.com/xe"),
        .card_resources = PATTERNS("gpu.intel.com/i915", "gpu.intel.com/xe"),
        .plugin_labels = PATTERNS("app=intel-gpu-plugin"),
        .describe = describe_intel,
        .count_cards = intel_card_count,
    },
    {
        .name = "Habana",
        .resources = PATTERNS("habana.ai/*"),
        .card_resources = PATTERNS("habana.ai/gaudi"),
        .plugin_labels = PATTERNS("name=habanalabs-device-plugin-ds"),
        .dra_drivers = PATTERNS("gaudi.intel.com"),
    },
    {
        .name = "AWS",
        /* An allocation's cores are a bit mask, and so have no unit. */
        .hami_kinds =
            KINDS({.source = VGPU_CAPACITY,
                   .allocation_keys = ALLOCATED("aws-neuron"),
                   .resources = RESOURCES("aws.amazon.com/neuron", "", "aws.amazon.com/neuroncore"),
                   .capacity.id_word = "AWSNeuron",
                   .lacks_memory = true}),
        .hami_pod_resources = PATTERNS("aws.amazon.com/neuron*"),
    },
    {
        .name = "Vastai",
        .hami_kinds = KINDS({.register_keys = PATTERNS("hami.io/node-va-register"),
                             .allocation_keys = ALLOCATED("Vastai"),
                             .resources.count = STR_INIT("vastaitech.com/va"),
                             .lacks_memory = true}),
        .hami_pod_resources = PATTERNS("vastaitech.com/*"),
    },
    {
        .name = "Biren",
        .hami_kinds = KINDS({.register_keys = PATTERNS("hami.io/node-biren-register"),
                             .allocation_keys = ALLOCATED("Biren"),
                             .resources.count = STR_INIT("birentech.com/gpu"),
                             .lacks_memory = true}),
        .hami_pod_resources = PATTERNS("birentech.com/*"),
    },
};

const struct vendors *vendors_new(struct arena *arena, vendor_list added)
{
    struct vendors *all = ARENA_NEW(arena, struct vendors);
    /* These name no vendor. NVIDIA, AMD, Intel and the example driver all use gpu.<domain>. */
    all->node_labels =
        patterns_add(arena, provider_gpu_labels, PATTERNS("karpenter.k8s.aws/instance-gpu-name"));
    all->dra_drivers = patterns_add(arena, NULL, PATTERNS("gpu.*"));
    for (size_t i = 0; i < COUNT_OF(built_in) + added.len; i++) {
        const struct vendor *row =
            VEC_PUSH(arena, &all->rows,
                     i < COUNT_OF(built_in) ? built_in[i] : added.items[i - COUNT_OF(built_in)]);
        all->node_labels = patterns_add(arena, all->node_labels, row->node_labels);
        all->resources = patterns_add(arena, all->resources, row->resources);
        all->card_resources = patterns_add(arena, all->card_resources, row->card_resources);
        all->dra_drivers = patterns_add(arena, all->dra_drivers, row->dra_drivers);
        all->dra_classes = patterns_add(arena, all->dra_classes, row->dra_classes);
    }
    return all;
}
