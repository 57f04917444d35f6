#include "scheme/gpu_labels.h"

#include "model/startup.h"
#include "scheme/cards.h"

#define VIRTUAL_KUBELET_KEY "virtual-kubelet.io/provider"

const char *const provider_gpu_labels[] = {"cloud.google.com/gke-accelerator",
                                           "k8s.amazonaws.com/accelerator",
                                           "kubernetes.azure.com/accelerator",
                                           "accelerator",
                                           ACK_MODEL_LABEL,
                                           "cluster-api/accelerator",
                                           "cloud.tencent.com/tke-accelerator",
                                           "baidu/nvidia_name",
                                           "cloud.digitalocean.com/gpu-node",
                                           "hcloud/gpu-node",
                                           "magnum.openstack.org/gpu",
                                           "node.kubernetes.ovhcloud.com/gpu",
                                           "k8s.scw.cloud/gpu",
                                           "civo.com/gpu-node",
                                           "bke.bizflycloud.vn/gpu-node",
                                           "cloud.brightbox.com/gpu-node",
                                           "cherryservers.com/gpu",
                                           NULL};

/* Some marks of a GPU node have no value, but the name of a model has one. */
static bool denies_gpus(const struct pair *label)
{
    return str_matches_any(label->value, PATTERNS("false", "none", "fpga")) ||
           (label->value.len == 0 && str_ends_with(label->key, STR("-name")));
}

const struct pair *gpu_label_of(const struct vendors *vendors, const struct node *node)
{
    FOR_EACH (const struct pair, label, node->meta.labels)
        if (str_matches_any(label->key, vendors->node_labels) && !denies_gpus(label))
            return label;
    return NULL;
}

static struct str first_label(const struct gpu_node *node, const char *const *patterns)
{
    for (; node->node && *patterns; patterns++)
        FOR_EACH (const struct pair, label, node->node->meta.labels)
            if (label->value.len && str_matches(label->key, *patterns))
                return label->value;
    return (struct str){0};
}

struct provided_cards provided_cards(const struct gpu_node *node)
{
    struct str size = node_label(node, ACK_SIZE_LABEL);
    if (!str_strip_suffix(&size, STR("MiB")))
        size = first_label(node, PATTERNS("*/instance-gpu-memory"));
    return (struct provided_cards){
        .maker = first_label(node, PATTERNS(INSTANCE_LABELS("manufacturer"))),
        .model =
            first_label(node, PATTERNS(ACK_MODEL_LABEL, "cloud.google.com/gke-accelerator",
                                       INSTANCE_MODEL_LABELS, "k8s.amazonaws.com/accelerator")),
        .count = amount_or(parse_positive(node_label(node, ACK_COUNT_LABEL)),
                           parse_positive(first_label(node, PATTERNS(INSTANCE_LABELS("count"))))),
        .mib = parse_positive(size),
    };
}

bool node_is_virtual(const struct gpu_node *node)
{
    if (!node->node)
        return false;
    FOR_EACH (const struct taint, taint, node->node->taints)
        if (str_is(taint->key, VIRTUAL_KUBELET_KEY))
            return true;
    FOR_EACH (const struct pair, label, node->node->meta.labels)
        if (str_is(label->key, VIRTUAL_KUBELET_KEY) ||
            (str_ends_with(label->key, STR("type")) &&
             str_matches_any(label->value, PATTERNS("virtual-kubelet", "virtual-node", "eklet"))))
            return true;
    return false;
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
    if (node->unschedulable || !node_has_started(node) || offers_known_resource(node) ||
        str_is(pairs_get(node->meta.labels, STR(GKE_DRA_LABEL)), "true"))
        return NULL;
    FOR_EACH (const struct pair, label, node->meta.labels)
        if (str_matches_any(label->key, provider_gpu_labels))
            return label;
    return NULL;
}
