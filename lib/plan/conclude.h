/* From the moves on a board to a plan. */
#ifndef PLAN_CONCLUDE_H
#define PLAN_CONCLUDE_H

#include "plan/board.h"
#include "plan/plan.h"

/* An entry with no destination, in the board's arena. */
struct plan_entry entry_of(const struct tenant *tenant);

/* "FACT: NAME, NAME.", unless there are no names. */
void plan_remark_on(struct move_plan *plan, struct arena *arena, str_list names, const char *fact);

/* Adds the moves, and if the plan is feasible, its steps and what it changes. The plan has its
 * emptied nodes and room nodes already. The board must hold no seat. */
void plan_conclude(struct move_plan *plan, struct board *board, str_list kubectl_flags);

#endif
