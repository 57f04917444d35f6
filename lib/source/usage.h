/* Real usage, from wherever the options say. A server that fails only leaves a gap in it, and a
 * watch asks again now and then. */
#ifndef SOURCE_USAGE_H
#define SOURCE_USAGE_H

#include "source/fleet.h"

MUST_CHECK bool usage_prepare(struct fleet *fleet, struct err *err);
MUST_CHECK bool usage_open(struct fleet *fleet, struct err *err);

#endif
