/* What an object that makes pods says of itself, and how a kind of such objects is described. */
#ifndef WORKLOAD_WORKLOAD_H
#define WORKLOAD_WORKLOAD_H

#include "model/needs.h"
#include "model/snapshot.h"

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
    struct str defect;           /* the field that is malformed */
    const struct doc *bad_count; /* that field, if it is a count */
    struct str doubt; /* what else they depend on: "its TrainingRuntime x is not known" */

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
    bool starts_in_steps;           /* so until it has a pod, its children may be too few to tell */
    bool defers_to_children;        /* once there are any, they tell best what it wants */
};

/* Set all of the reading but its workload. The result lives in its arena, and points into the
 * object. */
struct workload workload_read(struct reading reading);

/* The same for an object of a snapshot, by itself. It has no sets if its kind is not in the table.
 */
struct workload workload_of_object(struct arena *arena, const struct meta *object);

#endif
