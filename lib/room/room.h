/* What would let a pod in that has to wait for GPUs. It is advice: nothing is ever changed. */
#ifndef ROOM_ROOM_H
#define ROOM_ROOM_H

#include "room/move.h"
#include "room/preemption.h"

/* The pods with GPUs that one guard kept where they are. */
struct passed_over {
    enum guard guard;
    size_t count;
    pod_list pods; /* the first few */
};

struct room {
    const struct pod *pod; /* that it is for */
    bool has_fellows;      /* for the caller to set: it stands for other pods that ask alike */
    enum preemption preemption;
    bool is_cut_short;       /* not all nodes or sets were tried */
    bool has_full_nodes;     /* only on those are pods proposed for eviction */
    bool has_unjudged_nodes; /* on which a rule or a figure is unknown */

    /* The pod that would get the room in its place. With moves, it only might. */
    const struct pod *rival;

    /* If there is a way. */
    struct str node;
    move_list moves;   /* the largest first, and placed again in this order */
    bool is_fewest;    /* among pods of their priority or less */
    bool needs_cordon; /* or replacements may take the room back before it is whole */
    str_list not_checked;

    VEC(struct passed_over) passed_over; /* if there is none */
};

/* For one cluster. It does not move. */
struct room_finder {
    struct whatif *whatif;
    struct effort effort;
    struct guards guards;
    struct mover mover;
};

NEVER_NULL struct room_finder *room_finder_open(struct whatif *whatif);
void room_finder_close(struct room_finder *finder);

/* For a pod that fits on no node now. It adds about so much to what finder->effort has spent, and
 * leaves the cluster as it was. The answer lives in the what-if cluster's arena. */
NEVER_NULL struct room *find_room(struct room_finder *finder, const struct pod_info *pod,
                                  int64_t effort);

#endif
