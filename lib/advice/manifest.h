/* The pod of a workload's manifest as its controller would make it, and how many of it run at once.
 */
#ifndef ADVICE_MANIFEST_H
#define ADVICE_MANIFEST_H

#include "base/err.h"
#include "model/object.h"

struct manifest {
    struct str title; /* "Deployment web" */
    struct pod *pod;  /* its namespace is empty if the manifest has none */
    bool is_bare_pod; /* and no controller's template */
    int64_t replicas;
    VEC(const struct doc *) others; /* the objects that come with it */

    /* Of a StatefulSet. Its pod has an ephemeral volume for each claim template. */
    struct str name;
    int64_t first_ordinal;
    str_list claim_templates;
};

/* Takes JSON or YAML with exactly one workload, and any other objects. */
MUST_CHECK bool manifest_read(struct arena *arena, struct str text, struct manifest *manifest,
                              struct err *err);

#endif
