/* The rules of kube-scheduler that no filter evaluates. */
#ifndef PLACEMENT_UNEVALUATED_H
#define PLACEMENT_UNEVALUATED_H

#include "placement/pod_info.h"

/* Those that the pod's own spec invokes, and with is_repelled the anti-affinity of others. */
str_list unevaluated_rules(struct arena *arena, const struct pod_info *info, bool is_repelled);

#endif
