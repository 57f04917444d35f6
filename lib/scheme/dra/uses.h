/* Which of DRA's claims a pod uses, and through which containers. */
#ifndef SCHEME_DRA_USES_H
#define SCHEME_DRA_USES_H

#include "scheme/dra/claims.h"

/* A pod's reference to a claim. */
struct dra_use {
    struct str alias; /* what its containers call it; empty for the claim of extended resources */
    struct str name;
    const struct dra_claim *claim; /* NULL if it is not in the snapshot */
};

typedef VEC(struct dra_use) dra_use_list;

/* Without those from a template for which no claim has been made. */
dra_use_list dra_pod_uses(struct arena *arena, const struct dra_claims *claims,
                          const struct pod *pod);

/* Whether the pod refers to the same claim earlier, under another alias. */
bool dra_use_repeats(dra_use_list uses, const struct dra_use *use);

/* Sets each claim's counts of pods. */
void dra_count_users(struct dra_claims *claims, const struct snapshot *snapshot);

/* What was made from the template of that alias, or NULL. */
const struct pod_claim *dra_claim_status(const struct pod *pod, struct str alias);

/* The names of the templates for which no claim has been made. */
str_list dra_pod_templates(struct arena *arena, const struct pod *pod);

/* The pod's containers that have access to a grant of one of its claims. */
str_list dra_grant_users(struct arena *arena, const struct pod *pod, const struct dra_use *use,
                         const struct dra_grant *grant);

/* Whether a container asks for an extended resource that stands for a class of GPUs. */
bool dra_serves_limits(const struct dra_classes *classes, const struct pod *pod);

#endif
