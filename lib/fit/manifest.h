/* The objects of a file that is about to be applied, such as the output of `helm template`. */
#ifndef FIT_MANIFEST_H
#define FIT_MANIFEST_H

#include "base/err.h"
#include "workload/kind.h"

#define HOOK_ANNOTATION "helm.sh/hook"

/* When Helm creates an object. */
enum stage {
    STAGE_MAIN,
    STAGE_BEFORE, /* a hook that has ended before the rest is applied */
    STAGE_OTHER,  /* a hook of a test, a rollback or a deletion */
};

struct manifest_workload {
    const struct doc *object;
    const struct workload_kind *kind; /* NULL for a bare pod */
    struct meta meta;                 /* its namespace is empty if it names none */
    struct str kind_name, title;      /* "Deployment web" */
    enum stage stage;
    int64_t least_replicas; /* of the manifest's autoscaler for it, or 0 */
    pod_set_list sets;      /* as far as they can be told without a cluster */
};

struct manifest {
    VEC(struct manifest_workload) workloads;
    VEC(const struct doc *) others;
};

/* Adds the objects of one file, in JSON or YAML, which has to have some. Start it at {0}. */
MUST_CHECK bool manifest_read(struct arena *arena, struct str text, struct manifest *manifest,
                              struct err *err);

/* Moves a lone workload to that namespace, if one is given, with the other objects of its own.
 * Among several workloads, each that names a namespace keeps it. */
void manifest_move(struct arena *arena, struct manifest *manifest, struct str namespace);

/* The first workload's, if each names one. Else the context's is needed, and this is empty. */
struct str manifest_namespace(const struct manifest *manifest);

/* What it wants in that namespace. The snapshot may be NULL. */
struct workload manifest_workload_read(struct arena *arena, const struct manifest_workload *source,
                                       const struct snapshot *snapshot, struct str namespace);

#endif
