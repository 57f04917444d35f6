/* Tells whether other people's pods have been left out of a list without a word, as a gateway such
 * as Teleport does, and a virtual cluster.
 *
 * Real nodes run agents, such as kube-proxy and the device plugin: pods of DaemonSets, and static
 * ones. Where there are such nodes and no agent is in sight, the list is LIST_FILTERED. */
#ifndef KUBE_AGENTS_H
#define KUBE_AGENTS_H

#include "model/needs.h"
#include "model/snapshot.h"

/* For a pod as it was decoded, before keep.h. */
bool pod_is_agent(const struct pod *pod);

bool node_needs_agents(const struct node *node);

/* Whether a node needs them, and there are GPUs that could be taken for free. */
bool snapshot_needs_agents(const struct snapshot *snapshot, const struct read_set *read_set);

#endif
