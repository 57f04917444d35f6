/* The devices that one node can use, and what is taken of them once the steps are counted in. */
#ifndef SCHEME_DRA_STOCK_H
#define SCHEME_DRA_STOCK_H

#include "scheme/dra/demand.h"

/* What is taken of one pool, on any node. */
struct dra_tally {
    const struct dra_pool *pool;
    bool is_emptied;  /* of all that the snapshot's claims hold */
    int64_t *holders; /* for each of its devices */
    int64_t *left;    /* for each of its budgets */
};

struct dra_offer {
    const struct dra_device *device;
    struct dra_tally *tally;
};

struct dra_stock {
    VEC(struct dra_tally *) tallies;
    VEC(struct dra_offer) offers; /* in the order of their slices, without invalid pools */
    bool has_lost_claim; /* one of the pod's was given up, and an added pod has got its devices */
};

/* It lives in the trial's arena, and leaves out shared pools that the demand has no use for. */
struct dra_stock dra_stock_take(const struct dra_state *state, const struct dra_demand *demand,
                                const struct trial *trial);

/* Counts what the option takes of the device (1), or stops counting it (-1). */
void dra_offer_count(const struct dra_offer *offer, const struct dra_option *option, int64_t sign);

/* The node that a trial is about. */
const struct node *dra_trial_node(const struct trial *trial);

bool dra_reaches(const struct dra_reach *reach, const struct trial *trial);

/* Whether an added pod names the claim, and so keeps it allocated. */
bool dra_claimant_uses(const struct claimant *claimant, const struct dra_claim *claim);

#endif
