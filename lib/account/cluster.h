/* A cluster's schemes, and which of them has a node or a pod. */
#ifndef ACCOUNT_CLUSTER_H
#define ACCOUNT_CLUSTER_H

#include "account/schemes.h"

/* A snapshot with its ledger, and each scheme ready to answer for it. */
struct cluster {
    struct scheme_handle common; /* of no scheme */
    VEC(struct scheme_handle) handles;
    bool sees_all_nodes; /* they were read, and none is a stand-in for a node out of sight */

    /* For amend.h. */
    pod_list unbound;            /* sorted */
    size_t general_notice_count; /* the ledger's first, which come before any pod's or node's */
    size_t amended_count;        /* nodes accounted again since all were */
};

typedef VEC(const struct cluster *) cluster_list;

/* The scheme that a node goes to, or NULL. */
const struct scheme_handle *cluster_scheme_of(const struct cluster *cluster,
                                              const struct gpu_node *node);

/* The first scheme that serves the pod's request for a GPU, or NULL. */
const struct scheme_handle *cluster_scheme_for(const struct cluster *cluster,
                                               const struct pod *pod);

enum resource_role resource_role(const struct scheme_handle *handle, struct str resource);

/* Whether any scheme takes it for its own. */
bool resource_is_gpu(const struct cluster *cluster, struct str resource);

void cluster_set_vendors(struct cluster *cluster, const struct vendors *vendors);

/* A copy whose schemes write to that ledger, and allocate in that arena. */
struct cluster cluster_redirect(const struct cluster *cluster, struct ledger *ledger,
                                struct arena *arena);

/* Schemes allocate and give notices whenever they are asked something. Those of this copy do so in
 * the scratch ledger, so the cluster's own stays as it is. Ask no other after accounting. */
struct cluster cluster_copy(const struct cluster *cluster, struct ledger *scratch);

/* Has that scheme fill the node in, for ledger_finish_node. */
void cluster_account_with(const struct cluster *cluster, const struct scheme_handle *handle,
                          struct gpu_node *node);

/* The node as another scheme would account it. It is not added to the ledger. */
struct gpu_node cluster_account_as(const struct cluster *cluster,
                                   const struct scheme_handle *handle, const struct gpu_node *node);

#endif
