/* Whether a device is of the kind that a request asks for, and what it would give. */
#ifndef SCHEME_DRA_MATCH_H
#define SCHEME_DRA_MATCH_H

#include "scheme/dra/spec.h"

/* By the selectors of the class and the request, and by the capacities that the device has. */
enum dra_truth dra_matches(const struct dra_option *option, const struct dra_device *device);

/* Why that is an error or unknown, such as "no such key: model". */
struct str dra_mismatch_reason(struct arena *arena, const struct dra_option *option,
                               const struct dra_device *device);

/* What one share takes of a capacity, by its request policy. Unknown if that allows none. */
struct amount dra_share_of(const struct dra_option *option, const struct dra_device *device,
                           const struct dra_budget *capacity);

#endif
