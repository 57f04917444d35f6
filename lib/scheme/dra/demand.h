/* What a pod's claims, its templates and its limits ask of DRA. */
#ifndef SCHEME_DRA_DEMAND_H
#define SCHEME_DRA_DEMAND_H

#include "scheme/dra/dra.h"

#define DRA_NOT_CHECKED "DeviceTaintRules, and devices that are on no single node"

/* What a request asks of one capacity. */
struct dra_wanted {
    struct str name;
    struct amount amount;
};

/* So many devices of one kind. */
struct dra_option {
    const struct dra_class *class;
    dra_selector_list selectors;
    int64_t count; /* 0: all that match */
    VEC(struct dra_wanted) capacities;
    VEC(struct toleration) tolerations;
    bool is_admin;
    struct str resource; /* the limit that it stands for, if any */
};

/* The first of its options that can be had is taken. */
struct dra_request {
    VEC(struct dra_option) options;
    size_t claim;   /* which of the pod's */
    bool is_shared; /* all replicas use the one claim */
};

struct dra_demand {
    VEC(struct dra_request) requests;
    str_list nodes;     /* where its claims already hold devices */
    struct str refusal; /* what keeps it off all nodes */
    struct str doubt;   /* what is not known of it */
    struct str caveat;  /* what is not evaluated, and could only turn a fit into a refusal */
};

/* A rule's read_demand. */
void dra_demand_read(const struct scheme_handle *handle, struct demand *demand);

#endif
