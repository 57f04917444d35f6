/* What a pod is a part of: its job, its gang, and the controller that would replace it. */
#ifndef ROOM_JOB_H
#define ROOM_JOB_H

#include "model/needs.h"
#include "model/snapshot.h"

/* Whether a list of owners was asked for, and could not be read. */
bool owners_are_cut_short(const struct snapshot *snapshot);

/* By their top owner, or by a pod group. */
bool pods_share_a_job(const struct snapshot *snapshot, const struct pod *a, const struct pod *b);

/* How many more of its pods the pod's controller would replace if they were evicted: 0 if it has
 * none, and INT64_MAX if there is no limit. */
int64_t replacements_left(struct arena *scratch, const struct snapshot *snapshot,
                          const struct pod *pod);

/* Whether it is replaced under its name, and so only once it is gone. */
bool pod_keeps_its_name(const struct pod *pod);

/* For a pod that is terminating, or has replacements left: what would have to be known to tell what
 * its controller does next. Empty if nothing. */
struct str controller_doubt(struct arena *arena, const struct snapshot *snapshot,
                            const struct pod *pod);

/* Whether it is of a Job that was not read, and whose retries are unknown. */
bool job_is_out_of_sight(const struct snapshot *snapshot, const struct pod *pod);

/* Whether its template has a nodeName, as far as the controller was read. */
bool controller_names_a_node(struct arena *scratch, const struct snapshot *snapshot,
                             const struct pod *pod);

bool pods_share_a_controller(const struct pod *a, const struct pod *b);

/* Groups of pods that are of no use without each other. They are counted on first use. */
struct gangs {
    const struct snapshot *snapshot;
    struct arena arena;
    struct map sizes;
};

/* Whether another pod of its gang has a node too, or it leads a cluster of Ray. */
bool pod_runs_in_a_gang(struct gangs *gangs, const struct pod *pod);
void gangs_free(struct gangs *gangs);

#endif
