/* --query-kubelet: one node's pods as its kubelet has them, in the place of the API server's, with
 * a warning for each that differs. A kubelet that cannot be read gives a warning and no change. */
#ifndef SOURCE_KUBELET_H
#define SOURCE_KUBELET_H

#include "source/fleet.h"

MUST_CHECK bool kubelet_prepare(struct fleet *fleet, struct err *err);
MUST_CHECK bool kubelet_open(struct fleet *fleet, struct err *err);

#endif
