/* Whether a node group could grow to take a pod. As in the cluster autoscaler, the pod is tried on
 * an empty copy of one of the group's nodes, or else on the group's template. */
#ifndef ADVICE_GROWTH_H
#define ADVICE_GROWTH_H

#include "advice/diagnosis.h"
#include "advice/fit.h"
#include "nodegroup/node_groups.h"

/* Both add remarks, and the survey's gaps as not checked. The survey is that of the same
 * cluster. The first does nothing unless the pod lacks a node to go to. */
void growth_explain(const struct group_survey *survey, struct diagnosis *diagnosis);
void growth_fit(const struct group_survey *survey, struct whatif *whatif, bool names_contexts,
                struct fit *fit);

#endif
