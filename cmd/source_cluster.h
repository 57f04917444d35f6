/* Snapshots from clusters: logs in to each, and runs one event loop until all are fetched. */
#ifndef CMD_SOURCE_CLUSTER_H
#define CMD_SOURCE_CLUSTER_H

#include "cmd/options.h"

/* With node_names, only those nodes' objects are fetched. A cluster that cannot be read gives a
 * snapshot with a failure; only if none can be read is that an error. */
MUST_CHECK bool read_clusters(struct arena *arena, const struct options *options,
                              const struct interest *interest, str_list node_names,
                              snapshot_group *snapshots, struct err *err);

#endif
