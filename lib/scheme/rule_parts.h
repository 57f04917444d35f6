/* The parts that several placement rules are built from. */
#ifndef SCHEME_RULE_PARTS_H
#define SCHEME_RULE_PARTS_H

#include "scheme/scheme.h"

/* Why a rule gives up, or a draft is refused. */
#define SIZE_IS_UNKNOWN "the size of its GPUs is not known"

/* These give a reason that concerns the node's cards as a whole, and return the outcome. */
enum outcome refuse_node(struct trial *trial, enum card_refusal refusal, struct str reason);
enum outcome doubt_node(struct trial *trial, struct str reason);
enum outcome leave_open(struct trial *trial, struct str reason); /* as CARD_UNCHECKED */

/* Refuses a card that is known to have failed. */
bool card_is_healthy(struct trial *trial, const struct gpu *gpu);

/* Refuses a card that has a pod, for a pod that shares with none. */
void refuse_card_in_use(struct trial *trial, const struct gpu *gpu);

/* Refuses a card that lacks the memory or the compute. What is unknown of need is not asked for. */
bool card_has_room(struct trial *trial, const struct gpu *gpu, struct measures allocated,
                   struct measures need);

/* Whether the card has any pod, be it of the snapshot or added. */
bool card_has_pods(const struct trial *trial, const struct gpu *gpu);

/* OUTCOME_FITS if the node's cards are all known, and at least so many; else with a reason. */
enum outcome node_has_cards(struct trial *trial, int64_t count);

/* A card that would do. */
struct candidate {
    struct gpu *gpu;
    struct measures need;
    int64_t rank;
};

typedef VEC(struct candidate) candidate_list;

/* Grants so many, by the lowest rank and then the lowest index, or refuses if there are fewer. */
enum outcome grant_best(struct trial *trial, candidate_list candidates, int64_t count);

/* Whether the pod is left to kube-scheduler, which has given no pod a card on this node. If it has,
 * the scheme's scheduler was installed in its place. */
bool is_left_to_kube_scheduler(const struct pod *pod, const struct gpu_node *node);

/* For missed_scheduler, in a scheme whose pods have to name their scheduler. */
struct str missed_named_scheduler(struct arena *arena, const struct pod *pod,
                                  const struct gpu_node *node, const char *name, bool is_allocated);

/* For wrong_unit: a request that would fit a card if it were in bytes, or in MiB. */
struct str unit_mistake(struct arena *arena, const struct gpu_node *node, struct str resource,
                        struct amount written, int64_t mib_per_unit);

/* Unknown if it lists no card. */
struct amount largest_card_mib(const struct gpu_node *node);

/* What is asked of each of some cards. */
struct wanted_share {
    struct amount mib;
    int64_t memory_percent; /* if mib is unknown */
    int64_t cores, cards;
};

/* Adds it to the demand's text and brief: "8 GiB and 30% of compute on each of 2 GPUs". */
void describe_share(struct demand *demand, struct wanted_share share);

/* Adds a limit, a label or an annotation. */
void draft_number(struct arena *arena, pair_list *pairs, struct str key, int64_t number);

/* Adds a limit that counts blocks, rounded up, and a remark on its unit. */
void draft_memory(struct arena *arena, struct draft *draft, struct str resource, int64_t mib,
                  int64_t mib_per_unit);

#endif
