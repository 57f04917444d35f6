/* The interface of a sharing scheme, and the table of them. A scheme is one file that turns a
 * node's objects into the ledger's terms, and states how its scheduler places a pod. It does no
 * I/O, and nothing else tests for its name. */
#ifndef SCHEME_SCHEME_H
#define SCHEME_SCHEME_H

#include "base/doc.h"
#include "model/ledger.h"
#include "model/needs.h"
#include "model/snapshot.h"
#include "scheme/rule.h"
#include "text/units.h"

struct scheme_options {
    enum memory_unit gpushare_unit;
};

/* What a scheme works with, for one snapshot. */
struct scheme_handle {
    struct ledger *ledger;
    struct arena *arena; /* the ledger's */
    const struct snapshot *snapshot;
    const struct scheme_options *options;
    const struct scheme *scheme;
    const void *state; /* from the scheme's own prepare */
};

/* A node goes to the strongest claim, and among equals to the first scheme in the table. */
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

    /* Optional. Digests side objects once for a snapshot; the result becomes books->state. */
    const void *(*prepare)(const struct scheme_handle *handle);

    /* Whether a pod asks for a GPU in a way that this scheme serves. */
    bool (*is_requested_by)(const struct scheme_handle *handle, const struct pod *pod);

    /* Optional. The node that a pod is already charged to while it is not bound, or empty. */
    struct str (*reserved_node)(const struct pod *pod);

    /* How strongly the node shows signs of this scheme. */
    enum presence (*detect)(const struct scheme_handle *handle, const struct gpu_node *node);

    /* Fills in the node's "set by the scheme" part, and charges its pods. */
    void (*account)(const struct scheme_handle *handle, struct gpu_node *node);

    /* How its scheduler places a pod. Without one, nothing is known to fit on its nodes. */
    const struct rule *rule;
};

/* The table: a row for each `const struct scheme scheme_NAME`. Those that keep their own books come
 * first, since their nodes advertise plain GPUs too. */
#define SCHEMES(ROW)                                                                               \
    ROW(hami)                                                                                      \
    ROW(volcano)                                                                                   \
    ROW(volcano_legacy)                                                                            \
    ROW(koordinator)                                                                               \
    ROW(gpushare)                                                                                  \
    ROW(kai)                                                                                       \
    ROW(mig)                                                                                       \
    ROW(mps)                                                                                       \
    ROW(time_slicing)                                                                              \
    ROW(whole)                                                                                     \
    ROW(dra)

#define SCHEME_DECLARE(name) extern const struct scheme scheme_##name;
SCHEMES(SCHEME_DECLARE)

/* In that order. It ends in NULL. */
extern const struct scheme *const schemes[];

/* Each once, though two schemes may go by one name. */
str_list scheme_names(struct arena *arena);

/* All that has to be fetched and kept for them. */
struct read_set schemes_read_set(struct arena *arena);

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

/* The kept paths of a side object. NULL for NULL. */
const struct doc *unstructured_body(struct arena *arena, const struct meta *object);

#endif
