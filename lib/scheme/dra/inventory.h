/* The cards that DRA's slices put on each node, by the newest generation of each pool. */
#ifndef SCHEME_DRA_INVENTORY_H
#define SCHEME_DRA_INVENTORY_H

#include "scheme/dra/pool.h"

struct dra_node {
    struct str name;
    dra_card_list cards;                    /* at most LEDGER_MAX_GPUS */
    VEC(struct dra_device *) devices;       /* of those cards, in the order of their slices */
    VEC(const struct dra_budget *) budgets; /* all that they draw on or share out */
    struct str gap; /* if it may have more cards than those: why, for a notice */
};

typedef VEC(struct dra_node) dra_inventory; /* by name */

/* Also adds each device to devices_by_id. */
dra_inventory dra_inventory_read(struct arena *arena, const struct snapshot *snapshot,
                                 struct map *devices_by_id);

/* NULL if the node has no card, and no pool that may yet list one. */
const struct dra_node *dra_inventory_find(dra_inventory inventory, struct str name);

#endif
