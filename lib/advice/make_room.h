/* What would let a pod in that has to wait for GPUs. It is advice: nothing is ever changed. */
#ifndef ADVICE_MAKE_ROOM_H
#define ADVICE_MAKE_ROOM_H

#include "advice/explain.h"

enum prospect {
    PROSPECT_UNKNOWN,
    PROSPECT_NO_GPU, /* it could go to nodes that are not looked at */
    PROSPECT_TERMINATING,
    PROSPECT_ELSEWHERE,
    PROSPECT_NOWHERE,
};

/* A pod that would have to leave, and what would become of one that took its place. */
struct leaver {
    const struct pod *pod;
    struct amount held_mib;
    enum prospect prospect;
    struct str new_node; /* may be the same node, with other cards */
};

struct room {
    struct str node;
    VEC(struct leaver) leavers; /* sorted; they are placed again in this order */
    bool is_fewest;             /* else a smaller set may exist, though none can be spared */
};

/* Gives the diagnoses that say not-now their room, if there is any. They share one bounded effort.
 */
void make_room(struct arena *arena, explanation_list explanations);

#endif
