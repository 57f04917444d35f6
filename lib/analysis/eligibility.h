/* Whether a pod's spec allows it on a node, by the rules of kube-scheduler. Both have to be decoded
 * with their details; decode_pod_template makes a pod of a workload's template. */
#ifndef ANALYSIS_ELIGIBILITY_H
#define ANALYSIS_ELIGIBILITY_H

#include "model/object.h"

/* The first entry of the pod's node selector that the node does not match, or NULL. */
const struct pair *unmatched_selector(const struct pod *pod, const struct node *node);

bool affinity_allows(const struct pod *pod, const struct node *node);

bool pod_tolerates(const struct pod *pod, const struct taint *taint);

/* The first taint that keeps the pod off the node, or NULL. */
const struct taint *untolerated_taint(const struct pod *pod, const struct node *node);

/* "key=value:NoSchedule". */
struct str taint_text(struct arena *arena, const struct taint *taint);

/* What the node's name, labels and taints have against the pod, as phrases such as "it lacks the
 * label a=b of the node selector". None, if it is allowed there. Readiness and a cordon are left to
 * the caller, since a DaemonSet ignores them. */
str_list eligibility_objections(struct arena *arena, const struct pod *pod,
                                const struct node *node);

#endif
