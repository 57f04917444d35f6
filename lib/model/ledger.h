/* Who holds which GPU, in terms that belong to no scheme. A scheme lists a node's cards and charges
 * shares to them; every sum and every free amount is derived here, once.
 *
 * A ledger lives in its arena, and points into the snapshots that it was made from. */
#ifndef MODEL_LEDGER_H
#define MODEL_LEDGER_H

#include "base/amount.h"
#include "base/arena.h"
#include "model/measures.h"
#include "model/object.h"

/* Ceilings far above real use. Past them a figure is unknown, with a notice. */
#define LEDGER_MAX_GPUS 1024
#define LEDGER_MAX_AMOUNT (INT64_C(1) << 32)

/* On the cards of all nodes and clusters together. Past it there is no answer. */
#define LEDGER_MAX_CARDS ((size_t)250000)

/* Parts of a card are counted in billionths; see account/portion.h. */
#define WHOLE_CARD INT64_C(1000000000)

/* What is really in use, as opposed to allocated. All is unknown until usage is joined in. */
struct use {
    struct amount mib, busy_percent;
    struct amount physical_mib; /* of a card: its size as its exporter has it */
    struct amount unused_mib;   /* of what was allocated; negative on an overrun */

    /* Of peaks; see model/usage.h. NULL where the figure is unknown. */
    const struct basis *memory_basis, *busy_basis;

    /* Of a share. */
    struct amount idle_seconds;
    const char *source;
    bool is_alone;   /* no other pod holds any of its card */
    bool is_of_card; /* and the figures are those of that card */
};

/* What one pod holds of one card, or of a node whose card for it is not known. */
struct share {
    const struct pod *pod;
    str_list containers;
    struct measures held;

    /* When charging: another pod has been charged the same thing, as on a shared DRA claim. */
    bool is_repeat;
    bool is_whole_card;      /* though its scheme books nothing for that */
    struct measures counted; /* derived: held, without such repeats */
    struct use *used;        /* see share_use */
};

typedef VEC(struct share) share_list;

enum health {
    HEALTH_UNKNOWN,
    HEALTH_GOOD,
    HEALTH_BAD,
};

struct gpu {
    int64_t index;          /* from 0, and below LEDGER_MAX_GPUS */
    struct str uuid, model; /* empty if unknown */
    enum health health;
    bool has_exporters_uuid; /* the API has none */
    bool is_cordoned;        /* healthy, and closed to new pods */
    struct measures total;
    share_list shares;
    struct measures reserved; /* allocated, and held by no pod; unknown counts as none */

    /* If it is cut into pieces, as by MIG: the largest that its layout still allows. */
    bool is_partitioned;
    struct amount largest_piece_mib;

    /* A pod may ask for least_share_mib and any number of steps more. With no step, it cannot. */
    int64_t least_share_mib, share_step_mib;

    const struct pod *keeper; /* holds it for its sharers, as KAI's reservation pod does */
    const void *own;          /* what its scheme keeps for its placement rule */

    /* Derived. */
    struct measures allocated;
    struct amount free_mib;
    struct use *used; /* see gpu_use */
};

/* Interchangeable units that a node advertises as one resource: whole cards, replicas, or MIG
 * instances of one profile. */
struct slot_pool {
    struct str resource;
    struct str profile;                      /* such as "1g.5gb", if it has one */
    struct str model;                        /* of its cards; empty if unknown */
    struct amount slot_mib;                  /* unknown if a slot has no size */
    struct amount slot_portion;              /* of WHOLE_CARD */
    struct amount total, offered, allocated; /* offered: without the unhealthy */
    struct amount labelled;                  /* the total that the node's labels promise, if any */
    struct amount free;                      /* derived */
    /* No slots: so much memory or compute, or a second way to other pools' cards. */
    bool is_measure;
    bool is_obscure; /* its units are not known to be cards, nor equal parts of them */
};

/* Which measures a node's scheme counts. The others stay unknown. */
struct tracking {
    bool memory, cores, slots;
    bool per_card; /* each pod's card is known: from the API, or with pools from an exporter */
};

enum xid_gravity {
    XID_OF_APPLICATION,
    XID_SUSPECT,
    XID_FATAL,
};

/* An error that the driver has reported of a card. */
struct xid_report {
    struct gpu *gpu;        /* NULL if the ledger lists no such card */
    struct str index, uuid; /* as its exporter has them */
    int64_t code;
    enum xid_gravity gravity;
    bool is_past; /* it was seen in the window of the peaks, and is not now */
};

struct gpu_node {
    struct str context, name;
    int64_t now;             /* of its snapshot */
    const struct node *node; /* NULL if it is only known from its pods */
    pod_list pods;           /* sorted; those that the snapshot kept */
    const struct snapshot *snapshot;
    const struct taint *taint; /* the gravest that keeps GPU pods off, or NULL */

    /* Set by the scheme. */
    const char *scheme; /* NULL if its labels or its pods speak of GPUs, and it offers none */
    const struct scheme *accounted_by; /* since two may have one name */
    struct tracking tracked;
    bool counts_in_gib;        /* the scheme's own unit of memory here is the GiB */
    bool numbers_cards_itself; /* so an index is not that of the driver */
    bool has_loose_indices;    /* they are stable, and need not be the driver's */
    bool is_virtual;           /* it is no machine, and what it offers is a quota */
    bool gpus_are_down;        /* it has GPUs, and offers none of them */
    bool may_hold_more;        /* something could not be read, so nothing is known to be free */
    struct str model;          /* where no card is listed to carry it */
    struct amount gpu_count;
    struct amount unhealthy_count; /* includes cards that cannot be told from the others */
    struct measures total;
    VEC(struct gpu) gpus;
    share_list unplaced;
    struct str miscount; /* how its counts disagree, where that is worth no warning in a report */
    VEC(struct slot_pool) pools; /* where the API names no card per pod */
    const void *own;             /* what its scheme keeps for its placement rule */

    /* Derived. */
    struct measures allocated;
    struct amount free_mib;
    struct amount largest_free_mib; /* the most that one card or one slot can still take */
    bool has_unplaced;
    struct measures unplaced_sum;
    struct use used;
    VEC(struct xid_report) xids; /* come with usage */

    const struct gpu_node *unfiltered; /* only in a view that leaves out cards or pods */
};

/* A share together with its card, which is NULL for an unplaced one. */
struct holding {
    const struct gpu *gpu;
    const struct share *share;
};

typedef VEC(struct holding) holding_list;

struct waiting_pod {
    struct str context;
    int64_t now;
    const struct pod *pod;
    str_list schemes; /* those that could serve its request */
    const struct snapshot *snapshot;
    struct str request, brief_request; /* only in a view, and only after ask_pods */
};

enum notice_code {
    NOTICE_UNREAD,  /* a list could not be read, or not whole */
    NOTICE_PARTIAL, /* likewise, and the report is partial for it */
    NOTICE_UNREADABLE_OBJECT,
    NOTICE_UNREADABLE_ANNOTATION,
    NOTICE_GPU_NOT_READY,
    NOTICE_NO_CAPACITY,
    NOTICE_HIDDEN_GPUS,
    NOTICE_COUNT_MISMATCH,
    NOTICE_UNKNOWN_LAYOUT, /* the number or size of a node's cards */
    NOTICE_GPU_UNHEALTHY,
    NOTICE_OVERCOMMITTED,
    NOTICE_OVERLAP, /* overfull only until its terminating pods are gone */
    NOTICE_UNKNOWN_GPU,
    NOTICE_SUSPICIOUS_REQUEST,
    NOTICE_USAGE_UNKNOWN,
    NOTICE_XID, /* of a card that has failed */
};

/* A warning about a cluster, a node or a pod. */
struct notice {
    enum notice_code code;
    struct str context, node;
    const struct pod *pod;
    struct str message; /* without the names above */
};

typedef VEC(struct notice) notice_list;

struct totals {
    int64_t node_count, gpu_count, nodes_with_unknown_memory;
    struct amount total_mib, allocated_mib; /* over the nodes where both are known */
};

struct ledger {
    struct arena arena;
    struct arena scratch; /* for the node that is being accounted */
    bool is_partial;
    bool more_may_wait;   /* not all pods were looked at */
    bool has_usage;       /* a source of it was read */
    int64_t peak_seconds; /* usage is the peak over this time; 0 for a single sample */
    bool names_contexts;  /* it covers several clusters, or was asked to */
    size_t card_count;    /* past LEDGER_MAX_CARDS, the remaining nodes are left out */
    VEC(struct gpu_node) nodes;
    VEC(struct waiting_pod) waiting;
    notice_list notices;
    const struct ledger *booked; /* see ledger_as_booked */
};

/* The amount if it is within 0 and LEDGER_MAX_AMOUNT, else unknown. */
struct amount ledger_bounded(struct amount amount);

/* In the ledger of one cluster. NULL if that is no GPU node. */
const struct gpu_node *ledger_find_node(const struct ledger *ledger, struct str name);

/* NULL if the node has no such card. Adding a card may move the others. */
struct gpu *ledger_find_gpu(const struct gpu_node *node, int64_t index);
struct gpu *ledger_find_uuid(const struct gpu_node *node, struct str uuid);
struct gpu *ledger_add_gpu(struct arena *arena, struct gpu_node *node, struct gpu gpu);

/* Says that the memory of the node's cards is asked for in this unit, but for partitioned ones. */
void ledger_set_share_unit(struct gpu_node *node, int64_t mib);

/* Sets the node's gpu_count, unhealthy_count and total from its cards. */
void ledger_sum_gpus(struct gpu_node *node);

/* Charges a card, or with gpu NULL the node alone. Charge one pod after another: successive shares
 * of a pod in the same place become one. */
void ledger_charge(struct arena *arena, struct gpu_node *node, struct gpu *gpu, struct share share);

/* node and pod may be NULL. */
PRINTF_LIKE(5, 6)
void ledger_notice(struct ledger *ledger, enum notice_code code, const struct gpu_node *node,
                   const struct pod *pod, const char *format, ...);

/* Gives the node lists of cards, shares and pools of its own, in that arena. */
void gpu_node_copy_lists(struct arena *arena, struct gpu_node *node);

/* Ends the accounting of a node: it moves out of the scratch arena, and is settled. */
void ledger_finish_node(struct ledger *ledger, struct gpu_node *node);

/* Sorts the cards and shares, and fills in all that is derived. */
void ledger_settle(struct gpu_node *node);

/* Two of its steps, for when an exporter has told more of the cards. */
void ledger_sort_gpus(struct gpu_node *node);
void ledger_settle_largest(struct gpu_node *node);

/* The ledger before usage was joined in, with only what the API says. Schedulers know no more. */
const struct ledger *ledger_as_booked(const struct ledger *ledger);

/* Whether a pod has any of it, or any is reserved. */
bool gpu_is_held(const struct gpu *gpu);

/* Ready, with its GPUs up. */
bool gpu_node_is_ready(const struct gpu_node *node);

/* Whether its scheme gives out card by card, so that the API itself names each pod's. */
bool gpu_node_books_cards(const struct gpu_node *node);

/* False where an exporter may have named only some of them, or none. */
bool gpu_lists_its_pods(const struct gpu_node *node, const struct gpu *gpu);

/* False if its cards are known only from their pods, so that we made their numbers up. */
bool gpu_node_has_indices(const struct gpu_node *node);

/* With the cards and pods that a view leaves out, as its figures count them. */
const struct gpu_node *gpu_node_unfiltered(const struct gpu_node *node);

/* Of its first card, shown or not. */
struct str gpu_node_model(const struct gpu_node *node);

/* The fullest pool of a node that has only measures, which stands in for its slots; or NULL. */
const struct slot_pool *gpu_node_fullest_measure(const struct gpu_node *node);

/* Over all its nodes: their cards, and their shares. */
size_t ledger_gpu_count(const struct ledger *ledger);
size_t ledger_share_count(const struct ledger *ledger);

/* All shares of a node: by pod, then by card, the unplaced one last. */
holding_list gpu_node_holdings(struct arena *arena, const struct gpu_node *node);

/* The same by card, which takes no sorting. */
holding_list gpu_node_holdings_by_card(struct arena *arena, const struct gpu_node *node);

/* A card's or a share's use is kept apart, so that a ledger without usage stays small. */
NEVER_NULL const struct use *gpu_use(const struct gpu *gpu);
NEVER_NULL const struct use *share_use(const struct share *share);

/* For filling it in: it is made if need be. */
NEVER_NULL struct use *use_open(struct arena *arena, struct use **used);

/* Adds the use of another card. The caller divides busy_percent by their number. */
void use_add(struct use *sum, const struct use *more);

/* What each pod holds of the node, over all its cards, sorted. Of its use, busy_percent is the mean
 * and idle_seconds the least; the other figures are sums. */
share_list node_holders(struct arena *arena, const struct gpu_node *node);

struct measures shares_sum(share_list shares, struct tracking tracked);
struct totals ledger_totals(const struct ledger *ledger);

/* Whether it says what could not be read, and so bears on every figure. */
bool notice_qualifies_all(const struct notice *notice);

/* The message with the names of its node and pod, and with "partial report" where that holds. */
struct str notice_text(struct arena *arena, const struct ledger *ledger,
                       const struct notice *notice);

void ledger_free(struct ledger *ledger);

#endif
