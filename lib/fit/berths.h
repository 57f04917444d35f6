/* A berth is room on a node for one replica of a pod. This tells how many a node has, and how much
 * of that room another pod can take, whatever else comes and whichever cards they all get. */
#ifndef FIT_BERTHS_H
#define FIT_BERTHS_H

#include "placement/schedule.h"

/* The replicas on one card. */
struct card_berths {
    int64_t count;
    struct measures each;
};

struct berths {
    struct whatif *whatif;
    struct attempt first;
    int64_t count;
    int64_t tries; /* of a pod on the node, so far */

    /* Where the scheme chooses cards. */
    const struct gpu_node *cards; /* before the replicas came */
    struct card_berths *on_card;  /* in step with those */
    int64_t cards_each;
    bool shares_cards, has_other_devices;
};

/* Two measures of what one pod can do. The node has room for a replica for as long as its pods'
 * loads add up to less than 1, or the berths that they spoil to less than it has. */
struct harm {
    double load;
    int64_t berths;
};

struct harm harm_max(struct harm a, struct harm b);

/* All of these leave the cluster as it was. */
struct berths berths_on(struct whatif *whatif, struct arena *arena, struct node_info *node,
                        const struct pod_info *pod);

/* These are for a node with berths. */
struct harm harm_of_replica(const struct berths *berths);
struct harm harm_of_new(struct berths *berths, const struct pod_info *other);

/* For a pod that has been removed from the node. */
struct harm harm_of_old(struct berths *berths, const struct pod_info *old);

#endif
