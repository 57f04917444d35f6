/* What the API server makes of a pod that is yet to be created: it fills in defaults, runs its
 * admission plugins, and may refuse the pod. Quotas come last, and bear on a number of pods: see
 * quota.h. Webhooks are out of sight, but a scheme's rule allows for its own. */
#ifndef ADMISSION_ADMISSION_H
#define ADMISSION_ADMISSION_H

#include "admission/review.h"

void admission_needs(struct arena *arena, struct read_set *read_set);

NEVER_NULL const struct admission_facts *admission_survey(struct arena *arena,
                                                          const struct snapshot *snapshot);

/* The pod needs its namespace, and is left as it is. */
void admission_review(struct review *review, const struct pod *pod);

#endif
