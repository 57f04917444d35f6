/* Chooses devices for a pod's requests as kube-scheduler does: the first that will do, in the order
 * of their slices, going back on a choice when a later request cannot be met. */
#ifndef SCHEME_DRA_SEARCH_H
#define SCHEME_DRA_SEARCH_H

#include "scheme/dra/stock.h"

/* Why a device does not serve. The nearer it came, the later. */
enum dra_bar {
    DRA_NO_BAR,
    DRA_OTHER_KIND,
    DRA_FAILS, /* a selector fails on it */
    DRA_TAINTED,
    DRA_INVALID_SHARE,
    DRA_OVERLAPS,
    DRA_TAKEN,
    DRA_TOO_FULL,
};

/* An option of a request that is yet to be met. */
struct dra_choice {
    const struct dra_request *request;
    const struct dra_option *option;
    struct verdict *verdicts; /* private; one for each offer */
};

typedef VEC(struct dra_choice) dra_choice_list;

struct dra_pick {
    const struct dra_choice *choice;
    size_t offer;
};

struct dra_search {
    struct arena *arena;
    struct dra_stock stock;
    dra_taint_rule_list taint_rules;
    VEC(dra_choice_list) requests;

    /* What a run has found. */
    VEC(struct dra_pick) picks;
    bool has_given_up;
    struct dra_pick failed; /* the first device on which a selector failed, if any */
    bool has_broken_all;    /* a request for all devices broke a constraint */
    struct dra_pick unsure; /* a device that may or may not serve */
    const struct dra_constraint *unsure_constraint;

    /* Where kube-scheduler 1.34 strays, and later releases do not. */
    bool has_long_fallback; /* it loses its place in an alternative for all of several devices */
    VEC(size_t) leaked; /* offers whose counters it keeps after a taint or a constraint bars them */

    /* Private. */
    bool is_hopeful;
    int64_t looks_left;
};

void dra_search_add(struct dra_search *search, const struct dra_request *request);

/* Whether all requests can be met. What cannot be told counts for them if it is hopeful, and else
 * against them. Only after a failure may it be run again, or asked the following. */
bool dra_search_run(struct dra_search *search, bool is_hopeful);

/* After a success: whether one of the picks draws on a counter that has leaked. */
bool dra_search_needs_leaked(const struct dra_search *search);

/* Constraints aside. */
enum dra_bar dra_search_bar(struct dra_search *search, struct dra_pick pick);

/* Whether too few devices are free for the choice, even if it stood alone. */
bool dra_search_is_short(struct dra_search *search, const struct dra_choice *choice);

#endif
