/* Plays a race out in every order, with every choice of a node and of an old pod to delete, for as
 * long as that is quick. */
#ifndef FIT_SEARCH_H
#define FIT_SEARCH_H

#include "fit/race.h"

/* Tries of a pod on a node. So many take about half a second. */
#define SEARCH_EFFORT 400000

/* Where the pods of a race have come to a stop. */
struct standstill {
    int64_t *placed;         /* by lane */
    const struct lane *lane; /* the first that has not finished */
    struct str reason;       /* see race_objection */
};

struct endings {
    bool may_finish, may_stall; /* such an ending was found */
    bool are_all;               /* there is no other, not even on a node that could not be read */
    bool has_unknown_node;
    struct standstill best; /* the one with the most pods */
};

/* It stops once it knows of both kinds of ending, so say if one is known to finish. It leaves the
 * cluster as it was, and results live in its arena. */
struct endings search_endings(const struct race *race, int64_t effort, bool may_finish);

#endif
