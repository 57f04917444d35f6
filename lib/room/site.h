/* The nodes on which eviction.h may look for room, with the pods that it may propose. */
#ifndef ROOM_SITE_H
#define ROOM_SITE_H

#include "placement/attempt.h"
#include "room/budget.h"

/* Twice what a kubelet is made for. It bounds the depth of the search. */
#define SITE_MOST_PODS 512

/* A pod that no guard is known to keep. */
struct leaver {
    struct pod_binding *binding;
    const struct budget *budget; /* or NULL */

    /* Set by the judge. */
    bool is_barred, was_stranded;
};

/* A node where nothing but its pods stands in the way. */
struct site {
    struct attempt attempt;
    VEC(struct leaver) leavers; /* by name */
    bool is_lost;               /* the judge will take no set of this node */
};

typedef VEC(struct site) site_list;

#endif
