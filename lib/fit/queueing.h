/* What stands between a workload and the scheduler's filters: its queue, and its gangs. */
#ifndef FIT_QUEUEING_H
#define FIT_QUEUEING_H

#include "fit/submission.h"
#include "queue/queue.h"

/* Submits it to its queue, for as much as it does not have there already. If it is admitted, its
 * pods get what the queue adds to them. */
void queueing_submit(struct submission *submission, const struct jobs *jobs, struct queues *queues);

/* Bars those whose gang could never form. Several of them may be in one gang. */
void queueing_form_gangs(submission_list submissions);

/* Whether all their pods are placed together or not at all. */
bool queueing_is_one_gang(submission_list submissions);

/* Takes back the pods of each gang that has too few placed. */
void queueing_drop_short_gangs(submission_list submissions);

#endif
