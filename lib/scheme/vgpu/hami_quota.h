/* The ResourceQuotas that HAMi's scheduler applies itself. It counts what it has allocated, which
 * is more than the server sees in the limits: defaults, percentages, and each card. */
#ifndef SCHEME_VGPU_HAMI_QUOTA_H
#define SCHEME_VGPU_HAMI_QUOTA_H

#include "scheme/vgpu/demand.h"

/* Those of one namespace that limit memory or cores. */
struct hami_quota {
    struct str namespace;
    str_list names;
    VEC(struct measures) limits;  /* of each; unknown where it sets none */
    struct measures used[2];      /* by whether init containers are freed */
    const struct vgpu_kind *kind; /* of the cards that it counts */
    int64_t holder_count;
};

typedef VEC(struct hami_quota) hami_quota_list;

hami_quota_list hami_quotas_read(const struct scheme_handle *handle,
                                 const struct vgpu_config *config, const struct vgpu_kind *nvidia);

/* NULL if the namespace has none. */
struct hami_quota *hami_quota_of(hami_quota_list quotas, struct str namespace);

/* Of two limits on one resource HAMi applies the one that it saw last, which nothing records. So
 * the caller chooses, with amount_min or amount_max. */
struct measures hami_quota_left(const struct hami_quota *quota, int release,
                                struct amount (*choose)(struct amount, struct amount));

/* For the old pod's replacement: what that held, and its part of what is left if so many move. */
struct measures hami_quota_left_for(const struct hami_quota *quota, int release,
                                    const struct pod *old, int64_t movers);

/* How many such pods the quota lets in at most, whichever cards they get. */
struct amount hami_quota_most_pods(const struct vgpu_demand *demand, bool is_manifest);

/* A rule's count_within_quota. */
struct amount hami_quota_count(const struct demand *demand, vacancy_list vacancies);

#endif
