/* --query-kubelet: one node's pods, as its kubelet has them. */
#ifndef SOURCE_KUBELET_H
#define SOURCE_KUBELET_H

#include "model/needs.h"
#include "model/snapshot.h"
#include "source/options.h"

/* Fails on wrong usage. */
MUST_CHECK bool kubelet_check_flags(struct arena *arena, const struct source_options *options,
                                    struct err *err);

/* Puts those pods in the place of the API server's, with a warning for each that differs. If the
 * kubelet cannot be read, there is a warning and no change. Without the flag it does nothing. */
void read_kubelet(struct arena *arena, const struct source_options *options,
                  const struct read_set *read_set, snapshot_set snapshots);

#endif
