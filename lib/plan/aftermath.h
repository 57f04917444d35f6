/* The cluster as a plan would leave it, in the ledger's terms. */
#ifndef PLAN_AFTERMATH_H
#define PLAN_AFTERMATH_H

#include "plan/board.h"
#include "plan/plan.h"

/* Sets the plan's nodes and models, by the moves on the board. Drained nodes count as cordoned. */
void plan_add_aftermath(struct move_plan *plan, struct board *board);

#endif
