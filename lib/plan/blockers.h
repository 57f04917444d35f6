/* Why pods that would have to leave cannot. */
#ifndef PLAN_BLOCKERS_H
#define PLAN_BLOCKERS_H

#include "plan/board.h"
#include "plan/plan.h"

void plan_block(struct move_plan *plan, struct board *board, const struct tenant *tenant,
                enum guard guard);

/* Adds those of the tenants that have not moved, each with its guard or with what the other nodes
 * have against it as the board stands. Returns whether one could not move whichever others did. */
bool plan_block_rest(struct move_plan *plan, struct board *board, tenant_list tenants);

#endif
