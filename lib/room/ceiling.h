/* How many pods fit together at most, as far as that can be told without a search. */
#ifndef ROOM_CEILING_H
#define ROOM_CEILING_H

#include "room/packing.h"

/* No less than the best that was found. It sets each batch's `alone`, and drops its useless nodes.
 */
int64_t packing_ceiling(struct packing *packing);

#endif
