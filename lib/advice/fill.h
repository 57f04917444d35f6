/* Adds replicas to nodes until no more fit, and tells what each node has run out of. Where the
 * total depends on the scheduler's choices, it is the least: see certain.h. */
#ifndef ADVICE_FILL_H
#define ADVICE_FILL_H

#include "placement/schedule.h"

/* A node, and the pod to fill it with. */
struct seat {
    struct attempt first; /* a result, before any pod was added; a seat starts with it */
    struct node_info *node;
    const struct pod_info *pod;

    /* The other results. */
    struct amount count;
    bool has_more_room;         /* counting stopped at MOST_PODS_ON_A_NODE */
    struct str limit;           /* what runs out: "GPUs", a resource, or a filter's cause */
    struct amount stranded_mib; /* left in pieces too small */
    unsigned obstacles;         /* where not even one pod fits, or the count is unknown */
    str_list reasons;
};

typedef VEC(struct seat) seat_list;

enum fill_outcome {
    FILL_EXACT,
    FILL_LEAST, /* so many are certain, and other choices may let more in */
};

/* The seats are on different nodes. It leaves the cluster as it was, and adds what the filters left
 * unchecked to the list. Results live in the what-if cluster's arena. */
enum fill_outcome fill(struct whatif *whatif, seat_list seats, str_list *not_checked);

#endif
