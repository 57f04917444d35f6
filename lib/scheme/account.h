/* From a snapshot to a ledger: gives each node to its scheme, and notes what holds for any. */
#ifndef SCHEME_ACCOUNT_H
#define SCHEME_ACCOUNT_H

#include "scheme/scheme.h"

/* A scheme, with its books for one snapshot. */
struct keeper {
    const struct scheme *scheme;
    struct books books;
};

struct office {
    struct books books; /* with no scheme's state */
    VEC(struct keeper) keepers;
};

/* Appends the snapshot's GPU nodes and waiting pods, sorted. With node_names, only those nodes are
 * accounted, and no pod waits. The office lives as long as the ledger. */
const struct office *account(struct ledger *ledger, const struct snapshot *snapshot,
                             str_list node_names, const struct scheme_options *options);

/* The scheme that a node goes to, or NULL. */
const struct keeper *office_keeper_of(const struct office *office, const struct gpu_node *node);

/* The node as another scheme would account it. It is not added to the ledger. */
struct gpu_node office_account_as(const struct office *office, const struct keeper *keeper,
                                  const struct gpu_node *node);

/* The node that a pod is bound to or reserved on, or empty. */
struct str pod_charged_node(const struct pod *pod);

#endif
