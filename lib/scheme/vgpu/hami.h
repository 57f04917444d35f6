/* What HAMi's accounting and its placement rule share. */
#ifndef SCHEME_VGPU_HAMI_H
#define SCHEME_VGPU_HAMI_H

#include "scheme/vgpu/hami_kinds.h"
#include "scheme/vgpu/hami_names.h"
#include "scheme/vgpu/hami_quota.h"

#define HAMI_LOCKS "hami.io/mutex.lock", "4pd.io/mutex.lock"

struct hami_state {
    const struct vgpu_config *config;
    vgpu_kind_list kinds;      /* the first is NVIDIA's */
    const char *const *counts; /* resources that mark a pod, beside those of the needs */
    struct hami_releases stated, possible;
    hami_quota_list quotas;
};

NEVER_NULL const struct hami_state *hami_state(const struct scheme_handle *handle);

/* Whether the scheduler has given the pod a card of any vendor's. */
bool hami_has_allocated(const struct scheme_handle *handle, const struct pod *pod);

extern const struct rule hami_rule;

#endif
