/* The ResourceQuotas that HAMi's scheduler applies itself. It counts what it has allocated, which
 * is more than the server sees in the limits: defaults, percentages, and each card. */
#ifndef SCHEME_VGPU_HAMI_QUOTA_H
#define SCHEME_VGPU_HAMI_QUOTA_H

#include "scheme/vgpu/config.h"
#include "scheme/vgpu/kind.h"

struct hami_quota {
    const struct meta *meta;
    struct measures left; /* unknown where it sets no limit */
};

typedef VEC(struct hami_quota) hami_quota_list;

/* The first of each namespace that limits memory or cores. */
hami_quota_list hami_quotas_read(const struct scheme_handle *handle,
                                 const struct vgpu_config *config, const struct vgpu_kind *nvidia);

/* NULL if the namespace has none. */
struct hami_quota *hami_quota_of(hami_quota_list quotas, struct str namespace);

#endif
