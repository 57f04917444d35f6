/* The fewest pods that would have to leave one node for another pod to fit there: the victims, as
 * kube-scheduler's preemption calls them.
 *
 * Arithmetic gives each node a lower bound, and a greedy pass gives a set from which no pod can be
 * spared. Where the two differ, all sets in between are tried, the smallest first. That can take
 * for ever, so the effort is bounded, and past the bound the greedy set stands. The arithmetic only
 * guides the search: a set counts once the filters accept the pod without it. */
#ifndef ADVICE_EVICTION_H
#define ADVICE_EVICTION_H

#include "placement/schedule.h"

struct eviction {
    const struct attempt *attempt;     /* NULL if no set was found */
    VEC(struct pod_binding *) victims; /* by name */
    bool is_fewest;
};

/* Considers the nodes whose only obstacles are a lack of room or a lock, and leaves the cluster as
 * it was. effort counts the sets that are tried, each about a microsecond. */
struct eviction find_eviction(struct whatif *whatif, attempt_list attempts, int64_t effort);

#endif
