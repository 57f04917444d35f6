/* How a workload's controller would get from the pods that it has to those of the manifest. */
#ifndef FIT_ROLLOUT_H
#define FIT_ROLLOUT_H

#include "fit/submission.h"

/* Finds its old pods, and settles how many pods each role has. */
void rollout_prepare(struct submission *submission);

/* Adds a lane for each role. The pods that leave before any comes are removed from the cluster, for
 * the caller to undo, and added to the list. */
void rollout_add_lanes(struct submission *submission, struct race *race, pod_list *gone);

#endif
