/* The nodes and pods of a what-if cluster, with the arithmetic that guides a plan's search. No
 * figure here decides that a pod fits. */
#ifndef PLAN_HOST_H
#define PLAN_HOST_H

#include "account/portion.h"
#include "room/guard.h"
#include "room/replacement.h"

/* What a node has free. */
struct spare {
    int64_t cpu, memory;
    double cards;    /* those that nobody holds; or what its free slots come to */
    int64_t gap_mib; /* the most on a card that is in use */
};

typedef VEC(struct tenant *) tenant_list;

struct host {
    struct node_info *node;
    size_t index;
    const struct host *model; /* the first with that model of card */
    int64_t card_mib;         /* of its largest card; 0 if unknown */
    struct str architecture;  /* of its processor; empty if unknown */
    bool books_cards;         /* so a pod's cards are known */
    bool has_slices;          /* it gives out slots that are parts of cards */
    bool has_terminating_pods;
    bool is_deleted; /* so it is no destination, though a scheduler may use it */

    /* A search sets these through the board. */
    bool is_closed;    /* no pod is to go there */
    double reluctance; /* to send one there, in cards that would be lost */

    /* As the steps have left it. */
    struct spare spare;
    int64_t *free_mib; /* in step with its cards */
    size_t arrivals, departures;
    uint32_t stamp; /* differs with each state */

    size_t given_up_at; /* the last round in which it could not be cleared */

    /* Private, and worked out on first use. */
    bool has_tenants;
    tenant_list tenants;
    struct backlog suitors;
};

typedef VEC(struct host *) host_list;

/* A pod that the snapshot has on a node. */
struct tenant {
    const struct pod *pod;
    struct host *home;
    bool needs_gpu;
    bool is_fixture; /* it holds no GPU of its own, and stays with its node or its card */
    struct amount running_seconds;

    int64_t cpu, memory;
    struct amount portion;
    int64_t pieces, piece_mib; /* how many cards it is on, and the most that it has of one */
    bool is_share;             /* it has only a part of each */
    const struct gpu *gpu;     /* the first, if that is known */

    /* As the steps have left it. */
    struct host *host; /* NULL once it has finished terminating */
    struct pod_binding *binding;
    bool has_moved;

    /* Set by the board, on first use. */
    bool is_judged;
    enum guard guard;
    struct str objection; /* in place of the guard's own phrase */
    bool needs_old_quota;
    int64_t *budget_left, *retries_left; /* shared with others; NULL if there is no limit */

    /* Likewise, once it is first tried on a node. */
    const struct pod_info *replacement;
    struct shape *shape;
};

/* Both are in the what-if cluster's arena. */
struct host host_open(struct whatif *whatif, struct node_info *node);
tenant_list host_tenants(struct whatif *whatif, struct host *host);

/* Brings spare and free_mib up to date. It resets the what-if cluster's scratch arena. */
void host_measure(struct whatif *whatif, struct host *host);

static inline double tenant_cards(const struct tenant *tenant)
{
    return (double)tenant->portion.value / (double)WHOLE_CARD;
}

static inline int64_t tenant_priority(const struct tenant *tenant)
{
    return pod_constraints(tenant->pod)->priority;
}

/* Nothing tells for which other processors a pod's images are built. */
static inline bool host_runs_images_of(const struct host *host, const struct host *other)
{
    return !host->architecture.len || !other->architecture.len ||
           str_equal(host->architecture, other->architecture);
}

/* Whether its replacement, as it was added there, has less memory on a card or has to share one. */
bool tenant_gets_less(const struct tenant *tenant, const struct host *host,
                      const struct pod_binding *added);

/* Whether a piece is clearly less than another. Cards of one class differ by a little. */
static inline bool piece_is_smaller(int64_t mib, int64_t other_mib)
{
    return mib && mib < other_mib - other_mib / 10;
}

/* The largest first, and of those that are alike the one that has run least. */
void tenants_sort(tenant_list tenants);

#endif
