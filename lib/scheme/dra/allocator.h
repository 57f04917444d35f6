/* Chooses a node's devices for a pod's requests as kube-scheduler does: the first that will do, in
 * the order of their slices, going back on a choice when a later request cannot be met. */
#ifndef SCHEME_DRA_ALLOCATOR_H
#define SCHEME_DRA_ALLOCATOR_H

#include "scheme/dra/demand.h"

/* As a rule's place. It keeps the trial's state. */
enum outcome dra_allocate(const struct dra_node *listed, const struct dra_demand *demand,
                          struct trial *trial);

#endif
