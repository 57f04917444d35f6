/* What the commands `why` and `fit` share. */
#ifndef CMD_PLACEMENT_H
#define CMD_PLACEMENT_H

#include "analysis/placer.h"
#include "cmd/inspection.h"

/* One for each snapshot, in their order. */
typedef VEC(struct placer *) placer_list;

placer_list placers_open(const struct inspection *inspection);
void placers_close(placer_list placers);

#endif
