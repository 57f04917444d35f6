/* Finds the GPU resources that only a cluster's nodes give away: a name that says little, on a node
 * whose labels promise GPUs; or one that a sharing scheme uses, where that is not at work. */
#ifndef ACCOUNT_EVIDENCE_H
#define ACCOUNT_EVIDENCE_H

#include "base/str_set.h"
#include "scheme/scheme.h"

/* Start with just the handle set, which is of no scheme. */
struct evidence {
    const struct scheme_handle *handle;
    str_list by_name, by_label; /* the resources for which that speaks, with repeats */
    struct str_set beside_gpus; /* as network cards are */
};

/* The resources of the node that are not zero, may be GPUs, and are not known to be. */
str_list evidence_candidates(struct arena *arena, const struct vendors *vendors,
                             const struct node *node);

/* Weighs those, given whether a scheme has found GPUs on the node. */
void evidence_weigh(struct evidence *evidence, const struct gpu_node *node, str_list candidates,
                    bool has_scheme);

/* The handle's vendors, with what was found among their found_resources. It frees the evidence. */
const struct vendors *evidence_conclude(struct evidence *evidence);

#endif
