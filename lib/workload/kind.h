/* The kinds of object that make pods, such as a Deployment or a PyTorchJob: how to list each, and
 * how to read which pods it wants. */
#ifndef WORKLOAD_KIND_H
#define WORKLOAD_KIND_H

#include "workload/workload.h"

#define DAEMON_SET_LIST "daemon-sets"

/* For kept_paths. */
#define CONDITIONS "status/conditions/type", "status/conditions/status"
#define MESSAGE_OF(type) ("status/conditions/" WHERE("type", type) "/message")
#define TEMPLATE(path) (path "/" POD_TEMPLATE)
#define JOB_PATHS(spec) (spec "/parallelism"), (spec "/completions"), TEMPLATE(spec "/template")
#define REPLICATED_JOB_PATHS(spec)                                                                 \
    (spec "/replicatedJobs/name"), (spec "/replicatedJobs/replicas"),                              \
        JOB_PATHS(spec "/replicatedJobs/template/spec")

typedef VEC(const struct workload_kind) workload_kind_list;

extern const workload_kind_list workload_kinds;

/* Whether it asks for any extended resource or claim. */
bool pod_may_want_gpus(const struct pod *pod);

/* NULL if it is not in the table. Without an API version, the first of that name. */
const struct workload_kind *workload_kind_of(struct str api_version, struct str kind);

/* Whether kubectl would take the word for the kind: "Job", "jobs", "vcjob" or "jobs.batch". */
bool workload_kind_is_called(const struct workload_kind *kind, struct str word);

/* Whether the other is one of its child_kinds. */
bool workload_kind_makes(const struct workload_kind *kind, const struct workload_kind *other);

#endif
