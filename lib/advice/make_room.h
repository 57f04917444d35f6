/* What would let a pod in that has to wait for GPUs. It is advice: nothing is ever changed. */
#ifndef ADVICE_MAKE_ROOM_H
#define ADVICE_MAKE_ROOM_H

#include "advice/explain.h"

/* What would become of the pod that a controller makes in the place of one that left. */
enum move_outcome {
    MOVE_UNKNOWN,
    MOVE_NO_GPU, /* it could go to nodes whose pods are not read */
    MOVE_TERMINATING,
    MOVE_FITS,
    MOVE_NOWHERE,
};

/* A pod that would have to leave. */
struct move {
    const struct pod *pod;
    struct amount held_mib;
    enum move_outcome outcome;
    struct str new_node; /* if it fits; may be the same node, with other cards */
};

struct room {
    struct str node;
    VEC(struct move) moves; /* by name, and placed again in this order */
    bool is_fewest;         /* else a smaller set may exist, though none can be spared */
};

/* Gives each not-now diagnosis its room, if there is any. They share one bounded effort. */
void make_room(struct arena *arena, explanation_list explanations);

#endif
