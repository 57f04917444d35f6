/* What DRA's accounting and its placement rule share. */
#ifndef SCHEME_DRA_DRA_H
#define SCHEME_DRA_DRA_H

#include "scheme/dra/claims.h"
#include "scheme/dra/inventory.h"
#include "scheme/scheme.h"

struct dra_state {
    dra_inventory inventory;
    struct dra_claims claims;
    bool has_slices, has_claims; /* each list was read whole, or the server has no DRA */
    bool file_lacks_claims;      /* and its pods show that there are some */
};

struct dra_holder {
    const struct pod *pod;
    const struct dra_grant *grant;
};

/* What gpu->own points to: who holds each of its grants. */
struct dra_holders {
    VEC(struct dra_holder) list;
};

/* Whether a list was read whole, or the server has no such API. */
bool dra_list_is_known(const struct scheme_handle *handle, const char *list);

extern const struct rule dra_rule;

#endif
