/* Where a pod had best go: where it leaves the most cards usable, and among such nodes to the
 * fullest. A card is usable while nobody holds it and its node has CPU and memory to go with it. */
#ifndef PLAN_DESTINATION_H
#define PLAN_DESTINATION_H

#include "plan/board.h"

struct taste {
    double cpu_per_card, memory_per_card; /* that pods take on average; 0 to leave it out */
    double other_model;                   /* what a change of model weighs, in cards */
    double most_reluctance;               /* hosts with more are not tried */
    bool may_stay;                        /* on its node, with other cards */
};

/* For a few moves that somebody has to make. */
extern const struct taste careful_taste;

/* Whether the arithmetic gives the tenant's cards a chance there. */
bool spare_has_cards_for(const struct host *host, struct spare spare, const struct tenant *tenant);

/* Those that may take it, the best first. */
host_list destinations(struct board *board, struct arena *arena, struct tenant *tenant,
                       const struct taste *taste);

/* Moves it to the first of those that does, or waits for it if it is terminating. */
bool move_to_best(struct board *board, struct tenant *tenant, const struct taste *taste);

#endif
