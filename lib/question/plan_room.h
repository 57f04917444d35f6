/* What has to move for new pods to fit, as `fit` takes them. */
#ifndef QUESTION_PLAN_ROOM_H
#define QUESTION_PLAN_ROOM_H

#include "advice/fit.h"
#include "question/plan.h"

/* It takes the needs of `fit` too, and the plan is feasible only if that would then say yes. The
 * flags are as for plan.h. */
struct move_plan ask_plan_room(struct answer *answer, const struct fit_question *question,
                               str_list kubectl_flags);

#endif
