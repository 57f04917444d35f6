/* A cluster to try things on. Pods can be removed and added, and any run of such steps undone:
 *
 *     size_t mark = whatif_mark(whatif);
 *     whatif_remove(whatif, node->pods);
 *     bool fits = schedule_add(whatif, node, whatif_pod(whatif, waiting), NULL).obstacles == 0;
 *     whatif_undo(whatif, mark);
 *
 * A step and its undoing copy nothing. The snapshot and its ledger are never
 * changed, and must outlive the what-if cluster. All answers live until it is closed. */
#ifndef PLACEMENT_WHATIF_H
#define PLACEMENT_WHATIF_H

#include "placement/attempt.h"
#include "placement/census.h"
#include "placement/pod_term.h"

/* Of thousands of added pods, few have an anti-affinity. */
enum interest {
    IN_ALL_PODS,
    IN_REPELLERS,
    INTEREST_COUNT,
};

/* Keeps what a filter has prepared for a pod in step with the cluster: kube-scheduler's
 * PreFilterExtensions. It is told of each pod that comes (1) or goes (-1). */
struct observer {
    const struct pod *subject;
    const struct pod_binding *own; /* the subject's, of which it is never told */
    void (*count)(void *context, const struct pod_binding *binding, int32_t sign);
    void *context;
    enum interest interest; /* it need not be told of other pods */
};

/* The pods that were tried last. What is prepared for them is dropped together. */
struct subjects {
    struct arena arena;
    VEC(struct observer) observers;
    size_t count, generation;
};

/* Nodes on which many pods are tried, with what sweep.c keeps from one pod to the next. */
struct lineup {
    VEC(struct node_info *) nodes;
    struct arena arena;
    struct map columns;
    size_t bytes;
};

/* Its nodes stay. */
void lineup_free(struct lineup *lineup);

struct whatif {
    const struct snapshot *snapshot;
    struct cluster cluster; /* a copy, whose schemes write to the ledger below */
    struct ledger ledger;
    struct arena *arena;                  /* the ledger's */
    struct arena scratch;                 /* for one attempt */
    node_info_list nodes;                 /* the GPU nodes by name, and then the others */
    node_info_list gpu_nodes;             /* the first of those */
    VEC(struct node_info *) unread_nodes; /* known only from their pods */
    object_list quotas;
    pod_list nominees; /* the pods for which others are being preempted */
    bool has_all_pods; /* those of nodes without GPUs too */

    /* For the filters. */
    struct census census;
    struct namespaces namespaces;
    struct storage storage;
    struct subjects subjects;

    /* For sweep.c. */
    struct lineup gpu_lineup;
    const struct pod_info *swept_pod;
    obstacle_set *swept; /* by the index of a node */

    /* While set, no spread but that one lets more pods in as its emptiest domain fills. */
    bool freezes_spreads;
    const struct topology *unfrozen_spread;

    /* Private. */
    struct map nodes_by_name;
    struct step *last_step;
    size_t step_count;
    struct claimant **claimants; /* the head of a list */
};

NEVER_NULL struct whatif *whatif_open(const struct cluster *cluster);
void whatif_close(struct whatif *whatif);

/* Closes it and opens another on the same cluster, which keeps only what the sweeps have found. */
NEVER_NULL struct whatif *whatif_renew(struct whatif *whatif, const struct cluster *cluster);

/* NULL if there is no such node. */
struct node_info *whatif_node(const struct whatif *whatif, struct str name);

/* For a pod of the snapshot. */
NEVER_NULL struct pod_info *whatif_pod(const struct whatif *whatif, const struct pod *pod);

/* A node that is no part of the cluster, with the empty cards and the daemons of the model, which
 * may be NULL. */
NEVER_NULL struct node_info *whatif_new_node(const struct whatif *whatif, struct arena *arena,
                                             const struct node *node, struct node_info *model);

/* The steps. The first two do nothing where the pod is so already. A pod that is put back has the
 * cards that it had, and no filter is asked. */
void whatif_remove(struct whatif *whatif, struct pod_binding *binding);
void whatif_put_back(struct whatif *whatif, struct pod_binding *binding);

/* For schedule_add, which asks the filters first. The pod gives up what the snapshot had set aside
 * for it. The grants are copied, and cards is NULL for a pod that needs no GPU. */
void whatif_bind(struct whatif *whatif, struct node_info *node, const struct pod_info *pod,
                 struct scheme_cards *cards, struct grants grants);

/* Undoes all steps since the mark was taken. */
size_t whatif_mark(const struct whatif *whatif);
void whatif_undo(struct whatif *whatif, size_t mark);

/* Returns the arena for what is prepared for one more pod. It may start a new generation. */
NEVER_NULL struct arena *whatif_add_subject(struct whatif *whatif);

/* Tells the observer of those candidates that are there and of all added pods, and then of each
 * step. */
void whatif_observe(struct whatif *whatif, struct observer observer, pod_binding_list candidates);

/* Tells the pod's observers of the node's nominations that bear on it. */
void whatif_count_nominations(struct whatif *whatif, const struct node_info *node,
                              const struct pod_info *pod, int32_t sign);

#endif
