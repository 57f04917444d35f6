#include "scheme/vgpu/hami_vendors.h"

#define ALLOCATED(word) PATTERNS("hami.io/" word "-devices-allocated")

#define RESOURCES(count_name, memory_name, cores_name)                                             \
    {                                                                                              \
        .count = STR_INIT(count_name), .memory = STR_INIT(memory_name),                            \
        .cores = STR_INIT(cores_name)                                                              \
    }

#define ASCEND(chip)                                                                               \
    {                                                                                              \
        .register_keys = PATTERNS("hami.io/node-register-" chip),                                  \
        .allocation_keys = ALLOCATED(chip),                                                        \
        .resources = RESOURCES("huawei.com/" chip, "huawei.com/" chip "-memory",                   \
                               "huawei.com/" chip "-core"),                                        \
        .has_memory = true,                                                                        \
    }

#define ILUVATAR(chip)                                                                             \
    {                                                                                              \
        .register_keys = PATTERNS("hami.io/node-" chip "-register"),                               \
        .allocation_keys = ALLOCATED(chip),                                                        \
        .resources = RESOURCES("iluvatar.ai/" chip "-vgpu", "iluvatar.ai/" chip ".vMem",           \
                               "iluvatar.ai/" chip ".vCore"),                                      \
        .has_memory = true, .core_unit = VGPU_CORES_PERCENT,                                       \
    }

/* As of HAMi v2.10.0. NVIDIA's row has to come first. */
static const struct vgpu_vendor vendors[] = {
    {
        .register_keys = PATTERNS("hami.io/node-nvidia-register", "4pd.io/node-nvidia-register"),
        .allocation_keys = PATTERNS("hami.io/vgpu-devices-allocated",
                                    "hami.sh/vgpu-devices-allocated", "4pd.io/vgpu-ids-new"),
        .resources = {.count = STR_INIT("nvidia.com/gpu"),
                      .memory = STR_INIT("nvidia.com/gpumem"),
                      .percentage = STR_INIT("nvidia.com/gpumem-percentage"),
                      .cores = STR_INIT("nvidia.com/gpucores")},
        .is_nvidia = true,
        .has_memory = true,
        .core_unit = VGPU_CORES_PERCENT,
    },
    {
        .register_keys = PATTERNS("hami.io/node-dcu-register"),
        .allocation_keys = ALLOCATED("dcu"),
        .resources = RESOURCES("hygon.com/dcunum", "hygon.com/dcumem", "hygon.com/dcucores"),
        .has_memory = true,
        .core_unit = VGPU_CORES_PERCENT,
    },
    ASCEND("Ascend910A"),
    ASCEND("Ascend910B2"),
    ASCEND("Ascend910B3"),
    ASCEND("Ascend910B4"),
    ASCEND("Ascend910B4-1"),
    ASCEND("Ascend910C"),
    ASCEND("Ascend310P"),
    ILUVATAR("MR-V100"),
    ILUVATAR("MR-V50"),
    ILUVATAR("BI-V150"),
    ILUVATAR("BI-V100"),
    {
        /* Iluvatar at v2.6.0. */
        .source = VGPU_UNLISTED,
        .allocation_keys = ALLOCATED("iluvatar-vgpu"),
        .has_memory = true,
        .core_unit = VGPU_CORES_PERCENT,
    },
    {
        .source = VGPU_CAPACITY,
        .allocation_keys = ALLOCATED("cambricon-mlu"),
        .resources = RESOURCES("cambricon.com/vmlu", "cambricon.com/mlu.smlu.vmemory",
                               "cambricon.com/mlu.smlu.vcore"),
        .has_memory = true,
        .core_unit = VGPU_CORES_PERCENT,
        .capacity =
            {.id_word = "cambricon-mlu", .cores_per_card = 100, .mib_per_unit = 256, .slots = 100},
    },
    {
        .source = VGPU_CAPACITY,
        .allocation_keys = ALLOCATED("mthreads-vgpu"),
        .resources =
            RESOURCES("mthreads.com/vgpu", "mthreads.com/sgpu-memory", "mthreads.com/sgpu-core"),
        .has_memory = true,
        .core_unit = VGPU_CORES_NATIVE,
        .capacity =
            {.id_word = "mthreads", .cores_per_card = 16, .mib_per_unit = 512, .slots = 100},
    },
    {
        .source = VGPU_METAX_REGISTER,
        .register_keys = PATTERNS("metax-tech.com/node-gpu-devices"),
        .allocation_keys = ALLOCATED("metax-sgpu"),
        .resources =
            RESOURCES("metax-tech.com/sgpu", "metax-tech.com/vmemory", "metax-tech.com/vcore"),
        .has_memory = true,
        .core_unit = VGPU_CORES_PERCENT,
    },
    {
        .source = VGPU_CAPACITY,
        .allocation_keys = ALLOCATED("metax-gpu"),
        .resources.count = STR_INIT("metax-tech.com/gpu"),
        .capacity = {.id_word = "metax", .slots = 1},
    },
    {
        .register_keys = PATTERNS("hami.io/node-register-xpu"),
        .allocation_keys = ALLOCATED("xpu"),
        .resources = RESOURCES("kunlunxin.com/vxpu", "kunlunxin.com/vxpu-memory", ""),
        .has_memory = true,
    },
    {
        .source = VGPU_CAPACITY,
        .allocation_keys = PATTERNS("hami.io/kunlun-allocated"),
        .resources.count = STR_INIT("kunlunxin.com/xpu"),
        .capacity.id_word = "kunlun",
    },
    {
        .source = VGPU_UNLISTED,
        .register_keys = PATTERNS("enflame.com/gcu-drs-capacity"),
        .allocation_keys = ALLOCATED("enflame-vgpu"),
        .resources =
            RESOURCES("enflame.com/drs-gcu", "enflame.com/gcu-memory", "enflame.com/gcu-core"),
        .has_memory = true,
    },
    {
        .source = VGPU_CAPACITY,
        .allocation_keys = ALLOCATED("enflame-gcu"),
        .resources.count = STR_INIT("enflame.com/gcu"),
        .capacity = {.id_word = "GCU", .slots = 1},
    },
    {
        .register_keys = PATTERNS("hami.io/node-amd-register"),
        .allocation_keys = ALLOCATED("amd"),
        .resources = RESOURCES("amd.com/gpu", "amd.com/gpumem", "amd.com/gpucores"),
        .has_memory = true,
        .core_unit = VGPU_CORES_NATIVE,
    },
    {
        /* An entry's cores are a bit mask. */
        .source = VGPU_CAPACITY,
        .allocation_keys = ALLOCATED("aws-neuron"),
        .resources = RESOURCES("aws.amazon.com/neuron", "", "aws.amazon.com/neuroncore"),
        .capacity.id_word = "AWSNeuron",
    },
    {
        .register_keys = PATTERNS("hami.io/node-va-register"),
        .allocation_keys = ALLOCATED("Vastai"),
        .resources.count = STR_INIT("vastaitech.com/va"),
    },
    {
        .register_keys = PATTERNS("hami.io/node-biren-register"),
        .allocation_keys = ALLOCATED("Biren"),
        .resources.count = STR_INIT("birentech.com/gpu"),
    },
};

const vgpu_vendor_list hami_vendors = {vendors, COUNT_OF(vendors)};
