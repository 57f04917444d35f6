/* The replicas of one pod that a node has room for, and how many of those berths other pods can
 * spoil, whatever else comes to the node and whichever cards they get.
 *
 * Resources add up. So if the pod still fits beside m of one kind, each of those takes at most 1/m
 * of what the pod can spare, in any mix. Cards do not add up, and are reckoned one by one. */
#ifndef FIT_BERTHS_H
#define FIT_BERTHS_H

#include "placement/schedule.h"

struct berths {
    struct whatif *whatif;
    struct node_info *node;
    const struct pod_info *pod;
    int64_t count;

    /* Where the scheme chooses cards. */
    const struct gpu_node *cards; /* before the replicas came */
    int64_t *on_card;             /* in step with those */
    int64_t cards_each;
    bool shares_cards, has_other_devices;
};

/* Of one other pod. */
struct harm {
    int64_t tolerated; /* so many of it leave room for one replica */
    int64_t on_cards;  /* the most berths that it spoils by the cards that it takes */
};

/* All of these leave the cluster as it was. */
struct berths berths_on(struct whatif *whatif, struct arena *arena, struct node_info *node,
                        const struct pod_info *pod);

/* These are for a node with berths. */
struct harm harm_of_replica(const struct berths *berths);
struct harm harm_of_new(const struct berths *berths, const struct pod_info *other);

/* For a pod that has been removed from the node. */
struct harm harm_of_old(const struct berths *berths, const struct pod_info *old);

#endif
