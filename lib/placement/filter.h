/* The interface of a placement rule, after kube-scheduler's filter plugins, and the table of them.
 *
 * A filter answers yes by doing nothing, no by giving an obstacle with a reason, and unknown by
 * giving a doubtful obstacle. No filter sees what another has found. They all run, so that a node's
 * every reason can be told, unless it proves not to offer what the pod asks for. */
#ifndef PLACEMENT_FILTER_H
#define PLACEMENT_FILTER_H

#include "placement/attempt.h"
#include "placement/whatif.h"

/* One pod being tried on one node, which could be read. */
struct cycle {
    struct whatif *whatif;
    struct arena *arena;
    struct attempt attempt;
    const void *state;     /* what the filter has prepared */
    const char *cause;     /* its own, unless it sets a finer one */
    bool is_everywhere;    /* the filter would refuse any node, for the same reason */
    struct grants grants;  /* what the pod would get */
    str_list *reasons;     /* NULL if they are not wanted */
    str_list *not_checked; /* likewise; in the what-if cluster's arena */
    str_list caveats;      /* join that list unless the answer is no anyway */
};

/* The texts of these three, such as "it is cordoned", are evaluated only if they are wanted. */
#define CYCLE_REJECT(cycle, obstacle, reason)                                                      \
    do {                                                                                           \
        (cycle)->attempt.obstacles |= (obstacle);                                                  \
        if ((cycle)->reasons)                                                                      \
            VEC_PUSH((cycle)->arena, (cycle)->reasons, reason);                                    \
    } while (0)

/* For what the pod shows no sign of, and could not be checked. */
#define CYCLE_CAVEAT(cycle, text)                                                                  \
    ((cycle)->not_checked ? (void)VEC_PUSH((cycle)->arena, &(cycle)->caveats, text) : (void)0)

/* For a rule that the pod invokes, and that could not be checked. */
#define CYCLE_DOUBT(cycle, text)                                                                   \
    do {                                                                                           \
        CYCLE_REJECT(cycle, OBSTACLE_UNCHECKED, text);                                             \
        CYCLE_CAVEAT(cycle, text);                                                                 \
    } while (0)

typedef VEC(const struct topology *) topology_list;

/* How a pod's replicas bear on each other across nodes. */
struct coupling {
    const char *cause; /* of a filter that couples them; NULL if none does */

    /* The first replica binds the rest to its domain of each of these, or perhaps to its node. */
    topology_list ties;
    bool may_tie_to_node;

    topology_list spreads; /* whose limits rise as the emptiest domain fills */
    size_t limit_count;    /* fixed limits that several nodes share */
};

struct filter_plugin {
    void (*filter)(struct cycle *cycle);
    const char *cause;    /* what `why` calls its refusal, unless the GPUs are the cause */
    bool depends_on_pods; /* so a step can change its answer, either way */

    /* Appends all that it reads of a pod. Pods that agree in that are tried only once. It has to
     * mean the same in each what-if of the cluster, so it holds no address of one. */
    void (*sign)(struct whatif *whatif, const struct pod_info *pod, struct buf *signature);

    /* Optional: kube-scheduler's PreFilter. Returns what holds for all nodes, in the arena, or NULL
     * if the filter need not run. whatif_observe keeps it in step with the cluster. */
    const void *(*prepare)(struct whatif *whatif, struct arena *arena, const struct pod_info *pod);

    /* Optional, for a filter that has prepared something. */
    void (*couple)(const struct cycle *cycle, struct coupling *coupling);

    const struct needs *needs; /* optional */
};

/* The table: a row for each `const struct filter_plugin filter_NAME`, in the order of reasons. */
#define FILTERS(ROW)                                                                               \
    ROW(node_ready)                                                                                \
    ROW(node_unschedulable)                                                                        \
    ROW(node_affinity)                                                                             \
    ROW(taints)                                                                                    \
    ROW(scheme)                                                                                    \
    ROW(node_lock)                                                                                 \
    ROW(volume_binding)                                                                            \
    ROW(volume_use)                                                                                \
    ROW(volume_limits)                                                                             \
    ROW(pod_affinity)                                                                              \
    ROW(repellers)                                                                                 \
    ROW(spread)                                                                                    \
    ROW(ports)                                                                                     \
    ROW(node_resources)                                                                            \
    ROW(cards)                                                                                     \
    ROW(claims)                                                                                    \
    ROW(group)

#define FILTER_DECLARE(name) extern const struct filter_plugin filter_##name;
FILTERS(FILTER_DECLARE)

/* For `sign`: the fields that are set in a pod that was made up for the purpose. */
static inline void sign_fields(struct buf *signature, const struct pod *fields)
{
    schema_fingerprint(&pod_schema, fields, signature);
}

#endif
