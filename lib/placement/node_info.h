/* One node of a what-if cluster, with its pods, resources and cards: kube-scheduler's NodeInfo.
 * Change it only through whatif.h, which can undo the change. */
#ifndef PLACEMENT_NODE_INFO_H
#define PLACEMENT_NODE_INFO_H

#include "placement/pod_info.h"
#include "storage/binder.h"

/* What a pod that is added gets. */
struct grants {
    card_grant_list cards;
    device_grant_list devices;
    volume_grant_list volumes;
};

/* A pod's place on a node. */
struct pod_binding {
    const struct pod *pod;
    struct node_info *node;
    struct pod_binding *next;
    size_t position;           /* among those of the snapshot on its node */
    bool is_removed;           /* so it takes nothing, and a filter passes over it */
    bool is_nomination;        /* the pod still waits, and others are being preempted for it */
    struct claimant *claimant; /* NULL if it has no claim and no device */

    /* Of a pod that was added. */
    const struct pod_info *info;
    struct scheme_cards *cards;
    struct grants *grants;
};

/* The pod's key, or what a pod that has none yet is. */
struct str binding_text(struct arena *arena, const struct pod_binding *binding);

struct node_resource {
    struct str name;
    struct amount allocatable;
    struct amount free;  /* at most: a request that cannot be read counts as none */
    int64_t unreadable;  /* how many such requests there are */
    struct amount *held; /* by the position of a binding */
    bool is_listed;      /* in the node's allocatable */
};

/* What is free on several cards or nodes. */
struct pieces {
    int64_t sum, largest;
};

static inline void pieces_add(struct pieces *pieces, struct pieces more)
{
    *pieces = (struct pieces){pieces->sum + more.sum, MAX(pieces->largest, more.largest)};
}

/* The node's cards as one scheme accounts them. */
struct scheme_cards {
    const struct scheme_handle *handle;
    const struct gpu_node *node; /* as in the snapshot, without pods that its scheduler let go */
    struct pieces free_mib;      /* of its cards that a pod could get */

    /* What has been added since. */
    int64_t pod_count;
    struct card_grant *grants;
    struct measures *granted; /* in step with the cards */
};

#define NEW_NODE SIZE_MAX

struct node_info {
    struct str name;
    size_t index;                           /* among the cluster's nodes, or NEW_NODE */
    const struct node *node;                /* NULL if it is only known from its pods */
    const struct gpu_node *gpus;            /* as in the ledger; NULL if it has none */
    const struct scheme_handle *scheme;     /* the one that they go to, or NULL */
    bool has_all_pods;                      /* those of a node without GPUs may be unread */
    struct pod_binding *pods, *nominations; /* added pods first; on a GPU node, then by name */

    /* Set on a node that does not exist yet, and has the cards of that one with nothing on them. */
    struct node_info *model;

    /* Private. Resources and cards are worked out on first use. */
    const struct cluster *cluster;
    struct arena *arena;
    size_t binding_count, removed_count;
    unsigned asked_schemes, adopting_schemes; /* a bit for each of the cluster's handles */
    VEC(struct node_resource *) resources;
    VEC(struct scheme_cards *) cards;
    struct claimant *claimants, **all_claimants;
};

typedef VEC(struct node_info) node_info_list;

/* Whether the pod has to reckon with another. kube-scheduler keeps the room that it is making from
 * all pods that are not more urgent. */
bool binding_bears_on(const struct pod_binding *other, const struct pod_info *pod);

/* Walks those of the node's pods and nominations that bear on a pod. */
#define FOR_EACH_NEIGHBOUR(other, node, pod)                                                       \
    for (const struct pod_binding *(other) = NULL; ((other) = next_neighbour(node, pod, other));)

const struct pod_binding *next_neighbour(const struct node_info *node, const struct pod_info *pod,
                                         const struct pod_binding *previous);

/* Counts what the binding's pod takes (1), or stops counting it (-1). */
void node_info_count(struct pod_binding *binding, int64_t sign);

/* These two are for a node that could be read. */
const struct node_resource *node_info_resource(struct node_info *node, struct str name);

/* How much of a resource the pod could have. Unknown if the node's figure is malformed. */
struct amount node_info_free(struct node_info *node, const struct pod_info *pod, struct str name);

/* Whether a scheme that works beside the node's own could place pods on its GPUs. */
bool node_info_is_open_to(struct node_info *node, const struct scheme_handle *handle);

struct scheme_cards *node_info_cards(struct node_info *node, const struct scheme_handle *handle);

/* Tells a trial what the steps have done to DRA's devices. */
void node_info_show_claimants(const struct node_info *node, struct trial *trial);

/* A trial for the pod on the cards as they are now. */
struct trial node_info_trial(struct arena *arena, const struct node_info *node,
                             const struct scheme_cards *cards, const struct pod_info *pod);

#endif
