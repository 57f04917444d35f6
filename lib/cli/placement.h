/* What the commands `why` and `fit` share. */
#ifndef CLI_PLACEMENT_H
#define CLI_PLACEMENT_H

#include "cli/inspection.h"
#include "placement/placer.h"

/* One for each snapshot, in their order. */
typedef VEC(struct placer *) placer_list;

placer_list placers_open(const struct inspection *inspection);
void placers_close(placer_list placers);

#endif
