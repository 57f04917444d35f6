/* What to move so that nodes are empty, or pods fit. A plan is for one cluster. */
#ifndef QUESTION_PLAN_H
#define QUESTION_PLAN_H

#include "plan/board.h"
#include "plan/plan.h"
#include "question/answer.h"

void move_plan_needs(struct arena *arena, struct read_set *read_set);

/* The flags, as words, are those that lead kubectl to the cluster, but for the context. The answer
 * is no unless the plan is feasible. */
struct move_plan ask_plan_drain(struct answer *answer, str_list nodes, str_list next,
                                str_list kubectl_flags);
struct move_plan ask_plan_compact(struct answer *answer, int64_t most_moves,
                                  str_list kubectl_flags);

/* For plan_room.h and plan_waiting.h. The first returns NULL, with a failure, unless there is just
 * one. */
const struct cluster *plan_cluster(struct answer *answer);
NEVER_NULL struct board *plan_board(struct answer *answer, struct whatif *whatif, pod_list served);

/* Concludes the plan, and closes the board. */
struct move_plan plan_finish(struct answer *answer, struct move_plan plan, struct board *board,
                             str_list kubectl_flags);

#endif
