/* DRA's claims and their templates. */
#ifndef SCHEME_DRA_CLAIMS_H
#define SCHEME_DRA_CLAIMS_H

#include "scheme/dra/spec.h"

/* Or a template, which is like a claim that is never allocated. */
struct dra_claim {
    const struct meta *meta;
    const struct dra_spec *spec; /* NULL once it is allocated */
    struct str node;             /* the only one that can use its devices, if a slice says so */
    bool is_for_gpus;            /* it holds one, or is pending and asks for one */

    /* Without admin access: of GPUs, and of the other devices that a slice lists. */
    dra_grant_list grants, other_grants;

    int64_t reserved_count;         /* its status.reservedFor */
    int64_t pod_count, bound_count; /* the pods that refer to it, and those of them with a node */
};

typedef VEC(struct dra_claim) dra_claim_list;

struct dra_claims {
    dra_claim_list all, templates; /* by namespace and name */
};

/* Also records each grant on its device. */
struct dra_claims dra_claims_read(const struct scheme_handle *handle, struct dra_classes *classes,
                                  const struct map *devices_by_id);

/* NULL if there is none. */
const struct dra_claim *dra_find_claim(dra_claim_list claims, struct str namespace,
                                       struct str name);

/* How many keep it allocated. A saved file may lack either the pods or the reservations. */
static inline int64_t dra_claim_users(const struct dra_claim *claim)
{
    return MAX(claim->reserved_count, claim->bound_count);
}

#endif
