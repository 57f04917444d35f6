/* ResourceQuotas. The API server applies them when a pod is created, so they never hold up a pod
 * that exists, unless a scheme's scheduler applies one itself. */
#ifndef ANALYSIS_QUOTA_H
#define ANALYSIS_QUOTA_H

#include "analysis/applicant.h"

struct allowance {
    struct amount pods; /* how many more such pods are let in; unknown if nothing limits them */
    struct str quota;   /* the tightest: "ml/gpus (requests.nvidia.com/gpu: 4 of 4 used)" */
};

/* That of the pod's namespace. What cannot be evaluated is added to the list. */
struct allowance quota_allowance(struct placer *placer, const struct pod *pod,
                                 str_list *not_checked);

/* The tighter of an allowance and that of the scheme's own scheduler. */
struct allowance allowance_within(struct allowance allowance, const struct demand *demand);

bool allowance_is_spent(struct allowance allowance);

#endif
