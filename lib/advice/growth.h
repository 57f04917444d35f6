/* Whether a node group could grow to take a pod. An empty copy of one of its nodes stands for its
 * next. If it has none the blueprint does, as for the autoscaler. */
#ifndef ADVICE_GROWTH_H
#define ADVICE_GROWTH_H

#include "advice/diagnosis.h"
#include "advice/fit.h"
#include "nodegroup/node_groups.h"

/* Both add remarks, and the survey's gaps as not checked. The survey is that of the placer's
 * cluster. The first does nothing unless the pod lacks a node to go to. */
void growth_explain(const struct group_survey *survey, struct diagnosis *diagnosis);
void growth_fit(const struct group_survey *survey, struct whatif *whatif, bool names_contexts,
                struct fit *fit);

#endif
