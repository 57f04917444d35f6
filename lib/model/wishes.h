/* What one job calls for. That shows only bit by bit, as each object leads to its owner, its
 * children or its queue. So the fetch asks again whenever it has read all that was wished for. */
#ifndef MODEL_WISHES_H
#define MODEL_WISHES_H

#include "model/needs.h"

/* The objects of a list in one namespace, or of one name. What is empty stands for all. A snapshot
 * calls a list read once its parts are, so they have to hold all that the answer depends on. */
struct list_part {
    const struct api_resource *list;
    struct str namespace, name;
};

/* Set the arena, and zero the rest. */
struct wishes {
    struct arena *arena;
    VEC(struct list_part) parts; /* of all rounds */

    /* Of this round: those that are to be judged, and those that have yet to be created. */
    pod_list pods, templates;
};

/* Copies the part's text. Returns false if an earlier wish covers it. */
bool wishes_add(struct wishes *wishes, struct list_part part);

#endif
