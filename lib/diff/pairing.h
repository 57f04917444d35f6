/* Which snapshot of one set is of the same cluster as which of another. A snapshot names no server
 * and no cluster, so this goes by the evidence that docs/snapshots.md lists. */
#ifndef DIFF_PAIRING_H
#define DIFF_PAIRING_H

#include "account/cluster.h"

enum kinship {
    KINSHIP_SHOWN,         /* they have a node or a pod in common, or nothing speaks against it */
    KINSHIP_REPLACED,      /* one context, whose nodes may all have been replaced */
    KINSHIP_OTHER_CONTEXT, /* from here on, they are different clusters */
    KINSHIP_OLDER_NODES,   /* one context, but the earlier snapshot would have had those nodes */
    KINSHIP_UNRELATED,     /* no context to go by, and nothing in common */
};

/* One of the two is NULL for a cluster that only one set has. */
struct cluster_pair {
    const struct cluster *old, *new;
    enum kinship kinship;
};

typedef VEC(struct cluster_pair) cluster_pairs;

/* By the names of their contexts, and the rest by their nodes. Two sets of one are always a pair,
 * whatever their kinship. */
cluster_pairs clusters_pair(struct arena *arena, cluster_list old, cluster_list new);

#endif
