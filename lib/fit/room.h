/* Whether the pods of a race find nodes: in every order and with every choice, in none, or in some.
 */
#ifndef FIT_ROOM_H
#define FIT_ROOM_H

#include "fit/race.h"

enum room_finding {
    ROOM_FOR_ALL,
    ROOM_LACKING,   /* even once the old pods have left */
    ROOM_STALLS,    /* a rollout does, though its pods would fit in the end */
    ROOM_MAY_STALL, /* that depends on the order and the choices */
    ROOM_UNPROVEN,  /* there are too many of those to try */
    ROOM_UNREAD,    /* it depends on nodes that could not be judged */
};

struct room_ruling {
    enum room_finding finding;
    int64_t *placed; /* by lane: in the best placement that was found */

    bool *is_sure; /* by lane: it finishes whatever the others do */

    /* Of an ending that was found, in which this lane stops after so many pods. */
    const struct lane *stalled;
    int64_t stalled_at;
    struct str objection;
};

/* A gang's scheduler is trusted to find a placement if there is one. It leaves the cluster as it
 * was, and results live in its arena. */
struct room_ruling room_rule(const struct race *race, bool is_one_gang);

#endif
