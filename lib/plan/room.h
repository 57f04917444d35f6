/* The cheapest moves after which some pods fit. */
#ifndef PLAN_ROOM_H
#define PLAN_ROOM_H

#include "plan/clearing.h"
#include "plan/plan.h"

/* So many pods that are alike. */
struct party {
    struct guest guest;
    int64_t count;
};

typedef VEC(struct party) party_list;

/* What room is sought for. */
struct need {
    party_list parties;
    pod_list served;  /* they wait, and are no rivals: for board_open */
    pod_list running; /* of the same workload, so they stay */
    struct str subject;
    str_list remarks; /* for a plan that is feasible */
};

/* No pod gets less GPU memory if there is another way. It leaves its moves on the board, for
 * plan_conclude, and sorts the parties. */
struct move_plan plan_room(struct board *board, const struct need *need);

/* The same, if the running pods leave before the new ones come. */
struct move_plan plan_room_in_place(struct board *board, const struct need *need);

#endif
