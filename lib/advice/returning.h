/* The replicas of a StatefulSet whose claims are left from before. Their volumes may tie each to
 * other nodes, so they are placed one by one, in their order, before the nodes are filled. */
#ifndef ADVICE_RETURNING_H
#define ADVICE_RETURNING_H

#include "admission/quota.h"
#include "advice/fill.h"

/* A manifest's pod, to fill nodes with. */
struct blueprint {
    const struct pod *pod; /* with its namespace, and before admission */
    bool is_bare_pod;      /* and no controller's template */

    /* Of a StatefulSet. Its pod has an ephemeral volume for each claim template. */
    struct str name;
    int64_t first_ordinal;
    str_list claim_templates;

    /* Of a workload that has pods already. */
    admission_list gone; /* those that have been removed from the cluster */
    int64_t kept;        /* how many stay, and count besides */
};

/* The replica of that name, with those of its claims that exist; the fresh pod if none does. */
const struct pod_info *with_old_claims(struct whatif *whatif, str_list claim_templates,
                                       const struct pod_info *fresh, struct str name);

struct returning {
    attempt_list placed;
    struct str stuck; /* the name of the first that found no node; none is counted after it */
    struct str doubt; /* or why the next depends on the scheduler's choice of nodes */
};

/* Of the next replicas that would be created; the blueprint may be NULL. It adds them to the seats'
 * nodes, for the caller to undo. If one is stuck, it becomes the seats' pod, so that filling them
 * tells why. */
struct returning returning_place(struct whatif *whatif, const struct blueprint *blueprint,
                                 seat_list seats);

#endif
