/* The labels by which providers and operators say that a node has GPU hardware. */
#ifndef SCHEME_GPU_LABELS_H
#define SCHEME_GPU_LABELS_H

#include "scheme/vendor.h"

/* Alibaba's ACK. The size is "<number>MiB". */
#define ACK_MODEL_LABEL "aliyun.accelerator/nvidia_name"
#define ACK_COUNT_LABEL "aliyun.accelerator/nvidia_count"
#define ACK_SIZE_LABEL "aliyun.accelerator/nvidia_mem"

/* It says "true" on a node whose GPUs come through DRA. */
#define GKE_DRA_LABEL "cloud.google.com/gke-gpu-dra-driver"

/* Those of the cluster autoscaler's providers. It ends in NULL. */
extern const char *const provider_gpu_labels[];

/* The first of the vendors' node_labels that does not say "false", or NULL. */
const struct pair *gpu_label_of(const struct vendors *vendors, const struct node *node);

/* The label for which the cluster autoscaler would hold an otherwise ready node unready, because it
 * offers no GPU resource that the autoscaler knows; or NULL. The node needs its details. */
const struct pair *autoscaler_awaited_label(const struct node *node);

#endif
