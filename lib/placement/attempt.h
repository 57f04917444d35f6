/* Tries one pod on one node, with every check that is made. */
#ifndef PLACEMENT_ATTEMPT_H
#define PLACEMENT_ATTEMPT_H

#include "placement/applicant.h"

/* From the slightest to the gravest, so that the smaller set belongs to the nearer node. */
enum obstacle {
    OBSTACLE_UNREAD = 1 << 0, /* how much is free is not known */
    OBSTACLE_LOCK = 1 << 1,
    OBSTACLE_FULL = 1 << 2,     /* its cards are */
    OBSTACLE_RESOURCE = 1 << 3, /* too little is free of something else */
    OBSTACLE_CORDON = 1 << 4,
    OBSTACLE_UNREADY = 1 << 5,
    OBSTACLE_SPEC = 1 << 6,    /* a selector, the affinity or a taint */
    OBSTACLE_UNSIZED = 1 << 7, /* whether its cards could ever hold the pod is not known */
    OBSTACLE_MISSED = 1 << 8,  /* the pod missed the scheduler of its cards */
    OBSTACLE_SMALL = 1 << 9,   /* its cards could not hold the pod if they were empty */
    OBSTACLE_KIND = 1 << 10,   /* it does not offer what the pod asks for */

    OBSTACLES_DOUBTFUL = OBSTACLE_UNREAD | OBSTACLE_UNSIZED,
    OBSTACLES_INELIGIBLE = OBSTACLE_CORDON | OBSTACLE_UNREADY | OBSTACLE_SPEC,
    OBSTACLES_HOPELESS = OBSTACLE_MISSED | OBSTACLE_SMALL | OBSTACLE_KIND,
    OBSTACLES_LASTING = OBSTACLES_HOPELESS | OBSTACLES_INELIGIBLE, /* whoever leaves the node */
    OBSTACLES_OF_ROOM = OBSTACLE_FULL | OBSTACLE_RESOURCE,
};

struct attempt {
    const struct applicant *applicant;
    struct host *host;
    const struct ask *ask;     /* NULL if no scheme of the node serves the pod */
    const struct offer *offer; /* likewise */
    unsigned obstacles;        /* none: it fits */
};

/* Adds what the scheme leaves unchecked to a list in the placer's arena, which may be NULL. */
struct attempt attempt_make(struct placer *placer, struct host *host,
                            const struct applicant *applicant, str_list *not_checked);

/* The obstacles in words: "it is cordoned", "GPUs 0, 1: 4 GiB free". What is not about the cards
 * comes first. They are worked out on each call, since most are never shown. */
str_list attempt_reasons(struct placer *placer, struct arena *arena, const struct attempt *attempt);

/* Whether nothing but what could not be read stands in the way. */
bool attempt_is_in_doubt(const struct attempt *attempt);

/* The rest is for an attempt that has an ask, on a node in sight. */

/* How much of a resource the pod could have. Unknown if the node does not say what it has. */
struct amount attempt_free(struct placer *placer, const struct attempt *attempt,
                           const struct need *need);

/* A trial on the node's cards without those pods, and without the pod itself. */
struct trial attempt_trial(struct arena *arena, const struct attempt *attempt, pod_list gone);

/* The pieces of memory that the pod would take of the node's cards if they were empty. */
struct footprint {
    size_t pieces; /* none where the scheme chooses no cards */
    int64_t least_mib, most_mib, total_mib;
};

struct footprint attempt_footprint(struct arena *scratch, const struct attempt *attempt);

/* Puts one more pod on the trial's cards. */
enum outcome ask_place(const struct ask *ask, struct trial *trial);

#endif
