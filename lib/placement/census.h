/* Finds the snapshot's pods that a rule looks at, on any node, without a walk over all of them for
 * each pod that is judged. Each index is built on first use. */
#ifndef PLACEMENT_CENSUS_H
#define PLACEMENT_CENSUS_H

#include "placement/topology.h"

/* Those that have been removed are among them, and those that have been added are not. */
typedef VEC(const struct pod_binding *) pod_binding_list;

typedef VEC(pod_binding_list *) pod_binding_groups;

/* Set the first three, and zero the rest. */
struct census {
    struct arena *arena;
    node_info_list nodes;
    bool has_all_nodes;

    /* Private. */
    struct map topologies;
    struct map by_label; /* of maps, by the label's key and then by its value */
    struct map by_claim;
    pod_binding_list all;
    pod_binding_groups repellers;
    bool has_all, has_claims, has_repellers;
};

void census_free(struct census *census);

NEVER_NULL const struct topology *census_topology(struct census *census, struct str key);

/* All that the selector matches, and perhaps others. */
pod_binding_list census_candidates(struct census *census, const struct label_selector *selector);

/* By the claim's namespace and name, as pod_key joins them. */
pod_binding_list census_mounting(struct census *census, struct str claim_key);

/* The pods that have an anti-affinity. Those of a group have the same. */
pod_binding_groups census_repellers(struct census *census);

#endif
