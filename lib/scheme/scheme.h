/* The interface of a sharing scheme. A scheme is one file that turns a
 * node's objects into the ledger's terms, and states how its scheduler places a pod. It does no
 * I/O, and nothing else tests for its name. */
#ifndef SCHEME_SCHEME_H
#define SCHEME_SCHEME_H

#include "model/needs.h"
#include "model/snapshot.h"
#include "scheme/rule.h"
#include "scheme/vendor.h"
#include "text/units.h"

struct scheme_options {
    enum memory_unit gpushare_unit;
    str_list resources; /* those that the user says are GPUs */
};

/* What a scheme works with, for one snapshot. */
struct scheme_handle {
    struct ledger *ledger;
    struct arena *arena; /* the ledger's */

    /* Only for account, which adds its cards and shares there too. Those are moved when it is done,
     * and all else in there ends. */
    struct arena *scratch;

    const struct snapshot *snapshot;
    const struct scheme_options *options;
    const struct read_set *read_set; /* of all schemes */
    const struct vendors *vendors;
    const struct scheme *scheme;
    const struct needs *needs; /* the scheme's, with its vendors added */
    const void *state;         /* from the scheme's own prepare */

    /* Only in a copy of the cluster, and rules run on no other. */
    void **memo;           /* a place for what its rule works out on first use */
    bool is_for_placement; /* else demands are only described or held against sizes */
};

/* How clearly a node shows a scheme. The scheme with the highest value accounts the node; of
 * several with that value, the first in the table. */
enum presence {
    PRESENCE_NONE,
    PRESENCE_LEFTOVER, /* the scheme's traces are there, and it offers nothing */
    PRESENCE_ACTIVE,
    PRESENCE_IN_USE, /* for a scheme that works beside the others, once pods use it on this node */
};

/* Without the right to read nodes, node->node is NULL, and only node->pods tell anything. */
struct scheme {
    const char *name;
    struct needs needs;

    /* Optional. The annotations in which its scheduler notes where a pod went. */
    const char *const *bookings;

    /* Optional. Adds to a copy of needs what depends on the vendors. */
    void (*add_vendors)(struct arena *arena, const struct vendors *vendors, struct needs *needs);

    /* Optional. Reads its api_resources once for a snapshot; the result becomes handle->state. */
    const void *(*prepare)(const struct scheme_handle *handle);

    /* If prepare reads pods: whether the state might differ with this pod and without it. A watch
     * keeps the state for as long as no such pod comes, goes or changes. */
    bool (*bears_on_state)(const struct scheme_handle *handle, const struct pod *pod);

    /* Whether a pod asks for a GPU in a way that this scheme serves. */
    bool (*is_requested_by)(const struct scheme_handle *handle, const struct pod *pod);

    /* Optional. The node that a pod is already charged to while it is not bound, or empty. */
    struct str (*reserved_node)(const struct pod *pod);

    /* How strongly the node shows signs of this scheme. */
    enum presence (*detect)(const struct scheme_handle *handle, const struct gpu_node *node);

    /* Fills in the node's "set by the scheme" part, and charges its pods. */
    void (*account)(const struct scheme_handle *handle, struct gpu_node *node);

    /* How its scheduler places a pod.  */
    const struct rule *rule;
};

/* Empty if the node lacks it, or is not in sight. */
struct str node_label(const struct gpu_node *node, const char *key);
struct str node_annotation(const struct gpu_node *node, const char *key);

/* Whether some of the resource is allocatable. False if the node is not in sight. */
bool node_offers(const struct gpu_node *node, struct str resource);

/* The value of a flag on the node's device plugin, or empty. During a rollout the new pod decides.
 */
struct str node_plugin_flag(const struct gpu_node *node, const struct needs *needs,
                            const char *name);

/* Whether any pod on the node passes the test. */
bool node_has_pod(const struct scheme_handle *handle, const struct gpu_node *node,
                  bool (*test)(const struct scheme_handle *handle, const struct pod *pod));

#endif
