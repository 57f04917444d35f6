/* Gets what node groups are made of, for the commands that take FLAGS_GROUPS. */
#ifndef CLI_SOURCE_GROUPS_H
#define CLI_SOURCE_GROUPS_H

#include "cli/options.h"
#include "nodegroup/node_groups.h"

/* Adds the side lists, and fails on wrong usage. It does nothing for any other command. */
MUST_CHECK bool groups_widen(struct arena *arena, const struct options *options,
                             struct read_set *read_set, struct err *err);

/* After the clusters: adds the objects of a management cluster, and the infrastructure templates
 * that the groups name. Only a management cluster that the kubeconfig lacks is an error. It does
 * nothing for saved objects. */
MUST_CHECK bool read_cluster_api(struct arena *arena, const struct options *options,
                                 const struct read_set *read_set, snapshot_set snapshots,
                                 struct err *err);

/* node_groups_survey, with the settings of the flags and the environment. */
struct group_survey groups_survey(struct arena *arena, const struct options *options,
                                  const struct snapshot *snapshot, const struct ledger *ledger);

#endif
