/* A cluster to try things on. Pods can be removed and added, and any run of such steps undone:
 *
 *     size_t mark = whatif_mark(whatif);
 *     whatif_remove(whatif, node->pods);
 *     bool fits = schedule_add(whatif, node, whatif_pod(whatif, waiting), NULL).obstacles == 0;
 *     whatif_undo(whatif, mark);
 *
 * A step and its undoing touch one node, and copy nothing. The snapshot and its ledger are never
 * changed, and must outlive the what-if cluster. All answers live until it is closed. */
#ifndef PLACEMENT_WHATIF_H
#define PLACEMENT_WHATIF_H

#include "placement/node_info.h"

typedef VEC(struct node_info) node_info_list;

struct whatif {
    const struct snapshot *snapshot;
    struct cluster cluster; /* a copy, whose schemes write to the ledger below */
    struct ledger ledger;
    struct arena *arena;      /* the ledger's */
    struct arena scratch;     /* for one attempt */
    node_info_list nodes;     /* the GPU nodes by name, and then the others */
    node_info_list gpu_nodes; /* the first of those */
    object_list quotas;
    bool has_anti_affinity; /* some bound pod has */

    /* Private. */
    struct map nodes_by_name;
    struct step *last_step;
    size_t step_count;
    struct claimant **claimants; /* the head of a list */
};

/* Adds what placement needs beyond the schemes, to judge the pods that wait. A command that judges
 * others changes read_set->judged afterwards. */
void whatif_needs(struct arena *arena, struct read_set *read_set);

NEVER_NULL struct whatif *whatif_open(const struct cluster *cluster);
void whatif_close(struct whatif *whatif);

/* NULL if there is no such node. */
struct node_info *whatif_node(const struct whatif *whatif, struct str name);

/* For a pod of the snapshot. */
NEVER_NULL struct pod_info *whatif_pod(const struct whatif *whatif, const struct pod *pod);

/* An empty node that is no part of the cluster, with the cards of the model, which may be NULL. */
struct node_info whatif_new_node(const struct whatif *whatif, struct arena *arena,
                                 const struct node *node, struct node_info *model);

/* The steps. The first two do nothing where the pod is so already. A pod that is put back has the
 * cards that it had, and no filter is asked. */
void whatif_remove(struct whatif *whatif, struct pod_binding *binding);
void whatif_put_back(struct whatif *whatif, struct pod_binding *binding);

/* For schedule_add, which asks the filters first. The pod gives up what the snapshot had set aside
 * for it. The grants are copied, and cards is NULL for a pod that needs no GPU. */
void whatif_bind(struct whatif *whatif, struct node_info *node, const struct pod_info *pod,
                 struct scheme_cards *cards, card_grant_list grants, device_grant_list devices);

/* Undoes all steps since the mark was taken. */
size_t whatif_mark(const struct whatif *whatif);
void whatif_undo(struct whatif *whatif, size_t mark);

#endif
