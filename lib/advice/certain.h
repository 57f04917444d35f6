/* How many replicas are sure to be placed, wherever the scheduler chooses to put each.
 *
 * A single limit across nodes, such as one spread, gives the same total in any order. With more, or
 * where the first replica binds the rest, the total depends on the scheduler's choices. Then all
 * are tried if they are few, and otherwise a bound is taken that holds for any. */
#ifndef ADVICE_CERTAIN_H
#define ADVICE_CERTAIN_H

#include "placement/schedule.h"

/* Counting stops there, far above the pods that a kubelet allows. */
#define MOST_PODS_ON_A_NODE 4096

typedef VEC(struct attempt *) attempt_refs;

struct certain {
    attempt_refs order; /* the attempt to repeat for each replica, in an order in which all fit */
    bool is_least;      /* other choices may let more in */
};

/* The attempts are of one pod on different nodes, as the cluster is now. It is left so. */
struct certain find_certain(struct whatif *whatif, struct arena *arena, attempt_refs attempts,
                            const struct coupling *coupling);

#endif
