/* Reads the slices of one DRA pool, and groups its GPUs into physical cards. */
#ifndef SCHEME_DRA_POOL_H
#define SCHEME_DRA_POOL_H

#include "base/map.h"
#include "model/snapshot.h"
#include "scheme/dra/card.h"

typedef VEC(struct dra_card *) dra_card_list;

struct dra_pool {
    /* Set by the caller. */
    struct str driver, name;
    bool is_for_gpus;
    bool is_abridged; /* see attributes.h */
    int64_t generation;
    struct amount slice_count; /* as they state it */
    object_list slices;        /* of that generation */
    struct str gap;            /* if it is incomplete: a sentence about a node that says so */

    VEC(const struct dra_device *) devices;
    VEC(const struct dra_budget *) budgets; /* all that they draw on or share out */
    dra_card_list cards;
    str_list nodes;  /* those that it names */
    bool is_roaming; /* some of its devices are on no named node */
    struct str flaw; /* if it is invalid: why */
};

typedef VEC(const struct dra_pool *) dra_pool_list;

/* Each device is added to devices_by_id. One that no node can use is passed over, as is a second
 * one of the same name. */
void dra_pool_read(struct arena *arena, struct dra_pool *pool, struct map *devices_by_id);

/* Whether pods on several nodes draw on it. */
bool dra_pool_is_shared(const struct dra_pool *pool);

#endif
