/* Whether a pod's spec allows it on a node, by the rules of kube-scheduler. Both have to be decoded
 * with their details; decode_pod_template makes a pod of a workload's template. */
#ifndef MODEL_ELIGIBILITY_H
#define MODEL_ELIGIBILITY_H

#include "model/object.h"

/* By its node selector and its node affinity. */
bool pod_selects_node(const struct pod *pod, const struct node *node);

bool pod_tolerates(const struct pod *pod, const struct taint *taint);
bool pod_tolerates_cordon(const struct pod *pod);

/* Whether its key, or its key's domain, matches one of the patterns, which may be NULL. */
bool taint_is_among(const struct taint *taint, const char *const *patterns);

/* The first that keeps the pod off the node and is not among the ignored, or NULL. */
const struct taint *untolerated_taint(const struct pod *pod, const struct node *node,
                                      const char *const *ignored);

/* "its taint a=b:NoSchedule is not tolerated". */
struct str taint_objection(struct arena *arena, const struct taint *taint);

/* What the node's name, labels and taints have against the pod, as phrases such as "it lacks the
 * label a=b of the node selector". None, if it is allowed there. Readiness and a cordon are left to
 * the caller, since a DaemonSet ignores them. So are the taints that are among the ignored. */
str_list eligibility_objections(struct arena *arena, const struct pod *pod, const struct node *node,
                                const char *const *ignored_taints);

#endif
