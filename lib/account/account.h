/* From a snapshot to a ledger: gives each node to its scheme, and notes what holds for any. */
#ifndef ACCOUNT_ACCOUNT_H
#define ACCOUNT_ACCOUNT_H

#include "account/cluster.h"

/* Fills an empty ledger with the snapshot's GPU nodes and waiting pods, sorted. With node_names,
 * only those nodes are accounted, and no pod waits. The cluster lives as long as the ledger. */
const struct cluster *account(struct ledger *ledger, const struct snapshot *snapshot,
                              str_list node_names, const struct scheme_options *options);

/* A node with its pods, before it is known to have GPUs. */
struct node_pods {
    struct str name;
    pod_list pods, non_gpu_pods;
};

void node_pods_add(struct arena *arena, struct node_pods *entry, const struct pod *pod);
struct gpu_node gpu_node_of(const struct snapshot *snapshot, const struct node_pods *entry);

/* Its steps, for amend.h. They add to the cluster's ledger if the node has GPUs, or the pod waits
 * for some. Its list of nodes has to have room reserved for the node. */
void account_node(const struct cluster *cluster, const struct node_pods *entry);
void account_unbound(const struct cluster *cluster, const struct pod *pod);

/* The node that a pod is bound to or reserved on, or empty. */
struct str pod_charged_node(const struct pod *pod);

/* Its annotations as they were before a scheduler placed it. */
pair_list annotations_but_bookings(struct arena *arena, const struct pod *pod);

#endif
