/* What a pod asks for, read once to be tried on every node. */
#ifndef PLACEMENT_APPLICANT_H
#define PLACEMENT_APPLICANT_H

#include "placement/placer.h"

/* A resource that is checked against a node's allocatable. */
struct need {
    struct str resource;
    int64_t amount; /* above 0; INT64_MAX if it is too large to represent */
    bool is_gpu;
};

typedef VEC(struct need) need_list;

/* The pod as one scheme reads it. */
struct ask {
    const struct scheme_handle *handle;
    const struct rule *rule; /* NULL if the scheme has none */
    struct demand demand;
    need_list needs;
};

struct applicant {
    const struct pod *pod;
    VEC(struct ask) asks; /* of the schemes that could serve it */
};

enum pod_origin {
    FROM_CLUSTER,
    FROM_MANIFEST,
};

NEVER_NULL struct applicant *applicant_read(struct placer *placer, const struct pod *pod,
                                            enum pod_origin origin);

/* For a pod that was drafted for one scheme. The demand may be NULL. */
NEVER_NULL struct applicant *applicant_of_draft(struct placer *placer, const struct pod *pod,
                                                const struct scheme_handle *handle,
                                                const struct demand *demand);

/* Equal for pods that get the same answer on every node. */
struct str applicant_shape(struct placer *placer, const struct applicant *applicant);

/* What follows "needs": "8 GiB on one GPU", "2 of nvidia.com/gpu". */
struct str ask_text(struct arena *arena, const struct ask *ask);

/* The parts of its spec that could keep it off a node, and are not evaluated. */
str_list applicant_not_checked(struct placer *placer, const struct applicant *applicant);

#endif
