/* From a snapshot to a ledger: gives each node to its scheme, and notes what holds for any. */
#ifndef ACCOUNT_ACCOUNT_H
#define ACCOUNT_ACCOUNT_H

#include "account/cluster.h"

/* Fills an empty ledger with the snapshot's GPU nodes and waiting pods, sorted. With node_names,
 * only those nodes are accounted, and no pod waits. The cluster lives as long as the ledger. */
const struct cluster *account(struct ledger *ledger, const struct snapshot *snapshot,
                              str_list node_names, const struct scheme_options *options);

/* The node that a pod is bound to or reserved on, or empty. */
struct str pod_charged_node(const struct pod *pod);

/* Its annotations as they were before a scheduler placed it. */
pair_list annotations_but_bookings(struct arena *arena, const struct pod *pod);

#endif
