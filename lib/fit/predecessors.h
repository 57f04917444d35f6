/* The pods that a manifest's workload has in the cluster already. */
#ifndef FIT_PREDECESSORS_H
#define FIT_PREDECESSORS_H

#include "fit/submission.h"

/* Sorted, and with those that are terminating. */
pod_list predecessors_of(const struct submission *submission);

#endif
