/* The fewest pods that would have to leave one node for another pod to fit there.
 *
 * Arithmetic gives each node a lower bound, and a greedy pass a set from which no pod can be
 * spared. Where the two differ, all sets in between are tried, the smallest first. That can take
 * for ever, so the effort is bounded, and past the bound the greedy set stands. */
#ifndef ADVICE_EVICTION_H
#define ADVICE_EVICTION_H

#include "placement/attempts.h"

struct eviction {
    const struct attempt *attempt; /* NULL if no set was found */
    pod_list pods;                 /* sorted */
    bool is_fewest;
};

/* Considers the nodes whose only obstacles are a lack of room or a lock. effort counts the sets
 * that are tried, each about a microsecond. */
struct eviction find_eviction(struct placer *placer, attempt_list attempts, int64_t effort);

#endif
