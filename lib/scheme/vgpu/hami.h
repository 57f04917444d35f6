/* What HAMi's accounting and its placement rule share. */
#ifndef SCHEME_VGPU_HAMI_H
#define SCHEME_VGPU_HAMI_H

#include "scheme/vgpu/config.h"
#include "scheme/vgpu/hami_quota.h"
#include "scheme/vgpu/hami_vendors.h"

#define HAMI_LOCKS "hami.io/mutex.lock", "4pd.io/mutex.lock"
#define HAMI_USE_UUID "nvidia.com/use-gpuuuid"
#define HAMI_AVOID_UUID "nvidia.com/nouse-gpuuuid"
#define HAMI_MODE "nvidia.com/vgpu-mode"
#define HAMI_NUMA "nvidia.com/numa-bind"
#define HAMI_POLICY "hami.io/gpu-scheduler-policy"

struct hami_state {
    const struct vgpu_config *config;
    hami_quota_list quotas;
};

const struct vgpu_config *hami_config(const struct scheme_handle *handle);

const struct vgpu_resources *hami_resources_of(const struct scheme_handle *handle,
                                               const struct vgpu_vendor *vendor);

/* Whether the release is known to be older than v2.<minor>. */
bool hami_is_before(const struct vgpu_config *config, int64_t minor);

/* Only v2.9 does. Earlier releases give them no card, and later ones take it back. */
bool hami_sums_init_containers(const struct vgpu_config *config);

/* Whether the pod names HAMi's scheduler, as the webhook makes it do. */
bool hami_schedules(const struct pod *pod);

/* Whether the scheduler has given the pod a card of any vendor's. */
bool hami_has_allocated(const struct pod *pod);

extern const struct rule hami_rule;

#endif
