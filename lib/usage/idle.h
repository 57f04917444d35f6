/* Who holds GPUs and does not use them, and what could be reclaimed. docs/metrics.md has the
 * rules. */
#ifndef USAGE_IDLE_H
#define USAGE_IDLE_H

#include "usage/tenure.h"

/* Parts of cards, as account/portion.h counts them, and their memory. */
struct gpu_amount {
    struct amount portion, mib;
};

struct idle_pod {
    const struct gpu_node *node;
    const struct pod *pod;
    struct str model;
    struct gpu_amount held, reclaimable;
    struct conduct conduct; /* over all its cards */
    bool is_idle;           /* so all that it holds is reclaimable */
};

struct idleness {
    int64_t least_idle_seconds; /* as asked */

    /* Those whose memory is measured and those that are idle, the most unused memory first. */
    VEC(struct idle_pod) pods;
    size_t holder_count;
    size_t unmeasured_count; /* those whose memory is not measured, idle or not */
    size_t unjudged_count;   /* those of them that are not known to be idle */
    size_t untold_count;     /* those left out that may have been idle for long enough */
    bool tells_idle_time;    /* of any pod at all, or there is no need to */

    size_t overrun_count;          /* the pods that use more than they hold */
    struct amount unused_mib;      /* an overrun takes nothing off it */
    struct gpu_amount reclaimable; /* of the pods for which it is known */
    struct amount covered_seconds; /* the most that any pod has */
};

/* With least_idle_seconds, only the pods that have been idle for that long. */
struct idleness idleness_of(struct arena *arena, const struct ledger *ledger,
                            int64_t least_idle_seconds);

/* Whether its idle time ends only where the data does. */
bool idle_pod_may_have_idled_longer(const struct idle_pod *pod);

/* Rounded, but never up to IDLE_BELOW_PERCENT. */
struct amount idle_pod_mean_percent(const struct idle_pod *pod);

#endif
