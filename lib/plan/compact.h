/* Empties the most GPUs' worth of nodes of their GPU pods, with the fewest moves. */
#ifndef PLAN_COMPACT_H
#define PLAN_COMPACT_H

#include "plan/board.h"
#include "plan/plan.h"

/* Only the nodes of the ledger take part. It leaves its moves on the board, for plan_conclude. */
struct move_plan plan_compact(struct board *board, const struct ledger *shown, int64_t most_moves);

#endif
