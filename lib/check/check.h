/* What is broken in a cluster, and what could not be checked. */
#ifndef CHECK_CHECK_H
#define CHECK_CHECK_H

#include "check/finding.h"
#include "judge/specimen.h"
#include "nodegroup/node_groups.h"
#include "view/filter.h"

/* Adds the cluster's findings, unsorted. All of the cluster is checked, since what the filter hides
 * bears on what it shows; only what concerns the filter's view is added. */
void findings_add_cluster(struct arena *arena, const struct cluster *cluster,
                          const struct filter *filter, const struct ledger *view,
                          struct findings *findings);

/* Likewise invalid bounds, machines that never joined, and the survey's gaps. */
void findings_add_groups(struct arena *arena, const struct group_survey *survey,
                         bool names_contexts, struct findings *findings);

/* Likewise what can never start, and gangs that hold GPUs to no purpose. It shortens the list. */
void findings_add_jobs(struct arena *arena, struct judge *judge, job_list jobs,
                       struct findings *findings);
void findings_add_queues(struct arena *arena, struct queues *queues, struct findings *findings);

#endif
