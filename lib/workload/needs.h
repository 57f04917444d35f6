/* What to fetch for jobs. */
#ifndef WORKLOAD_NEEDS_H
#define WORKLOAD_NEEDS_H

#include "model/needs.h"
#include "model/snapshot.h"

#define KUEUE_WORKLOAD_LIST "kueue-workloads"
#define KUEUE_VERSIONS PATTERNS("kueue.x-k8s.io/v1beta2", "kueue.x-k8s.io/v1beta1")

/* Kueue's Workloads, which also stand in for jobs of a kind that is not in the table. */
extern const struct api_resource kueue_workloads;

/* Where a TrainJob has its templates. */
extern const struct api_resource training_runtimes, cluster_training_runtimes;

/* The events in which a controller tells of a pod that it could not create. Kubeflow has a reason
 * of its own, and a field selector takes only one. */
extern const struct api_resource refusal_events[2];

/* What the body of such an event is about. */
struct owner refusal_subject(const struct doc *event);

/* The annotations by which people stop a Notebook and an InferenceService. */
#define NOTEBOOK_STOPPED "kubeflow-resource-stopped"
#define SERVICE_STOPPED "serving.kserve.io/stop"

/* Adds the lists of all kinds, of pod groups and of those events. They are fetched for the pods
 * that are judged, or all if read_set->judged.are_jobs is set. It may be called more than once. */
void workload_needs(struct arena *arena, struct read_set *read_set);

/* Adds a warning for what could not be read of those lists, and returns whether there is any. */
bool workload_list_gaps(struct arena *arena, const struct snapshot *snapshot, str_list *gaps);

#endif
