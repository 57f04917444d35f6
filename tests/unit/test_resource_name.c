#include "account/vendors.h"
#include "scheme/resource_name.h"
#include "tests/unit/support.h"

static struct resource_name read_name(const char *resource)
{
    const struct vendors *vendors = vendors_new(&test_arena, (str_list){0});
    return resource_name_read(str_from(resource), vendors->domains);
}

static void assert_sign(enum name_sign sign, const char *const *resources)
{
    for (; *resources; resources++)
        if (read_name(*resources).sign != sign)
            fail_msg("%s has the sign %d", *resources, read_name(*resources).sign);
}

static void assert_gpu(enum name_unit unit, const char *const *resources)
{
    assert_sign(NAME_SAYS_GPU, resources);
    for (; *resources; resources++)
        if (read_name(*resources).unit != unit)
            fail_msg("%s has the unit %d", *resources, read_name(*resources).unit);
}

TEST(models_and_words_for_gpus_are_devices)
{
    assert_gpu(UNIT_DEVICE,
               PATTERNS("nvidia.com/a100", "nvidia.com/A100-80GB", "nvidia.com/t4",
                        "nvidia.com/l40s", "nvidia.com/gpu-h100", "nvidia.com/pgpu",
                        "nvidia.com/rtx-4090", "nvidia.com/GV100GL_TESLA_V100_PCIE_32GB",
                        "nvidia.com/20B5", "amd.com/mi300x", "example.com/h100", "example.com/gpu",
                        "aliyun.com/gpu", "microsoft.com/directx", "huawei.com/Ascend910B",
                        "cambricon.com/mlu370", "hygon.com/dcu", "iluvatar.com/gpu",
                        "baidu.com/xpu", "nvidia.com/rtxa6000", "nvidia.com/titan-xp",
                        "nvidia.com/4090"));
}

TEST(slices_and_profiles_are_parts)
{
    assert_gpu(UNIT_PART,
               PATTERNS("nvidia.com/gpu-10gb", "nvidia.com/GRID_T4-2Q", "nvidia.com/NVIDIA_A10-4Q",
                        "k8s.amazonaws.com/vgpu", "instaslice.redhat.com/mig-1g.5gb",
                        "huawei.com/Ascend310P-2c", "example.com/gpu-shared", "amd.com/gpu_vf",
                        "mig.das.com/1g.5gb", "intel.com/sriov-gpudevice"));
}

TEST(memory_and_compute_are_measures)
{
    assert_gpu(UNIT_MEASURE,
               PATTERNS("tencent.com/vcuda-core", "tke.cloud.tencent.com/qgpu-memory",
                        "elasticgpu.io/gpu-core", "nano-gpu/gpu-percent", "huawei.com/npu-core",
                        "alibabacloud.com/gpu-mem-ratio", "aws.amazon.com/neuroncore",
                        "enflame.com/gcu-count", "tensor-fusion.ai/vram"));
}

TEST(network_cards_and_the_like_are_ruled_out)
{
    assert_sign(NAME_RULES_OUT,
                PATTERNS("nvidia.com/mlnxnics", "nvidia.com/hostdev", "nvidia.com/rdma_shared_a",
                         "nvidia.com/sriov_a100", "nvidia.com/roce_gdr", "nvidia.com/cx7_vf",
                         "nvidia.com/ib0", "nvidia.com/resibp24s0", "nvidia.com/rail1",
                         "nvidia.com/bf_sf", "nvidia.com/GH100_H100_NVSwitch",
                         "nvidia.com/GA102_HIGH_DEFINITION_AUDIO_CONTROLLER", "amd.com/vnic",
                         "rdma/gpu", "openshift.io/gpudirect", "networking.gke.io.networks/gpu-0",
                         "vpc.amazonaws.com/efa", "gpu.intel.com/i915_monitoring",
                         "devices.kubevirt.io/kvm", "github.com/fuse", "nvidia.com/resibs1",
                         "nvidia.com/host_device", "amd.com/xilinx_u55c_gen3x16_xdma_base_3-0"));
}

TEST(so_is_what_no_device_plugin_could_advertise)
{
    assert_sign(
        NAME_RULES_OUT,
        PATTERNS("", "gpu", "/gpu", "nvidia.com/", "a/b/gpu", "nvidia.com/gpu*", "nvidia.com/gpu\n",
                 "kubernetes.io/gpu", "deviceclass.resource.kubernetes.io/gpu.nvidia.com",
                 "example.com/gpu-with-a-name-that-is-longer-than-the-sixty-three-bytes-allowed"));
}

TEST(other_names_are_left_to_the_labels)
{
    assert_sign(NAME_SUGGESTS,
                PATTERNS("nvidia.com/training", "nvidia.com/p1", "example.com/t4",
                         "example.com/accelerator", "intel.com/U630", "gpu.intel.com/millicores"));
    assert_sign(NAME_IS_SILENT, PATTERNS("example.com/dongle", "google.com/tpu", "squat.ai/dri",
                                         "smarter-devices/nvidiactl"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(models_and_words_for_gpus_are_devices),
        cmocka_unit_test(slices_and_profiles_are_parts),
        cmocka_unit_test(memory_and_compute_are_measures),
        cmocka_unit_test(network_cards_and_the_like_are_ruled_out),
        cmocka_unit_test(so_is_what_no_device_plugin_could_advertise),
        cmocka_unit_test(other_names_are_left_to_the_labels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
