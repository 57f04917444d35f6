/* Kubernetes' semantic versions in CEL, by semver.org 2.0.0. */
#ifndef CEL_SEMVER_H
#define CEL_SEMVER_H

#include "cel/value.h"

/* An error if it is malformed. Unknown if one of its numbers has more than 18 digits. */
struct cel_value cel_semver(struct str text);

/* By precedence, which ignores build metadata. Both are valid. */
int cel_semver_compare(struct str a, struct str b);

#endif
