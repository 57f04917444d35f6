/* The kinds of object that make pods, such as a Deployment or a PyTorchJob: how to list each, and
 * how to read which pods it wants. */
#ifndef WORKLOAD_KIND_H
#define WORKLOAD_KIND_H

#include "model/needs.h"
#include "model/snapshot.h"

#define DAEMON_SET_LIST "daemon-sets"

/* For kept_paths. */
#define TEMPLATE(path) path "/" POD_TEMPLATE
#define JOB_PATHS(spec) spec "/parallelism", spec "/completions", TEMPLATE(spec "/template")
#define REPLICATED_JOB_PATHS(spec)                                                                 \
    spec "/replicatedJobs/name", spec "/replicatedJobs/replicas",                                  \
        JOB_PATHS(spec "/replicatedJobs/template/spec")

/* So many pods from one template. */
struct pod_set {
    struct str name; /* its role, such as "Worker"; may be empty */
    const struct pod *pod;
    int64_t count;
};

typedef VEC(struct pod_set) pod_set_list;

/* What one object says of itself. */
struct workload {
    pod_set_list sets; /* what it would create now, or if it is suspended, once it is resumed */
    bool is_suspended, is_finished;
    bool is_rigid;    /* no pod is of use until all run, though no scheduler may know that */
    struct str queue; /* if its spec names one, as a Volcano Job's does */
    struct amount min_members; /* if its spec makes a gang of its pods */
    struct str refusal;        /* what its status says of a pod that it could not create */

    /* If either is set, the sets may be too few. */
    struct str defect; /* the field that is malformed */
    struct str doubt;  /* what else they depend on: "its TrainingRuntime x is not known" */

    /* Of a StatefulSet. Its pod has an ephemeral volume for each claim template. */
    int64_t first_ordinal;
    str_list claim_templates;
};

/* One object being read. */
struct reading {
    struct arena *arena;
    const struct snapshot *snapshot; /* for what the object refers to; may be NULL */
    const struct doc *object;
    bool is_manifest; /* so its status, and labels that a controller made, are of no account */

    const struct workload_kind *kind;
    struct workload workload;
};

struct workload_kind {
    struct api_resource list;
    const char *const *short_names; /* as kubectl takes them */
    void (*read)(struct reading *reading);

    /* The labels that its controller puts on pods: with a value of its own making, and with the
     * object's name. */
    const char *const *generated_labels, *const *name_labels;

    const char *job_label; /* names it on all below it, where the chain of owners may not lead up */

    const char *const *child_kinds; /* what it makes its pods through */
    bool defers_to_children;        /* once there are any, they tell best what it wants */
};

typedef VEC(const struct workload_kind) workload_kind_list;

extern const workload_kind_list workload_kinds;

/* NULL if it is not in the table. Without an API version, the first of that name. */
const struct workload_kind *workload_kind_of(struct str api_version, struct str kind);

/* Whether kubectl would take the word for the kind: "Job", "jobs", "vcjob" or "jobs.batch". */
bool workload_kind_is_called(const struct workload_kind *kind, struct str word);

/* Whether the other is one of its child_kinds. */
bool workload_kind_makes(const struct workload_kind *kind, const struct workload_kind *other);

/* Set all of the reading but its workload. The result lives in its arena, and points into the
 * object. */
struct workload workload_read(struct reading reading);

/* The same for an object of a snapshot, by itself. It has no sets if its kind is not in the table.
 */
struct workload workload_of_object(struct arena *arena, const struct meta *object);

#endif
