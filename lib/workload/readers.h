/* The `read` functions of the table of kinds, and what they share. */
#ifndef WORKLOAD_READERS_H
#define WORKLOAD_READERS_H

#include "workload/workload.h"

/* A number of pods, which is the default if the path leads to nothing. */
int64_t reading_count(struct reading *reading, const struct doc *doc, const char *path,
                      int64_t if_absent);

/* Along a path from the object's status. NULL in a manifest. */
const struct doc *reading_status(const struct reading *reading, const char *path);

/* Of these types, the first condition that is true, or NULL. */
const struct doc *reading_condition(const struct reading *reading, const char *const *types);

/* Returns the set's pod, which has the labels of the kind's controller. */
NEVER_NULL struct pod *reading_add_set(struct reading *reading, struct str name,
                                       const struct doc *template, int64_t count);

/* For a pod whose spec an operator makes up, and that needs no GPU. */
void reading_add_helper(struct reading *reading, struct str name);

/* How many pods the spec of a Job runs at once, before any has succeeded. */
int64_t reading_parallelism(struct reading *reading, const struct doc *spec);

/* Kubernetes' own kinds. */
void read_replicas(struct reading *reading);
void read_stateful_set(struct reading *reading);
void read_daemon_set(struct reading *reading);
void read_job(struct reading *reading);
void read_cron_job(struct reading *reading);

/* Those for training. */
void read_job_set(struct reading *reading);
void read_train_job(struct reading *reading);
void read_kubeflow_job(struct reading *reading);
void read_volcano_job(struct reading *reading);
void read_ray_cluster(struct reading *reading);
void read_ray_job(struct reading *reading);
void read_ray_service(struct reading *reading);

/* Those that serve until they are stopped. */
void read_leader_worker_set(struct reading *reading);
void read_notebook(struct reading *reading);
void read_inference_service(struct reading *reading);

#endif
