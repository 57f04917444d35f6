/* A node's GPUs under names that the vendors' table does not list. */
#ifndef SCHEME_SLOTS_UNLISTED_H
#define SCHEME_SLOTS_UNLISTED_H

#include "scheme/slots/gpu_set.h"

bool node_has_unlisted(const struct vendors *vendors, const struct gpu_node *node);

/* What the node offers besides. */
struct listed_gpus {
    bool are_any;
    struct amount nvidia_cards;
};

#define NO_LISTED_GPUS ((struct listed_gpus){false, amount_of(0)})

/* Read and described. */
struct gpu_set unlisted_set(struct arena *arena, const struct vendors *vendors,
                            const struct gpu_node *node, struct listed_gpus listed);

/* How many slots each card makes on a node that has no other GPUs. Unknown if it has none, or they
 * are not equal parts of its cards. */
struct amount unlisted_slots_per_card(const struct vendors *vendors, const struct gpu_node *node);

#endif
