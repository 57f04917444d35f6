/* Tries a pod on all nodes at once, with the same result as schedule_try on each.
 *
 * Thousands of pods that all differ still agree in most of what any one filter reads. So a filter's
 * answers for all nodes are kept as a column, under the signature of what it read, and a pod's
 * obstacles are the union of its columns. */
#ifndef PLACEMENT_SWEEP_H
#define PLACEMENT_SWEEP_H

#include "placement/filter_resources.h"

/* The first of the what-if cluster's nodes: the GPU nodes, or all if the pod can do without. */
node_info_list sweep_nodes(const struct whatif *whatif, const struct pod_info *pod);

/* The obstacles, by the index of one of those. They last until the next sweep. The pod has to need
 * a GPU. It resets the scratch arena. */
NEVER_NULL const obstacle_set *sweep(struct whatif *whatif, const struct pod_info *pod);

/* How much of a resource the pod could have on each GPU node, by index, and apart from what is set
 * aside for it. The cluster has to be as it was read. It lasts until the next sweep. */
NEVER_NULL const struct supply *sweep_supply(struct whatif *whatif, const struct pod_info *pod,
                                             struct str resource);

#endif
