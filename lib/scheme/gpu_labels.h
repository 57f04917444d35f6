/* The labels by which providers and operators say that a node has GPU hardware. */
#ifndef SCHEME_GPU_LABELS_H
#define SCHEME_GPU_LABELS_H

#include "model/object.h"

/* Alibaba's ACK. The size is "<number>MiB". */
#define ACK_MODEL_LABEL "aliyun.accelerator/nvidia_name"
#define ACK_COUNT_LABEL "aliyun.accelerator/nvidia_count"
#define ACK_SIZE_LABEL "aliyun.accelerator/nvidia_mem"

/* It says "true" on a node whose GPUs come through DRA. */
#define GKE_DRA_LABEL "cloud.google.com/gke-gpu-dra-driver"

/* It ends in NULL. */
extern const char *const gpu_labels[];

/* The first such label that does not say "false", or NULL. */
const struct pair *gpu_label_of(const struct node *node);

/* The label for which the cluster autoscaler would hold an otherwise ready node unready, because it
 * offers no GPU resource that the autoscaler knows; or NULL. The node needs its details. */
const struct pair *autoscaler_awaited_label(const struct node *node);

#endif
