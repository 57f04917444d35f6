/* Whether a pod may be moved at all, wherever it would go. */
#ifndef PLAN_PERMIT_H
#define PLAN_PERMIT_H

#include "plan/host.h"
#include "queue/queue.h"

/* Replacements that get the same answer on every node. */
struct shape {
    struct refusal *refusals; /* by a node's index; the board's own */
    size_t next_host;         /* where the last search for a destination ended */

    /* The last round in which it found no place, and none even with help. */
    size_t stuck_at, helpless_at;
};

/* For one cluster. */
struct permits {
    struct backlog *backlog;
    struct queues *queues;
    struct guards guards;
    struct map shapes, budgets, retries;
    struct map short_namespaces; /* where a job lacks pods that a quota may be holding back */
};

/* The queues may be NULL where there is none, and no quota. */
struct permits permits_open(struct backlog *backlog, struct queues *queues);
void permits_close(struct permits *permits);

/* What keeps it where it is, with the budgets as the moves have left them. On first use, which has
 * to come before it moves, this fills in the rest of the tenant. */
enum guard permit_of(struct permits *permits, struct tenant *tenant);

/* Sets its replacement and its shape, which take much more room. */
void permit_prepare(struct permits *permits, struct tenant *tenant);

/* Counts an eviction against its budget and its Job's retries (1), or takes that back (-1). */
void permit_use(struct tenant *tenant, int64_t sign);

#endif
