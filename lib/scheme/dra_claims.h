/* DRA's claims and device classes, as far as they concern GPUs, and which pods use them. */
#ifndef SCHEME_DRA_CLAIMS_H
#define SCHEME_DRA_CLAIMS_H

#include "base/doc.h"
#include "base/map.h"
#include "model/snapshot.h"
#include "scheme/dra_selector.h"

typedef VEC(const struct dra_selector *) dra_selector_list;

struct dra_class {
    struct str name;
    bool is_for_gpus;
    dra_selector_list selectors;
};

/* Or a template, which is like a claim that is never allocated. */
struct dra_claim {
    const struct meta *meta;
    bool is_allocated;
    struct str node;                      /* of the GPUs that it holds, if that is known */
    bool is_for_gpus;                     /* it holds one, or is pending and asks for one */
    VEC(const struct dra_grant *) grants; /* of GPUs, and without admin access */
};

typedef VEC(struct dra_claim) dra_claim_list;

struct dra_claims {
    dra_claim_list all, templates; /* by namespace and name */
    VEC(struct dra_class) classes; /* by name */
    pair_list gpu_resources;       /* sorted: an extended resource, and the class that serves it */
};

/* A pod's reference to a claim. */
struct dra_use {
    struct str alias; /* what its containers call it; empty for the claim of extended resources */
    struct str name;
    const struct dra_claim *claim; /* NULL if it is not in the snapshot */
};

typedef VEC(struct dra_use) dra_use_list;

/* Also books each grant on its device. */
struct dra_claims dra_claims_read(struct arena *arena, const struct snapshot *snapshot,
                                  const struct map *devices_by_id);

/* Without those from a template for which no claim has been made. */
dra_use_list dra_pod_uses(struct arena *arena, const struct dra_claims *claims,
                          const struct pod *pod);

/* The names of those templates. */
str_list dra_pod_templates(struct arena *arena, const struct pod *pod);

/* These give NULL if there is none. Only a class of GPUs serves a resource. */
const struct dra_claim *dra_find_template(const struct dra_claims *claims, const struct pod *pod,
                                          struct str name);
const struct dra_class *dra_find_class(const struct dra_claims *claims, struct str name);
const struct dra_class *dra_class_serving(const struct dra_claims *claims, struct str resource);

dra_selector_list dra_selectors_read(struct arena *arena, const struct doc *selectors);

/* The pod's containers that have access to a grant of one of its claims. */
str_list dra_grant_users(struct arena *arena, const struct pod *pod, const struct dra_use *use,
                         const struct dra_grant *grant);

/* Whether a container asks for an extended resource that stands for a class of GPUs. */
bool dra_serves_limits(const struct dra_claims *claims, const struct pod *pod);

#endif
