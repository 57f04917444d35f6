/* The annotations by which a pod tells HAMi which cards it wants. */
#ifndef SCHEME_VGPU_HAMI_POLICY_H
#define SCHEME_VGPU_HAMI_POLICY_H

#include "scheme/vgpu/demand.h"

#define HAMI_USE_UUID "nvidia.com/use-gpuuuid"
#define HAMI_AVOID_UUID "nvidia.com/nouse-gpuuuid"
#define HAMI_MODE "nvidia.com/vgpu-mode"
#define HAMI_NUMA "nvidia.com/numa-bind"
#define HAMI_POLICY "hami.io/gpu-scheduler-policy"
#define HAMI_NODE_POLICY "hami.io/node-scheduler-policy"
#define HAMI_WEIGHTS "hami.io/device-scoring-weights"

/* For a demand that has its pod and its release. */
void hami_policy_read(struct arena *arena, struct vgpu_demand *demand);

#endif
