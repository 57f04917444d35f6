/* Whether a node group could grow to take a pod. As in the cluster autoscaler, the pod is tried on
 * a copy of one of the group's nodes in each zone, with just its daemons, or else on the group's
 * template. */
#ifndef ADVICE_GROWTH_H
#define ADVICE_GROWTH_H

#include "advice/diagnosis.h"
#include "advice/fit.h"
#include "nodegroup/node_groups.h"

/* The nodes that a cluster's groups would add. Start with the first two set. */
struct growth {
    struct whatif *whatif;
    const struct group_survey *survey;

    /* Private, and worked out once a pod needs it. */
    bool is_prepared;
    VEC(struct prospect) prospects;
    struct lineup lineup;           /* of their nodes */
    VEC(const struct node *) zones; /* a node of each */
};

void growth_free(struct growth *growth);

/* Both add remarks, and the survey's gaps as not checked. The first does nothing unless the pod
 * lacks a node to go to. */
void growth_explain(struct growth *growth, struct diagnosis *diagnosis);
void growth_fit(const struct group_survey *survey, struct whatif *whatif, bool names_contexts,
                struct fit *fit);

#endif
