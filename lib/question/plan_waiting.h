/* What has to move for a pod or a job that waits. */
#ifndef QUESTION_PLAN_WAITING_H
#define QUESTION_PLAN_WAITING_H

#include "question/plan.h"

/* It takes the needs of `jobs` too. A member of a gang stands for as many as the gang needs. The
 * flags are as for plan.h. */
struct move_plan ask_plan_room_for(struct answer *answer, struct job_name wanted,
                                   str_list kubectl_flags);

#endif
