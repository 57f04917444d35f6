/* One greedy pass of compacting: it empties node after node, and gives up on those that it cannot.
 * The nodes that will probably stay are filled first, so that the others stay untouched. */
#ifndef PLAN_PACK_H
#define PLAN_PACK_H

#include "plan/prize.h"

struct strategy {
    bool makes_way;  /* it moves a pod of a node that stays, to let another in there */
    double scarcity; /* how much it minds emptying a node that has much CPU or memory per card */
};

/* Sorts the prizes, and leaves its moves on the board. Returns whether it has emptied all that so
 * many moves could. */
bool pack(struct board *board, prize_list prizes, struct strategy strategy, int64_t most_moves);

#endif
