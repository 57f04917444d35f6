/* DRA's pools by their newest generation, and the cards that they put on each node. */
#ifndef SCHEME_DRA_INVENTORY_H
#define SCHEME_DRA_INVENTORY_H

#include "scheme/dra/pool.h"
#include "scheme/scheme.h"

struct dra_node {
    struct str name;
    dra_pool_list pools;
    dra_card_list cards;              /* at most LEDGER_MAX_GPUS */
    VEC(struct dra_device *) devices; /* of those cards */
    struct str gap;                   /* if it may have more cards than those: why, for a notice */
};

struct dra_inventory {
    dra_pool_list pools, roaming_pools; /* all, and some of them */
    VEC(struct dra_node) nodes;         /* by name */
};

/* Also adds each device to devices_by_id. */
struct dra_inventory dra_inventory_read(const struct scheme_handle *handle,
                                        struct map *devices_by_id);

/* NULL if the node has no card, and no pool that may yet list one. */
const struct dra_node *dra_inventory_find(const struct dra_inventory *inventory, struct str name);

/* Those of any driver that name the node, and are not roaming. */
dra_pool_list dra_inventory_pools(const struct dra_inventory *inventory, struct str name);

#endif
