/* Most of a cluster's workloads are read only to find that they have nothing to do with GPUs. This
 * tells them from the rest. */
#ifndef WORKLOAD_RELEVANCE_H
#define WORKLOAD_RELEVANCE_H

#include "base/map.h"
#include "model/needs.h"
#include "model/snapshot.h"

/* Adds, by their keys, the objects of the kinds of job, and the events about them, on which no
 * answer depends. */
void workloads_find_irrelevant(const struct read_set *read_set, const struct snapshot *snapshot,
                               struct map *irrelevant);

#endif
