/* Copies of a node and its cards with some pods gone, for a trial to place others on. */
#ifndef PLACEMENT_TRIAL_NODE_H
#define PLACEMENT_TRIAL_NODE_H

#include "model/ledger.h"

/* also_gone may be NULL. */
NEVER_NULL struct gpu_node *node_without(struct arena *arena, const struct gpu_node *node,
                                         pod_list gone, const struct pod *also_gone);
NEVER_NULL struct gpu_node *node_without_terminating(struct arena *arena,
                                                     const struct gpu_node *node);

/* With nothing held or reserved. GPUs that are down as a whole are expected back, so they count as
 * sound. */
NEVER_NULL struct gpu_node *node_emptied(struct arena *arena, const struct gpu_node *node);

#endif
