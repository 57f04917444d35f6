/* Gets what node groups are made of, for the commands that take FLAGS_GROUPS. */
#ifndef SOURCE_CLUSTER_API_H
#define SOURCE_CLUSTER_API_H

#include "nodegroup/capi.h"
#include "nodegroup/node_groups.h"
#include "source/options.h"

/* Adds the side lists, and fails on wrong usage. It does nothing for any other command. */
MUST_CHECK bool groups_widen(struct arena *arena, const struct source_options *options,
                             struct read_set *read_set, struct capi_settings *settings,
                             struct err *err);

/* After the clusters: adds the objects of a management cluster, and the infrastructure templates
 * that the groups name. Only a management cluster that the kubeconfig lacks is an error. It does
 * nothing for saved objects. */
MUST_CHECK bool read_cluster_api(struct arena *arena, const struct source_options *options,
                                 const struct read_set *read_set, snapshot_set snapshots,
                                 struct err *err);

#endif
