/* What DRA's claims weigh in a ResourceQuota. */
#ifndef SCHEME_DRA_QUOTA_H
#define SCHEME_DRA_QUOTA_H

#include "scheme/dra/spec.h"

/* Adds one claim to a demand's quota_usage. All of the spec's classes have to exist. */
void dra_quota_add(struct arena *arena, pair_list *usage, const struct dra_spec *spec);

#endif
