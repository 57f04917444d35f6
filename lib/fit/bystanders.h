/* The pods of other workloads that wait for a GPU, and could take the room that old pods leave. */
#ifndef FIT_BYSTANDERS_H
#define FIT_BYSTANDERS_H

#include "fit/submission.h"
#include "queue/queue.h"

/* Adds a lane in which they wait and never leave, if there are any. Returns the first, or NULL. */
const struct pod *bystanders_join(struct race *race, submission_list submissions,
                                  const struct jobs *jobs, const struct queues *queues);

#endif
