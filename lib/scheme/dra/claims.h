/* DRA's claims and device classes, as far as they concern GPUs. */
#ifndef SCHEME_DRA_CLAIMS_H
#define SCHEME_DRA_CLAIMS_H

#include "scheme/dra/selector.h"
#include "scheme/scheme.h"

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
    const struct vendors *vendors;
    dra_claim_list all, templates; /* by namespace and name */
    VEC(struct dra_class) classes; /* by name */
    pair_list gpu_resources;       /* sorted: an extended resource, and the class that serves it */
};

/* Also records each grant on its device. */
struct dra_claims dra_claims_read(const struct scheme_handle *handle,
                                  const struct map *devices_by_id);

/* These give NULL if there is none. Only a class of GPUs serves a resource. */
const struct dra_claim *dra_find_claim(dra_claim_list claims, struct str namespace,
                                       struct str name);
const struct dra_class *dra_find_class(const struct dra_claims *claims, struct str name);
const struct dra_class *dra_class_serving(const struct dra_claims *claims, struct str resource);

/* Whether an extended resource stands for GPUs, even if its class is out of sight. */
bool dra_is_gpu_resource(const struct dra_claims *claims, struct str name);

/* From the "selectors" of a class or a request. */
dra_selector_list dra_selectors_read(struct arena *arena, const struct doc *selectors);

#endif
