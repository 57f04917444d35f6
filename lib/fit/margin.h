/* Whether some nodes are sure to have room for a lane's next pod, at whatever point the race comes
 * to a stop. They are if they have more berths for it than all other pods can spoil. */
#ifndef FIT_MARGIN_H
#define FIT_MARGIN_H

#include "fit/race.h"

struct margin_question {
    const struct race *race; /* its old pods have been removed from the cluster */
    const struct lane *lane;
    const struct pod_info *pod; /* whose rules look at no node but the one that is tried */
    const struct pod_info *const *rivals; /* by lane: its pod, likewise */
    int64_t most_replicas;                /* of the lane's own, that can be on those nodes */
    int64_t *effort;                      /* is counted down; the answer is no once it is spent */
};

bool margin_holds(const struct margin_question *question, node_refs nodes);

#endif
