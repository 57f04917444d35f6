/* Follows one job through a snapshot that is still being read, so that no more is fetched than that
 * job needs: up to its top owner, down to its children, and aside to its pod groups and events. */
#ifndef WORKLOAD_TRAIL_H
#define WORKLOAD_TRAIL_H

#include "model/snapshot.h"
#include "model/wishes.h"

/* What is in sight of a job. */
struct trail {
    struct str namespace;
    pod_list pods;       /* and the templates of its pods */
    object_list objects; /* of the kinds in the table, and its PodGroups and Kueue's Workloads */
};

typedef VEC(struct trail) trail_list;

/* One for each job that the name may stand for, in the arena. It wishes for what would tell more.
 */
trail_list trails_follow(struct arena *arena, const struct snapshot *snapshot, struct job_name name,
                         struct wishes *wishes);

#endif
