/* Reads the slices of one DRA pool, and groups its devices into physical cards. */
#ifndef SCHEME_DRA_POOL_H
#define SCHEME_DRA_POOL_H

#include "base/map.h"
#include "model/snapshot.h"
#include "scheme/dra/card.h"

typedef VEC(struct dra_card *) dra_card_list;

/* The slices must be of one pool and generation. Each device is added to devices_by_id; one that is
 * tied to no single node is passed over, as is a second one of the same name. For is_abridged, see
 * attributes.h. */
dra_card_list dra_pool_read(struct arena *arena, object_list slices, struct map *devices_by_id,
                            bool is_abridged);

#endif
