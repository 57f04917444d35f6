/* Whether nodes can be emptied of all but their daemons. */
#ifndef PLAN_DRAIN_H
#define PLAN_DRAIN_H

#include "plan/board.h"
#include "plan/plan.h"

/* For nodes of the snapshot. Those that come next get a pod only if no other takes it. It leaves
 * its moves on the board, for plan_conclude. */
struct move_plan plan_drain(struct board *board, str_list names, str_list next);

#endif
