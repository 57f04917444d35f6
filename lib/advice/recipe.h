/* What to write in a pod's spec to get what `fit` was asked for, and the pod that this makes. */
#ifndef ADVICE_RECIPE_H
#define ADVICE_RECIPE_H

#include "placement/whatif.h"

struct recipe {
    const char *scheme;
    struct str text;   /* lines of YAML */
    struct str remark; /* may be empty */
    struct pod *pod;
    const struct demand *demand; /* NULL if the pod says it all */
    struct str refusal;          /* if set, the node's scheme cannot give that, and this is all */
};

/* For a node that could be read, and whose scheme can draft a pod. It tolerates the taints that
 * merely keep pods without GPUs away. */
struct recipe recipe_for(struct whatif *whatif, struct node_info *node,
                         const struct gpu_request *wanted);

#endif
