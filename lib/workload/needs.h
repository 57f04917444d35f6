/* What to fetch for jobs. */
#ifndef WORKLOAD_NEEDS_H
#define WORKLOAD_NEEDS_H

#include "model/needs.h"

#define KUEUE_WORKLOAD_LIST "kueue-workloads"
#define KUEUE_VERSIONS PATTERNS("kueue.x-k8s.io/v1beta2", "kueue.x-k8s.io/v1beta1")

/* Kueue's Workloads, which also stand in for jobs of a kind that is not in the table. */
extern const struct api_resource kueue_workloads;

/* The events in which a controller tells of a pod that it could not create. */
#define REFUSAL_EVENT_LIST "failed-creates"

/* Adds the lists of all kinds, of pod groups and of those events. They are fetched for the pods
 * that are judged, or all if read_set->judged.are_jobs is set. It may be called more than once. */
void workload_needs(struct arena *arena, struct read_set *read_set);

#endif
