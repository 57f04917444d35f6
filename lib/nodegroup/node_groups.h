/* Finds a cluster's node groups. Three things tell of them: Cluster API's objects, the pool labels
 * of nodes, and the cluster autoscaler's status. */
#ifndef NODEGROUP_NODE_GROUPS_H
#define NODEGROUP_NODE_GROUPS_H

#include "account/account.h"
#include "nodegroup/node_group.h"

/* The cluster needs all its nodes, with their details. The survey points into it. */
struct group_survey node_groups_survey(struct arena *arena, const struct capi_settings *settings,
                                       const struct cluster *cluster);

/* Adds what a survey reads. */
void node_groups_needs(struct arena *arena, struct read_set *read_set,
                       const struct capi_settings *settings);

#endif
