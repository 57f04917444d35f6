/* What DRA's accounting and its placement rule share. */
#ifndef SCHEME_DRA_DRA_H
#define SCHEME_DRA_DRA_H

#include "scheme/dra/claims.h"
#include "scheme/dra/inventory.h"
#include "scheme/dra/taints.h"
#include "scheme/scheme.h"

struct dra_state {
    struct dra_inventory inventory;
    struct dra_classes classes;
    struct dra_claims claims;
    dra_taint_rule_list taint_rules;
    bool has_slices, has_claims,
        has_taint_rules;    /* each list was read whole, or the server has no DRA */
    bool file_lacks_claims; /* and its pods show that there are some */
};

/* Whether a list was read whole, or the server has no such API. */
bool dra_list_is_known(const struct scheme_handle *handle, const char *list);

extern const struct rule dra_rule;

#endif
