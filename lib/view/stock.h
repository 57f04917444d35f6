/* The cards of one model on one node: how many there are, and how many nobody holds. */
#ifndef VIEW_STOCK_H
#define VIEW_STOCK_H

#include "model/ledger.h"
#include "view/sum.h"

/* Where the API names no card for a pod or a fault, the counts are the least that is certain. */
struct stock {
    struct str model;     /* empty if unknown */
    struct amount cards;  /* in whole cards, as are the next two */
    struct amount unheld; /* by any pod or claim */
    struct amount usable; /* those of them that are healthy, whatever the node's state */
    int64_t partitioned;  /* those of the usable that are cut up, as by MIG */
    struct sum allocated; /* in parts of WHOLE_CARD */
    struct amount largest_free_mib;
    VEC(const struct slot_pool *) pools;
};

typedef VEC(struct stock) stock_list;

/* At least one. No pod of the node may have been filtered out. */
stock_list node_stocks(struct arena *arena, const struct gpu_node *node);

/* Whether it is certain that no pod or claim holds any of its cards. */
bool gpu_node_is_empty(const struct gpu_node *node);

#endif
