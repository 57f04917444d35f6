/* Which of Kueue's Workloads one job's ticket depends on. */
#ifndef QUEUE_KUEUE_RIVALS_H
#define QUEUE_KUEUE_RIVALS_H

#include "workload/trail.h"

/* Wishes for those of each namespace that shares a ClusterQueue with the job: they are ahead of it,
 * or hold its quota. What the rest of the cohort uses is in the ClusterQueues' status. */
void kueue_follow(const struct snapshot *snapshot, const struct trail *trail,
                  struct wishes *wishes);

#endif
