/* The replicas of a StatefulSet whose claims are left from before. Their volumes may tie each to
 * other nodes, so they are placed one by one, in their order, before the nodes are filled. */
#ifndef ADVICE_RETURNING_H
#define ADVICE_RETURNING_H

#include "advice/fill.h"
#include "advice/manifest.h"

struct returning {
    attempt_list placed;
    struct str stuck; /* the name of the first that found no node; none is counted after it */
    struct str doubt; /* or why the next depends on the scheduler's choice of nodes */
};

/* Of the next replicas that would be created. It adds them to the seats' nodes, for the caller to
 * undo. If one is stuck, it becomes the seats' pod, so that filling them tells why. */
struct returning returning_place(struct whatif *whatif, const struct manifest *manifest,
                                 seat_list seats);

#endif
