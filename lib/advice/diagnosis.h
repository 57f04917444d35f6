/* What `why` finds out about a pod. Pods that ask alike share one. */
#ifndef ADVICE_DIAGNOSIS_H
#define ADVICE_DIAGNOSIS_H

#include "placement/schedule.h"

/* A contract: see docs/why.md. */
enum verdict {
    VERDICT_WRONG_SCHEDULER,
    VERDICT_NEVER,
    VERDICT_FITS,
    VERDICT_NOT_NOW,
    VERDICT_NOT_GPU,
    VERDICT_UNKNOWN,
};

/* How many of the nearest nodes a diagnosis keeps in any case. */
#define NEAREST_NODES 5

struct obstacle_count {
    unsigned obstacles;
    size_t nodes; /* that have just those */
};

struct diagnosis {
    struct whatif *whatif;
    const struct pod_info *info;
    enum verdict verdict;
    const char *cause;  /* finer than the verdict, such as "fragmentation" */
    struct str summary; /* a sentence without its subject, the pod: "needs 8 GiB on ..." */

    struct str remedy;     /* if it is not that of its cause */
    bool is_held_with_job; /* by a gang or a queue, so that room would not help it */
    bool may_grow;         /* a node group can add a node that may hold it */

    /* Ten thousand pods cannot each keep an attempt for every node. These are the nearest few, and
     * the first node with each set of obstacles. Both lists have the nearest first. */
    attempt_list attempts;
    VEC(struct obstacle_count) counts;
    size_t node_count;

    str_list remarks; /* whole sentences */
    str_list not_checked;
    const struct room *room; /* NULL unless make_room has searched for it */
};

/* Tries the pod, which waits for a GPU, on each GPU node. */
void diagnosis_try_nodes(struct diagnosis *diagnosis);

/* Whether it would fit on the node that it is nominated for, once the pods that are terminating
 * there have gone. */
bool diagnosis_is_preempting(const struct diagnosis *diagnosis);

/* A node whose GPUs are down, and might be of the kind that no other offers; or NULL. */
const struct node_info *diagnosis_down_node(const struct diagnosis *diagnosis);

/* The nodes that have none of these obstacles. */
size_t diagnosis_count(const struct diagnosis *diagnosis, unsigned without);

/* The attempts on those nodes, by name. */
attempt_list diagnosis_select(struct arena *arena, const struct diagnosis *diagnosis,
                              unsigned without);

/* The attempts on all nodes, the nearest first. */
attempt_list diagnosis_attempts(struct arena *arena, const struct diagnosis *diagnosis);

#endif
