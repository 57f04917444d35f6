/* What to write in a pod's spec to get what `fit` was asked for, and the pod that this makes. */
#ifndef ADVICE_RECIPE_H
#define ADVICE_RECIPE_H

#include "placement/whatif.h"

struct recipe {
    const struct scheme_handle *handle;
    struct str text;   /* lines of YAML */
    struct str remark; /* may be empty */
    struct pod *pod;
    const struct demand *demand; /* NULL if the pod says it all */
};

/* How to ask on one node. Without a recipe, the rest says why not. */
struct offer {
    struct recipe *recipe;
    bool is_unknown;
    struct str refusal;
};

/* In step with the cluster's GPU nodes; those that take the same request share a recipe. Its pod
 * tolerates their taints that merely keep pods without GPUs away, and selects them if another node
 * could take it and give it less than is wanted. */
struct offer *recipes_for(struct whatif *whatif, const struct gpu_request *wanted);

#endif
