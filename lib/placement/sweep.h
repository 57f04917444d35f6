/* Tries a pod on many nodes at once, with the same result as schedule_try on each.
 *
 * Thousands of pods that all differ still agree in most of what any one filter reads. So a filter's
 * answers for all nodes are kept as a column, under the signature of what it read, and a pod's
 * obstacles are the union of its columns. Each function here resets the scratch arena. */
#ifndef PLACEMENT_SWEEP_H
#define PLACEMENT_SWEEP_H

#include "placement/attempt.h"
#include "placement/whatif.h"

/* The first of the what-if cluster's nodes: the GPU nodes, or all if the pod can do without. */
node_info_list sweep_nodes(const struct whatif *whatif, const struct pod_info *pod);

/* The obstacles, by the index of one of those. They last until the next sweep. The pod has to need
 * a GPU. */
NEVER_NULL const obstacle_set *sweep(struct whatif *whatif, const struct pod_info *pod);

/* The same on nodes that do not exist yet, in step with those of the lineup. */
void sweep_lineup(struct whatif *whatif, struct lineup *lineup, const struct pod_info *pod,
                  obstacle_set *found);

/* What the GPU nodes with none of these obstacles have free for the pod: of a resource, or if that
 * is empty, of memory on their cards. The cluster has to be as it was read. */
struct pieces sweep_free(struct whatif *whatif, const struct pod_info *pod, struct str resource,
                         unsigned without);

#endif
