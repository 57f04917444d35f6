/* A plan: pods to move, one after another, so that a goal comes about. It is only advice.
 *
 * drain.h, room.h and compact.h each search on a board.h, which lets no move through that a guard
 * or a filter forbids. conclude.h then plays the moves once more, and writes them down. */
#ifndef PLAN_PLAN_H
#define PLAN_PLAN_H

#include "room/guard.h"
#include "text/units.h"
#include "view/models.h"

enum plan_goal {
    GOAL_DRAIN,
    GOAL_ROOM,
    GOAL_COMPACT,
};

/* A pod that moves, or one that would have to and cannot. */
struct plan_entry {
    const struct pod *pod;
    struct str from;
    struct amount portion; /* of WHOLE_CARD, that it holds */
    struct amount running_seconds;

    struct str to;
    index_list to_gpus; /* none where the scheme does not tell, or the pod needs no GPU */

    enum guard guard;
    struct str detail; /* follows the pod's name, with no full stop */
};

typedef VEC(struct plan_entry) plan_entry_list;

struct node_shift {
    const struct gpu_node *before, *after;
};

struct model_shift {
    const struct model *before, *after;
};

struct move_plan {
    enum plan_goal goal;
    struct str context;
    struct str subject; /* what is drained, or made room for: "gpu-1", "2 pods with 8 GPUs" */
    bool is_feasible;
    struct str reason; /* why not, unless the blocked pods tell it: no capital and no full stop */
    bool is_cut_short; /* a way, or a better one, may be among those that were not tried */
    bool is_in_doubt;  /* or among those that could not be judged */
    struct amount most_moves; /* unknown if there is no limit */

    plan_entry_list moves;   /* in their order; without a way, those that could be made */
    plan_entry_list blocked; /* by namespace and name */
    str_list emptied_nodes;  /* by name */
    str_list room_nodes;     /* by name: where the room is */
    str_list order;          /* nodes that can be drained only one after another */

    /* The rest is empty unless it is feasible. */
    VEC(struct node_shift) nodes; /* those with GPUs that a pod leaves or comes to, by name */
    VEC(struct model_shift) models;
    str_list steps;
    struct amount
        freed_gpus; /* by compacting: how many more are on empty nodes, in parts of WHOLE_CARD */
    size_t cordon_count; /* of nodes that the steps close for a while */

    str_list remarks; /* whole sentences */
    str_list not_checked;
};

#endif
