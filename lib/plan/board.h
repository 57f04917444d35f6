/* A what-if cluster on which pods are moved one at a time, as the steps of a plan would move them.
 * A move is made only if no guard forbids it, the filters accept the replacement at that moment,
 * and no waiting pod would take its place. So any run of moves that a search ends on is a safe
 * plan. */
#ifndef PLAN_BOARD_H
#define PLAN_BOARD_H

#include "plan/permit.h"
#include "plan/vacancies.h"

/* A tenant's move; or with no destination, the wait for it to finish terminating. */
struct hop {
    struct tenant *tenant;
    struct host *to;
};

typedef VEC(struct hop) hop_list;

/* Less is better, in this order. */
struct cost {
    int64_t moves, running_seconds;
};

#define NO_LIMIT ((struct cost){.moves = INT64_MAX})

int cost_compare(struct cost a, struct cost b);

/* It does not move. */
struct board {
    struct whatif *whatif;
    struct arena *arena;        /* the what-if cluster's */
    VEC(struct host) hosts;     /* in step with its nodes */
    struct vacancies vacancies; /* in step with them too */
    struct permits permits;
    struct backlog backlog; /* without the served pods */

    /* For the caller to set. */
    struct effort effort;
    bool spares_memory;       /* no pod is moved to where it gets less of it */
    bool spares_non_gpu_pods; /* they never make way */
    bool fears_peers;         /* a seat may go to a younger pod of the same priority */
    str_list *not_checked;    /* optional: is told what the filters leave out */

    struct cost cost;  /* of the moves so far */
    bool is_cut_short; /* a search has left ways untried */
    size_t round;      /* a search counts it up when what it knows of shapes may no longer hold */
    const struct pod *rival; /* the last waiting pod that has kept a step from being made */

    bool seats_mind_others; /* by an affinity or a spread */

    /* Private. */
    struct backlog with_served; /* but for members of gangs, which take no node alone */
    struct board_step *steps;
    size_t step_count, step_capacity, cache_bytes;
    uint32_t last_stamp;
    struct effort rivalry;
};

/* The served pods wait, and the room is for them. */
NEVER_NULL struct board *board_open(struct whatif *whatif, struct queues *queues, pod_list served);
void board_close(struct board *board);

/* Lets the searches spend so much more effort from now on. */
void board_grant(struct board *board, int64_t effort);

/* NULL if there is no such node. */
struct host *board_host(const struct board *board, struct str name);

void board_set_closed(struct board *board, struct host *host, bool is_closed);
void board_set_reluctance(struct board *board, struct host *host, double reluctance);

/* The first of its hosts: those that the tenant's replacement could go to. Call it before the
 * functions below that take a tenant and a host. */
size_t board_reach(struct board *board, struct tenant *tenant);

/* Whether it is where the snapshot has it, and may be evicted or is terminating. */
bool board_may_move(struct board *board, struct tenant *tenant);
bool board_may_move_each(struct board *board, tenant_list tenants); /* if it were the next */

/* Of another host than its own. False if that is known not to do as things stand. */
bool board_may_take(const struct tenant *tenant, const struct host *host);

/* Whether the host is known to refuse it whoever leaves. */
bool board_is_closed_to(const struct tenant *tenant, const struct host *host);

/* Of another host: whether the scheduler might put the replacement there, now or soon. */
bool board_may_attract(struct board *board, const struct tenant *tenant, const struct host *host);

/* The steps. Each returns what kept it from being made, if anything did. */
enum guard board_hop(struct board *board, struct hop hop);

/* Adds a pod for which room is being made. One that has yet to be created comes after all others.
 */
enum guard board_seat(struct board *board, struct host *host, const struct pod_info *pod);

size_t board_mark(const struct board *board);
void board_undo(struct board *board, size_t mark);

/* The hops since the mark, and the way to make them again. That may fail part-way. */
hop_list board_hops(const struct board *board, struct arena *arena, size_t mark);
bool board_replay(struct board *board, hop_list hops);

#endif
