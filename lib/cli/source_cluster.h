/* Snapshots from clusters: logs in to each, and runs one event loop until all are fetched. */
#ifndef CLI_SOURCE_CLUSTER_H
#define CLI_SOURCE_CLUSTER_H

#include "cli/options.h"

/* With node_names, only those nodes' objects are fetched. A cluster that cannot be read gives a
 * snapshot with a failure; only if none can be read is that an error. */
MUST_CHECK bool read_clusters(struct arena *arena, const struct options *options,
                              const struct read_set *read_set, str_list node_names,
                              snapshot_set *snapshots, struct err *err);

#endif
