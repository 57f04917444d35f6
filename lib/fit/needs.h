/* What to fetch for a manifest, beyond what any placement needs. */
#ifndef FIT_NEEDS_H
#define FIT_NEEDS_H

#include "fit/manifest.h"

/* The lists of a queue or a gang are fetched only for a workload that shows a sign of one. */
void manifest_needs(struct arena *arena, struct read_set *read_set,
                    const struct manifest *manifest);

#endif
