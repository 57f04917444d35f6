/* The labels by which providers and operators say that a node has GPU hardware. */
#ifndef SCHEME_GPU_LABELS_H
#define SCHEME_GPU_LABELS_H

#include "scheme/scheme.h"

/* Alibaba's ACK. The size is "<number>MiB". */
#define ACK_MODEL_LABEL "aliyun.accelerator/nvidia_name"
#define ACK_COUNT_LABEL "aliyun.accelerator/nvidia_count"
#define ACK_SIZE_LABEL "aliyun.accelerator/nvidia_mem"

/* Karpenter's, under the prefix of each cloud and of EKS Auto Mode. */
#define INSTANCE_LABELS(name) "*/instance-gpu-" name, "karpenter.azure.com/sku-gpu-" name
#define INSTANCE_MODEL_LABELS INSTANCE_LABELS("name")

/* A virtual cluster makes such a node up for each real one that runs a pod of its. */
#define STAND_IN_NODE_LABEL "vcluster.loft.sh/fake-node"

/* It says "true" on a node whose GPUs come through DRA. */
#define GKE_DRA_LABEL "cloud.google.com/gke-gpu-dra-driver"

/* Those of the cluster autoscaler's providers. It ends in NULL. */
extern const char *const provider_gpu_labels[];

/* The first of the vendors' node_labels that does not deny it, as "false" does, or NULL. */
const struct pair *gpu_label_of(const struct vendors *vendors, const struct node *node);

/* What a provider says of the machine's cards. Unlike Feature Discovery's, its count covers all
 * cards of a node with two models, and those that the driver does not see. */
struct provided_cards {
    struct str maker, model; /* empty if unknown */
    struct amount count, mib;
};

struct provided_cards provided_cards(const struct gpu_node *node);

/* A virtual kubelet's node is no machine: what it offers is a quota, or a constant. */
bool node_is_virtual(const struct gpu_node *node);

/* The label for which the cluster autoscaler would hold an otherwise ready node unready, because it
 * offers no GPU resource that the autoscaler knows; or NULL. The node needs its details. */
const struct pair *autoscaler_awaited_label(const struct node *node);

#endif
