/* What is free, by the model of the card: the stocks of all nodes, summed. */
#ifndef VIEW_MODELS_H
#define VIEW_MODELS_H

#include "model/ledger.h"
#include "view/sum.h"

struct free_profile {
    struct str name; /* such as "1g.5gb" */
    struct sum instances;
};

/* docs/usage.md defines each figure. Those of GPUs are in parts of WHOLE_CARD. */
struct model {
    struct str context;
    struct str name; /* empty if unknown */
    int64_t node_count, empty_node_count;
    int64_t unknown_node_count; /* those that have left a gap in one of the next three */
    struct sum gpus, allocated, free;
    bool has_shares;            /* not all of its nodes give only whole cards */
    bool has_uncounted_holders; /* so allocated is not a part of gpus */
    struct sum tainted_free;    /* a part of free */
    int64_t partitioned_free;   /* another: what is cut up, as by MIG */
    struct sum on_empty_nodes;  /* and another */
    struct sum offline;         /* held by nobody, and not free */
    struct sum waiting;         /* left to the caller */

    /* On the nodes that any GPU pod can go to. */
    struct sum most_free_on_node, largest_free_mib;
    VEC(struct free_profile) free_profiles; /* by name */
};

typedef VEC(struct model) model_list;

/* By context and name. No pod of the ledger's nodes may have been filtered out. */
model_list models_count(struct arena *arena, const struct ledger *ledger);

/* NULL if there is none. */
struct model *models_find(model_list models, struct str context, struct str name);

/* Allocated, of all; unknown where one of them covers nodes that the other leaves out. */
struct amount model_permille(const struct model *model);

/* All of them as one, with only the figures that add up. */
struct model models_total(model_list models);

#endif
