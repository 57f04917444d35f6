/* How a scheme's scheduler places a pod: the part of `why` and `fit` that differs between schemes.
 *
 * The filters of lib/placement check all that kube-scheduler does for any pod. They ask a rule only
 * about the cards of a node of its scheme, for a pod that the scheme's is_requested_by accepts. The
 * rest they do in the same way for all: they add and remove pods, empty the node to tell "not now"
 * from "never", and turn "fits" into "unknown" where the node may_hold_more.
 *
 * Only read_demand and place are required. Text goes into handle->arena unless a trial is given. */
#ifndef SCHEME_RULE_H
#define SCHEME_RULE_H

#include "model/ledger.h"
#include "scheme/claimant.h"

struct scheme_handle;

/* The list of ResourceQuotas, with spec.hard, spec.scopes, spec.scopeSelector and status. */
#define QUOTA_LIST "resource-quotas"

/* Who checks a resource that a pod requests. */
enum resource_role {
    RESOURCE_OTHER,   /* it is none of this scheme's */
    RESOURCE_COUNTED, /* a filter, against allocatable; a lack of it is a lack of GPUs */
    RESOURCE_RULED,   /* the rule alone: kube-scheduler is told to ignore it */
};

/* What a pod asks of a scheme, read once for all nodes. */
struct demand {
    /* Set by the caller. A manifest has yet to pass the scheme's webhook, and has no claims. */
    const struct scheme_handle *handle;
    const struct pod *pod;
    bool is_manifest;
    bool is_draft;       /* a manifest that stands for no workload in particular */
    bool is_replacement; /* a manifest for the pod of its name, which leaves first */

    /* Set by the rule. */
    const void *own;  /* what it has parsed, for its other functions */
    struct str text;  /* follows "needs": "2 GPUs with 8 GiB each"; else its resources are named */
    struct str brief; /* optional: the text for a table, "2x8Gi" */
    str_list not_checked; /* such as "the CEL selector of claim x" */

    /* Ruled resources that its scheduler says it lacks, and so counts against nodes after all. */
    str_list counted;

    /* Pods with the same namespace, spec and annotations get one answer. Whatever else decides it,
     * such as a label or what a claim asks for, has to be spelt out here. */
    struct str likeness;

    /* Replicas share something that has no node yet, so the first one's node may bind the rest. */
    bool ties_replicas;
    size_t shared_limits; /* how many things they compete for across nodes */

    struct str refusal; /* what keeps it off all nodes: "the ResourceClaim x does not exist" */
    struct str fault;   /* what makes the scheduler fail on some node: "a CEL selector fails ..." */
    bool needs_no_card; /* what is not a node's own GPU may serve it */

    /* If the scheme's scheduler applies a quota itself: its name, and how many more such pods it
     * lets in at most. That is unknown where only the cards that they get can tell. */
    struct str quota;
    struct amount quota_pods;

    /* What the claims that are made for each such pod add to ResourceQuotas, by entry of spec.hard.
     */
    pair_list quota_usage;
};

enum outcome {
    OUTCOME_FITS,
    OUTCOME_UNKNOWN, /* what decides it could not be read, or is not evaluated */
    OUTCOME_REFUSED,
};

enum card_refusal {
    CARD_MEMORY,
    CARD_CORES,
    CARD_SLOTS,
    CARD_IN_USE,    /* it is wanted or held for exclusive use */
    CARD_LAYOUT,    /* no partition is free or possible */
    CARD_HEALTH,    /* unhealthy, or cordoned */
    CARD_KIND,      /* a selector of type, UUID or class excludes it */
    CARD_COUNT,     /* the node has too few */
    CARD_QUOTA,     /* there is room, and the scheduler's own quota does not allow it */
    CARD_BESIDE,    /* the cards would do, but another device of the pod's is lacking */
    CARD_UNREAD,    /* these two go with OUTCOME_UNKNOWN */
    CARD_UNCHECKED, /* all was read, and the scheduler may still decide either way */
};

struct card_reason {
    enum card_refusal refusal;
    const struct gpu *gpu; /* NULL: the node's cards as a whole */
    struct str text;
};

/* What a pod is given of one card. */
struct card_grant {
    int64_t index;
    struct measures held;
    struct card_grant *next; /* in earlier_grants */

    /* The rule's own: which part of the card that is, whose, and whether it is that pod's first.
     * What it points to must outlive the trial. */
    const void *own;
    uint64_t part;
    const struct pod *pod;
    bool is_first;
};

typedef VEC(struct card_grant) card_grant_list;

/* One pod being placed on one node. */
struct trial {
    struct arena *arena;

    /* A copy to change, as are its cards. A pod that was removed is missing from the cards' shares,
     * which are read-only, and from their `allocated`. A pod that was added counts in `allocated`
     * and has earlier_grants, but no share. The other derived figures and the pools are stale. */
    struct gpu_node *node;
    const struct card_grant *earlier_grants;
    pod_list gone; /* the pods that were removed */
    bool is_empty; /* all of the snapshot's pods are gone, and what was reserved too */
    const struct node *new_node; /* if it is yet to be made, and has the cards of the above */
    const struct claimant *claimants[CLAIMANT_SCOPE_COUNT];

    /* The result. */
    unsigned refusals; /* a bit for each kind that was given */
    bool wants_reasons;
    VEC(struct card_reason) reasons;
    card_grant_list grants;
    device_grant_list devices;
    str_list not_checked;
};

/* Says why a card, or with NULL the node, will not do: "4 GiB free". Cards with the same text are
 * listed together. The arguments are evaluated only if reasons are wanted. */
#define TRIAL_REFUSE(trial, gpu, refusal, ...)                                                     \
    ((trial)->refusals |= 1U << (refusal),                                                         \
     (trial)->wants_reasons ? trial_add_reason(trial, gpu, refusal, __VA_ARGS__) : (void)0)

PRINTF_LIKE(4, 5)
void trial_add_reason(struct trial *trial, const struct gpu *gpu, enum card_refusal refusal,
                      const char *format, ...);

/* Adds to the card's `allocated`. Call it for each card of each container, even the same twice. */
struct card_grant *trial_grant(struct trial *trial, struct gpu *gpu, struct measures held);

/* The amount, or the most that a ledger can hold and one more if it is unknown or larger. */
int64_t saturated(struct amount request);

/* A node that has room for so many replicas. */
struct vacancy {
    struct trial trial;
    int64_t room;
};

typedef VEC(struct vacancy) vacancy_list;

/* What `fit` is asked without a manifest. */
struct gpu_request {
    int64_t gpus;
    struct amount mib, cores; /* of each; unknown if not given: then all memory, and any compute */
};

/* How a pod of one container asks for that on one node. `fit` makes both the pod that it tries
 * and the text to write from this. */
struct draft {
    struct str refusal; /* if set, the rest is ignored: "its GPUs have 16 GiB each" */
    bool is_unknown;    /* the refusal is only that something is not known */
    struct str scheduler_name;
    pair_list limits, labels, annotations;
    struct str remark; /* such as "rounded up to whole GiB" */

    /* For what a pod cannot say alone: a ResourceClaimTemplate, and the demand to try in place of
     * read_demand's. */
    const struct doc *claim_template;
    const struct demand *demand;
};

struct node_lock {
    struct str text; /* "locked for ml/a since ...", or empty if there is none */
    bool holds;      /* else the next pod breaks it */
};

struct rule {
    bool frees_terminating; /* on the cards; kube-scheduler counts such pods in any case */
    bool allocates_claims;  /* so it is asked about any pod with some, on any node */
    bool is_preempted_for;  /* kube-scheduler alone decides, so its preemption frees the cards */

    enum resource_role (*role_of)(const struct scheme_handle *handle, struct str resource);

    /* For a scheme that works beside the others: whether it could place a pod on this node of
     * another scheme. If so, it is asked to account the node afresh. */
    bool (*can_adopt)(const struct scheme_handle *handle, const struct gpu_node *node);

    /* For a manifest that the scheme does not serve: whether a webhook may yet turn its request
     * into one for this node. */
    bool (*may_convert)(const struct scheme_handle *handle, const struct gpu_node *node,
                        const struct pod *pod);

    /* Why its scheduler keeps the pod off a node, whichever scheme accounts that, or nothing. */
    struct str (*bars_node)(const struct demand *demand, const struct node *node);

    void (*read_demand)(const struct scheme_handle *handle, struct demand *demand);

    /* Chooses cards as the scheduler would, and grants them. Unless the pod fits, the trial is
     * thrown away. It is called thousands of times, so parse in read_demand. */
    enum outcome (*place)(const struct demand *demand, struct trial *trial);

    /* For a demand that names a quota whose charge depends on the cards: how many replicas it lets
     * in on these nodes, or unknown if it lets them all in. This replaces quota_pods. */
    struct amount (*count_within_quota)(const struct demand *demand, vacancy_list vacancies);

    /* These two return a sentence with no capital and no full stop, to follow the pod's name, or
     * nothing: "missed HAMi's webhook: ...", "asks for 8192 GiB, where MiB may be meant: ...". The
     * first is also asked of a pod that is bound to the node; the second only if no node will do.
     */
    struct str (*missed_scheduler)(const struct demand *demand, const struct gpu_node *node);
    struct str (*wrong_unit)(const struct demand *demand, const struct gpu_node *node);

    /* Whole sentences on how to get past the node's refusal, if asking for other GPUs is not all
     * that can be done; or NULL. */
    const char *(*cure)(const struct demand *demand, const struct gpu_node *node);

    struct node_lock (*lock)(const struct scheme_handle *handle, const struct gpu_node *node);

    struct draft (*draft)(const struct scheme_handle *handle, const struct gpu_node *node,
                          const struct gpu_request *wanted);
};

#endif
