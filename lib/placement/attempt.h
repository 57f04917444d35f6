/* What came of trying one pod on one node, and lists of that over all nodes. */
#ifndef PLACEMENT_ATTEMPT_H
#define PLACEMENT_ATTEMPT_H

#include "placement/node_info.h"

/* Why a filter says no, or cannot tell. From the slightest to the gravest, so that the smaller set
 * belongs to the nearer node. */
enum obstacle {
    OBSTACLE_UNCHECKED = 1 << 0, /* the pod invokes a rule that could not be evaluated */
    OBSTACLE_UNREAD = 1 << 1,    /* how much is free is not known */
    OBSTACLE_LOCK = 1 << 2,
    OBSTACLE_FULL = 1 << 3,     /* its cards are */
    OBSTACLE_RESOURCE = 1 << 4, /* its pods have taken something else that this one needs */
    OBSTACLE_CLASH = 1 << 5,    /* with other pods: a port, a volume, an anti-affinity, a spread */
    OBSTACLE_LACK = 1 << 6,     /* of a pod to be near, or of more CPU than it has in all */
    OBSTACLE_CORDON = 1 << 7,
    OBSTACLE_UNREADY = 1 << 8,
    OBSTACLE_TAINT = 1 << 9,
    OBSTACLE_VOLUME = 1 << 10,  /* one of the pod's cannot be had there */
    OBSTACLE_SPEC = 1 << 11,    /* the pod does not select the node */
    OBSTACLE_UNSIZED = 1 << 12, /* whether its cards could ever hold the pod is not known */
    OBSTACLE_MISSED = 1 << 13,  /* the pod missed the scheduler of its cards */
    OBSTACLE_SMALL = 1 << 14,   /* its cards could not hold the pod if they were empty */
    OBSTACLE_KIND = 1 << 15,    /* it does not offer what the pod asks for */

    OBSTACLES_DOUBTFUL = OBSTACLE_UNCHECKED | OBSTACLE_UNREAD | OBSTACLE_UNSIZED,
    OBSTACLES_OF_SPEC = OBSTACLE_TAINT | OBSTACLE_VOLUME | OBSTACLE_SPEC,
    OBSTACLES_INELIGIBLE = OBSTACLE_LACK | OBSTACLE_CORDON | OBSTACLE_UNREADY | OBSTACLES_OF_SPEC,
    OBSTACLES_HOPELESS = OBSTACLE_MISSED | OBSTACLE_SMALL | OBSTACLE_KIND,
    OBSTACLES_LASTING = OBSTACLES_HOPELESS | OBSTACLES_INELIGIBLE, /* whoever leaves the node */
    OBSTACLES_CLOSED = OBSTACLES_LASTING & ~(OBSTACLE_LACK | OBSTACLE_VOLUME), /* by what it is */
    OBSTACLES_OF_ROOM = OBSTACLE_FULL | OBSTACLE_RESOURCE | OBSTACLE_CLASH,

    /* No pod that comes, to this node or to another, lifts these. */
    OBSTACLES_FIRM = OBSTACLES_CLOSED | OBSTACLE_FULL | OBSTACLE_RESOURCE,
};

typedef uint16_t obstacle_set; /* where there are many */

struct attempt {
    const struct pod_info *pod;
    struct node_info *node;
    const struct scheme_request *request; /* NULL if no scheme of the node serves the pod */
    struct scheme_cards *cards;           /* likewise */
    unsigned obstacles;                   /* none: it fits */
    bool is_skewed;                       /* a spread refuses it until other domains have more */
};

/* Unknown if nothing but what could not be read stands in the way. */
enum outcome obstacles_outcome(unsigned obstacles);
enum outcome attempt_outcome(const struct attempt *attempt);

/* The pieces of memory that the pod would take of the node's cards if they were empty. */
struct footprint {
    size_t pieces; /* none where the scheme chooses no cards */
    int64_t least_mib, most_mib, total_mib;
};

/* For an attempt that has a request. */
struct footprint attempt_footprint(struct arena *scratch, const struct attempt *attempt);

typedef VEC(struct attempt) attempt_list;

/* The nearest first, and by name among equals. */
void attempts_sort(attempt_list *attempts);

/* The first that has all of some obstacles and none of others, or NULL. */
const struct attempt *attempts_find(attempt_list attempts, unsigned with, unsigned without);

/* The names of the nodes where the pod fits. */
str_list attempts_fitting(struct arena *arena, attempt_list attempts);

/* What the rule of the first node that has something to say says, or nothing. */
struct str attempts_missed_scheduler(attempt_list attempts);
struct str attempts_wrong_unit(attempt_list attempts);

#endif
