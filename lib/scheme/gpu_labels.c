#include "scheme/gpu_labels.h"

#include "model/needs.h"

/* Those of the cluster autoscaler's providers. */
#define PROVIDER_LABELS                                                                            \
    "cloud.google.com/gke-accelerator", "k8s.amazonaws.com/accelerator",                           \
        "kubernetes.azure.com/accelerator", "accelerator", ACK_MODEL_LABEL,                        \
        "cluster-api/accelerator", "cloud.tencent.com/tke-accelerator", "baidu/nvidia_name",       \
        "cloud.digitalocean.com/gpu-node", "hcloud/gpu-node", "magnum.openstack.org/gpu",          \
        "node.kubernetes.ovhcloud.com/gpu", "k8s.scw.cloud/gpu", "civo.com/gpu-node",              \
        "bke.bizflycloud.vn/gpu-node", "cloud.brightbox.com/gpu-node", "cherryservers.com/gpu"

const char *const gpu_labels[] = {
    PROVIDER_LABELS,
    /* Karpenter, NVIDIA's operator and Node Feature Discovery. */
    "karpenter.k8s.aws/instance-gpu-name",
    "nvidia.com/gpu.present",
    "nvidia.com/gpu.product",
    "feature.node.kubernetes.io/pci-10de.present",
    "feature.node.kubernetes.io/pci-0300_10de.present",
    "feature.node.kubernetes.io/pci-0302_10de.present",
    NULL,
};

const struct pair *gpu_label_of(const struct node *node)
{
    FOR_EACH (const struct pair, label, node->meta.labels)
        if (str_matches_any(label->key, gpu_labels) && !str_is(label->value, "false"))
            return label;
    return NULL;
}

/* Only GKE tells the autoscaler so. */
static bool gpus_come_through_dra(const struct node *node)
{
    return str_is(pairs_get(node->meta.labels, STR(GKE_DRA_LABEL)), "true");
}

static bool has_condition(const struct node *node, const char *type)
{
    const struct condition *condition = condition_find(node->conditions, type);
    return condition && str_is(condition->status, "True");
}

static bool is_ready_for_autoscaler(const struct node *node)
{
    FOR_EACH (const struct taint, taint, node->taints)
        if (str_matches_any(taint->key, PATTERNS("node.kubernetes.io/not-ready",
                                                 "node.kubernetes.io/disk-pressure",
                                                 "node.kubernetes.io/network-unavailable")))
            return false;
    return node_is_ready(node) && !has_condition(node, "DiskPressure") &&
           !has_condition(node, "NetworkUnavailable");
}

/* The rule of release 1.35. Earlier ones know only the first and the last of these. */
static bool offers_known_resource(const struct node *node)
{
    static const char *const known[] = {"nvidia.com/gpu", "habana.ai/gaudi", "gpu.intel.com/xe",
                                        "amd.com/gpu", "microsoft.com/directx"};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (resource_amount(node->allocatable, str_from(known[i])).value)
            return true;
    return false;
}

const struct pair *autoscaler_awaited_label(const struct node *node)
{
    if (node->unschedulable || !is_ready_for_autoscaler(node) || offers_known_resource(node) ||
        gpus_come_through_dra(node))
        return NULL;
    FOR_EACH (const struct pair, label, node->meta.labels)
        if (str_matches_any(label->key, PATTERNS(PROVIDER_LABELS)))
            return label;
    return NULL;
}
