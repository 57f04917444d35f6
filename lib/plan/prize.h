/* The nodes that compacting could leave empty, and which of them to go for first. */
#ifndef PLAN_PRIZE_H
#define PLAN_PRIZE_H

#include "plan/board.h"

struct prize {
    struct host *host;
    tenant_list tenants; /* those with GPUs; none if it is empty already */
    int64_t gpus;        /* that it would free */
    struct cost cost;
    double price; /* for each GPU; the caller's */
};

typedef VEC(struct prize) prize_list;

/* Several together. */
struct haul {
    int64_t gpus;
    struct cost cost;
};

struct haul haul_with(struct haul haul, const struct prize *prize);

/* The more GPUs the better, and then the less cost. */
bool haul_is_better(struct haul a, struct haul b);

/* Whether its cards would count as free once its GPU pods had left. */
bool host_could_be_freed(const struct host *host);

/* Of the open hosts whose GPU pods may all move, in the board's arena. */
prize_list prizes_find(struct board *board);

/* The cheapest first. */
void prizes_sort(prize_list prizes);

/* Brings those of a sorted list to the front that free the most with so many moves, and returns how
 * many they are. Room is left out of account. */
size_t prizes_choose(prize_list prizes, int64_t most_moves);

#endif
