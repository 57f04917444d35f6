/* What each pod holds of one node, over all its cards. */
#ifndef MODEL_HOLDERS_H
#define MODEL_HOLDERS_H

#include "model/ledger.h"

/* One share for each pod, sorted. Of its use, busy_percent is the mean and idle_seconds the least;
 * the other figures are sums. */
share_list node_holders(struct arena *arena, const struct gpu_node *node);

#endif
