/* What the steps of a what-if cluster have done to DRA's devices. These are kept apart from the
 * cards, since a device need be no GPU, and several nodes may reach it. */
#ifndef SCHEME_CLAIMANT_H
#define SCHEME_CLAIMANT_H

#include "model/object.h"

/* One device that an added pod was given. Only DRA's rule reads the members. */
struct device_grant {
    const struct dra_device *device;
    const struct dra_option *option;
    const struct dra_claim *claim; /* NULL for one that is made for the pod */
};

typedef VEC(struct device_grant) device_grant_list;

enum claimant_scope {
    ON_NODE,
    IN_CLUSTER,
    CLAIMANT_SCOPE_COUNT,
};

/* A pod with claims that was added to a node, or a pod of the snapshot that was removed. */
struct claimant {
    const struct pod *pod;
    const struct node *node;
    bool is_added;
    device_grant_list devices;
    struct claimant *next[CLAIMANT_SCOPE_COUNT];
};

#endif
