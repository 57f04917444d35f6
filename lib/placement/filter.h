/* The interface of a placement rule, after kube-scheduler's filter plugins, and the table of them.
 *
 * A filter answers yes by doing nothing, no by giving an obstacle with a reason, and unknown by
 * giving a doubtful obstacle. All filters run, so that a node's every reason can be told. */
#ifndef PLACEMENT_FILTER_H
#define PLACEMENT_FILTER_H

#include "placement/attempt.h"
#include "placement/whatif.h"

/* One pod being tried on one node, which could be read. */
struct cycle {
    struct whatif *whatif;
    struct arena *arena;
    struct attempt attempt;    /* with the obstacles of the filters so far */
    card_grant_list grants;    /* the cards that the pod would get */
    device_grant_list devices; /* likewise, of DRA's devices */
    str_list *reasons;         /* NULL if they are not wanted */
    str_list *not_checked;     /* likewise; in the what-if cluster's arena */
};

/* The reason, such as "it is cordoned", is evaluated only if it is wanted. */
#define CYCLE_REJECT(cycle, obstacle, reason)                                                      \
    do {                                                                                           \
        (cycle)->attempt.obstacles |= (obstacle);                                                  \
        if ((cycle)->reasons)                                                                      \
            VEC_PUSH((cycle)->arena, (cycle)->reasons, reason);                                    \
    } while (0)

struct filter_plugin {
    void (*filter)(struct cycle *cycle);
    const char *cause;    /* what `why` calls its refusal, unless the GPUs are the cause */
    bool depends_on_pods; /* so a step can change its answer, either way */

    /* Pods with the same namespace, spec and annotations are tried only once. A filter that reads
     * more of a pod, such as its labels, has to append that here. */
    void (*sign)(const struct pod_info *pod, struct buf *signature);
};

/* The table: a row for each `const struct filter_plugin filter_NAME`, in the order of reasons. */
#define FILTERS(ROW)                                                                               \
    ROW(node_ready)                                                                                \
    ROW(node_unschedulable)                                                                        \
    ROW(node_constraints)                                                                          \
    ROW(scheme)                                                                                    \
    ROW(node_lock)                                                                                 \
    ROW(node_resources)                                                                            \
    ROW(cards)                                                                                     \
    ROW(claims)

#define FILTER_DECLARE(name) extern const struct filter_plugin filter_##name;
FILTERS(FILTER_DECLARE)

#endif
