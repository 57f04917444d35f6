/* What Volcano's two schemes have and their placement rules have in common. */
#ifndef SCHEME_VOLCANO_H
#define SCHEME_VOLCANO_H

#include "scheme/scheme.h"

#define VOLCANO_SCHEDULER "volcano"
#define VOLCANO_NOT_CHECKED "Volcano's queues and pod groups"

/* Of vGPU. */
#define VOLCANO_ALLOCATION "volcano.sh/vgpu-ids-new"
#define VOLCANO_USE_UUID "volcano.sh/vgpu-use-gpuuuid"
#define VOLCANO_AVOID_UUID "volcano.sh/vgpu-nouse-gpuuuid"
#define VOLCANO_MODE "volcano.sh/vgpu-mode"
#define VOLCANO_LOCK "hamivgpu"

/* Of the older gpu-share, whose nodes keep their MiB per unit as their own part. */
#define VOLCANO_GPU_MEMORY "volcano.sh/gpu-memory"
#define VOLCANO_GPU_NUMBER "volcano.sh/gpu-number"
#define VOLCANO_INDEX "volcano.sh/gpu-index"

/* The value of --gpu-memory-factor on the node's plugin, or empty. Memory on that node counts
 * blocks of so many MiB. */
struct str volcano_factor_flag(const struct gpu_node *node);

/* The sum of the ordinary containers, or the largest init container, which a sidecar counts as. */
struct amount volcano_peak_limit(const struct pod *pod, struct str resource);

extern const struct rule volcano_rule, volcano_legacy_rule;

#endif
