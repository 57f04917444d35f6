/* The arithmetic that guides the search of eviction.h on one node: what each pod's leaving would
 * free, what is short, and how many have to leave at least. */
#ifndef ROOM_CANDIDATE_H
#define ROOM_CANDIDATE_H

#include "placement/whatif.h"
#include "room/site.h"

/* Below that of any pod that runs. */
#define RANK_TERMINATING INT64_MIN

/* A pod that could leave. */
struct victim {
    struct pod_binding *binding;
    const struct leaver *leaver;
    size_t share_count;
    int64_t held_mib, running_seconds;
};

/* What it holds of a card, or with gpu NULL of the node. */
struct victim_share {
    const struct gpu *gpu;
    struct victim *victim;
    struct measures held;
    size_t card_cost; /* how many have to leave the card for it to have memory for one piece */
};

/* A resource of which the node has too little. */
struct shortage {
    const struct node_resource *resource;
    int64_t enough;      /* if so much of it is free */
    int64_t *most_freed; /* by so many victims */
};

/* A node where the pod would fit if all that can leave did. */
struct candidate {
    struct site *site;
    const struct attempt *attempt; /* the site's */
    VEC(struct victim) victims;
    VEC(struct victim *) youngest_first;
    VEC(struct victim_share) shares; /* card by card, the largest first */
    VEC(struct shortage) shortages;
    size_t cards_needed; /* at most */
    size_t least;        /* no smaller set can do */
};

/* Takes the site's leavers up to that rank for victims. False if a request can never be met. */
bool candidate_read(struct arena *arena, struct whatif *whatif, struct site *site, int64_t top_rank,
                    struct candidate *node);

/* Whether so many more victims could make up every shortage. */
bool candidate_is_within_reach(const struct candidate *node, size_t more);

int64_t victim_frees(const struct shortage *shortage, const struct victim *victim);

/* Pods of a lower one are evicted first: it is their priority, or RANK_TERMINATING. */
int64_t eviction_rank(const struct pod *pod);

#endif
