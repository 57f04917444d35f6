/* ResourceQuotas. The API server applies them when a pod is created, so they never hold up a pod
 * that exists, unless a scheme's scheduler applies one itself. */
#ifndef ADMISSION_QUOTA_H
#define ADMISSION_QUOTA_H

#include "placement/whatif.h"

struct allowance {
    struct amount pods; /* how many more such pods are let in; unknown if nothing limits them */
    struct str quota;   /* the tightest: "ml/gpus (requests.nvidia.com/gpu: 4 of 4 used)" */
};

/* Pods that are taken to have been let in before, and that no quota counts yet. */
struct admission {
    const struct pod *pod;
    struct str scheme_quota; /* the name of that of their scheme's scheduler, if there is one */
    int64_t count;
};

typedef VEC(struct admission) admission_list;

/* By the ResourceQuotas of the pod's namespace. What cannot be evaluated is added to the list. */
struct allowance quota_allowance(struct whatif *whatif, const struct pod *pod,
                                 admission_list before, str_list *not_checked);

/* By the quota that a scheme's scheduler applies itself. */
struct allowance scheme_allowance(const struct demand *demand, admission_list before);

struct allowance allowance_tighter(struct allowance a, struct allowance b);
bool allowance_is_spent(struct allowance allowance);

#endif
