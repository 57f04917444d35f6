/* What a pod's claims, its templates and its limits ask of DRA. */
#ifndef SCHEME_DRA_DEMAND_H
#define SCHEME_DRA_DEMAND_H

#include "scheme/dra/dra.h"
#include "scheme/dra/survey.h"

struct dra_request {
    dra_option_list options;
    size_t claim_number;           /* which of the pod's claims it is part of */
    const struct dra_claim *claim; /* NULL if that is made for the pod */
    bool is_shared;                /* another pod may allocate the claim first */
};

/* A claim of the pod that is allocated already. */
struct dra_tie {
    const struct dra_claim *claim;
    struct node_selector nodes;
    int64_t other_users;
};

struct dra_demand {
    VEC(struct dra_request) requests;
    VEC(struct dra_tie) ties;
    bool sees_shared_pools;
    bool is_draft; /* it is for a node's own cards */
    dra_fault_list faults;
    struct str doubt; /* what is not known of it */
};

/* A rule's read_demand. */
void dra_demand_read(const struct scheme_handle *handle, struct demand *demand);

/* For a pod that is being drafted, and has one claim with one request. */
NEVER_NULL const struct demand *dra_demand_of(const struct scheme_handle *handle,
                                              struct dra_option option);

#endif
