/* What the filters that ask a scheme's rule share. */
#ifndef PLACEMENT_FILTER_SCHEME_H
#define PLACEMENT_FILTER_SCHEME_H

#include "placement/filter.h"

/* All that a rule may read of a pod, besides what it spells out in its demand's likeness. */
void schemes_sign(struct whatif *whatif, const struct pod_info *info, struct buf *signature);

/* Copies with only those resources that could be GPUs, which is all that a scheme reads. */
container_list without_other_resources(struct arena *arena, container_list containers);

#endif
