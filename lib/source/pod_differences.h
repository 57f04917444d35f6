/* Where a node's kubelet and the API server disagree about its GPU pods. */
#ifndef SOURCE_POD_DIFFERENCES_H
#define SOURCE_POD_DIFFERENCES_H

#include "model/needs.h"
#include "model/snapshot.h"

/* A sentence for each, with those about the kubelet's pods first. */
str_list pod_differences(struct arena *arena, const struct read_set *read_set, struct str node_name,
                         const struct snapshot *server, const struct snapshot *kubelet);

#endif
