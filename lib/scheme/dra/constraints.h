/* A claim's matchAttribute and distinctAttribute. */
#ifndef SCHEME_DRA_CONSTRAINTS_H
#define SCHEME_DRA_CONSTRAINTS_H

#include "scheme/dra/spec.h"

/* Whether the constraint lets a device join an earlier one or, if that is NULL, be the first. */
enum dra_truth dra_constraint_test(const struct dra_constraint *constraint,
                                   const struct dra_device *device,
                                   const struct dra_device *earlier);

bool dra_constraint_covers(const struct dra_constraint *constraint,
                           const struct dra_option *option);

/* Whether the constraint cannot tell the two apart. */
bool dra_constraint_sees_alike(const struct dra_constraint *constraint, const struct dra_device *a,
                               const struct dra_device *b);

#endif
