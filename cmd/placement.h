/* What the commands `why` and `fit` share. */
#ifndef CMD_PLACEMENT_H
#define CMD_PLACEMENT_H

#include "analysis/placer.h"
#include "cmd/inspection.h"

/* Refuses the flags of a view that make no sense for a placement. */
MUST_CHECK bool placement_check_flags(const struct options *options, struct err *err);

/* One for each snapshot, in their order. */
typedef VEC(struct placer *) placer_list;

placer_list placers_open(const struct inspection *inspection);
void placers_close(placer_list placers);

#endif
