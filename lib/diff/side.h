/* The two sides of one cluster, while they are being compared.
 *
 * A list that only one side has read would pass for a change: with its ResourceSlices missing, a
 * node has no cards. So each side has two ledgers. What exists, and what is told of it, comes from
 * its own. Whether that has changed is judged on the level ones, which are made from only the lists
 * that both sides have read whole. */
#ifndef DIFF_SIDE_H
#define DIFF_SIDE_H

#include "account/cluster.h"
#include "diff/change.h"

struct side {
    const char *name; /* OLD or NEW */
    const struct cluster *cluster;
    const struct snapshot *snapshot;
    const struct ledger *own, *level; /* both without usage, and mostly the same one */

    /* Behind the level ledger, where that is another. */
    struct snapshot level_snapshot;
    struct ledger level_ledger;
};

struct sides {
    struct arena *arena; /* for the changes and the gaps */
    struct arena scratch;
    struct side old, new;
    change_list changes; /* with no context yet */
    str_list gaps;       /* what could not be compared */
};

/* They must not move from then on. */
void sides_open(struct sides *sides, struct arena *arena, const struct cluster *old,
                const struct cluster *new);

/* The changes and gaps stay. They point into the clusters, and not into the level ledgers. */
void sides_close(struct sides *sides);

/* Whether the other side's node may have had its GPUs on this side too, unsaved: format 1 has the
 * devices of only those drivers that its release knew. The node may be NULL. */
bool side_may_overlook(const struct side *side, const struct gpu_node *other);

#endif
