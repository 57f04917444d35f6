/* The searches for moves. Each stops when the board's effort is spent, and marks the board as cut
 * short if it has left ways untried. One that fails leaves the board as it was. */
#ifndef PLAN_SEARCH_H
#define PLAN_SEARCH_H

#include "plan/destination.h"

/* It bounds the depth of resettle's search. */
#define MOST_TENANTS_BACKTRACKED 64

struct goal {
    /* No fewer hops than these reach it; 0 once it is reached. It has to undo its own steps. */
    int64_t (*distance)(void *context);
    void *context;
};

/* Moves what it can of the tenants, each to its best place. Returns whether none is left. */
bool move_greedily(struct board *board, tenant_list tenants, const struct taste *taste);

/* Moves all of the tenants, and no others: greedily, or else by trying every place for each, in
 * their order. The goal may be NULL. */
bool resettle(struct board *board, tenant_list tenants, const struct taste *taste,
              const struct goal *goal);

/* On a small cluster: the cheapest way to the goal that costs less than the limit, by any moves of
 * the tenants in any order. None moves twice. */
bool explore(struct board *board, tenant_list tenants, struct goal goal, struct cost limit);

/* The same, until these tenants have moved. Others of no higher priority may make way. */
bool explore_to_empty(struct board *board, tenant_list leaving, int64_t top_priority,
                      struct cost limit);

/* Those of the GPU nodes that may move, and have no higher priority. None if they are too many to
 * explore. */
tenant_list explorable_tenants(struct board *board, struct arena *arena, int64_t top_priority);

#endif
