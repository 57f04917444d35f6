/* What is broken in node groups. */
#ifndef CHECK_AUDIT_GROUPS_H
#define CHECK_AUDIT_GROUPS_H

#include "check/check.h"
#include "nodegroup/node_groups.h"

/* Adds invalid bounds, machines that never joined, and the survey's gaps, and sorts again. */
void findings_add_groups(struct arena *arena, const struct group_survey *survey,
                         bool names_contexts, struct findings *findings);

#endif
