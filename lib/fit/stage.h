/* Judges workloads that are applied at one time. */
#ifndef FIT_STAGE_H
#define FIT_STAGE_H

#include "fit/submission.h"
#include "queue/queue.h"

/* One cluster, and where its answer goes. */
struct venue {
    struct fit *fit;
    struct whatif *whatif;
    const struct ledger *shown;
    const struct jobs *jobs;
    struct queues *queues;
};

/* Fills in each one's result. If they may be counted, and have one shape of GPU pod, it also adds
 * the cluster's nodes to the fit, and returns true. It leaves the what-if cluster as it was. */
bool stage_judge(const struct venue *venue, submission_list submissions, bool may_count);

#endif
