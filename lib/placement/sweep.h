/* Tries a pod on all nodes at once, with the same result as schedule_try on each.
 *
 * Thousands of pods that all differ still agree in most of what any one filter reads. So a filter's
 * answers for all nodes are kept as a column, under the signature of what it read, and a pod's
 * obstacles are the union of its columns. */
#ifndef PLACEMENT_SWEEP_H
#define PLACEMENT_SWEEP_H

#include "placement/attempt.h"
#include "placement/whatif.h"

/* The first of the what-if cluster's nodes: the GPU nodes, or all if the pod can do without. */
node_info_list sweep_nodes(const struct whatif *whatif, const struct pod_info *pod);

/* The obstacles, by the index of one of those. They last until the next sweep. The pod has to need
 * a GPU. It resets the scratch arena. */
NEVER_NULL const obstacle_set *sweep(struct whatif *whatif, const struct pod_info *pod);

#endif
