/* The claim that `fit` tries on a node of DRA's, and tells the user to write. */
#ifndef SCHEME_DRA_DRAFT_H
#define SCHEME_DRA_DRAFT_H

#include "scheme/scheme.h"

/* A rule's draft. */
struct draft dra_draft(const struct scheme_handle *handle, const struct gpu_node *node,
                       const struct gpu_request *wanted);

#endif
