/* How many pods the ResourceQuotas let in. The API server applies them when a pod is created, so
 * they never hold up a pod that exists, unless a scheme's scheduler applies one itself. */
#ifndef ADMISSION_QUOTA_H
#define ADMISSION_QUOTA_H

#include "placement/whatif.h"

struct allowance {
    struct amount pods; /* how many more such pods are let in; unknown if nothing limits them */
    struct str quota;   /* the tightest: "ml/gpus (requests.nvidia.com/gpu: 4 of 4 used)" */
};

/* Pods that are taken to have been let in, and that no quota counts yet. With a negative count,
 * pods that are taken to have gone. */
struct admission {
    const struct pod *pod;
    const struct demand *demand; /* may be NULL */
    int64_t count;
};

typedef VEC(struct admission) admission_list;

/* By the ResourceQuotas of the pod's namespace. What cannot be evaluated is added to the list. */
struct allowance quota_allowance(struct whatif *whatif, const struct pod *pod,
                                 admission_list before, str_list *not_checked);

/* By the quota that a scheme's scheduler applies itself. */
struct allowance scheme_allowance(const struct demand *demand, admission_list before);

/* By both, and with the claims that the scheme has made for each pod. */
struct allowance demand_allowance(struct whatif *whatif, const struct demand *demand,
                                  admission_list before, str_list *not_checked);

bool allowance_is_spent(struct allowance allowance);

/* Whether the quota of a scheme that serves the pod lets in no such pod at all. */
bool scheme_quota_is_spent(const struct pod_info *pod);

/* Whether a pod like one that runs could be created, once some have gone and others been created.
 * If not, *why names the quota; why may be NULL. A saved file with no quota is taken to have none.
 */
enum outcome quota_admits_replacement(struct whatif *whatif, const struct pod *pod, pod_list gone,
                                      pod_list created, struct str *why);

#endif
