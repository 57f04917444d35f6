/* What a pod's gang and queue change in its explanation. */
#ifndef JUDGE_HELD_POD_H
#define JUDGE_HELD_POD_H

#include "judge/judgement.h"

/* A pod that only they hold up takes its job's verdict and cause. If they could not be checked, its
 * "fits" becomes unknown. Any other pod keeps its own. */
NEVER_NULL const struct explanation *explanation_in_job(struct judge *judge,
                                                        const struct explanation *alone,
                                                        const struct judgement *judgement);

#endif
