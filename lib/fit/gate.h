/* Whether all that a manifest needs of GPUs would be there, if it were applied now.
 *
 * Each workload of the manifest.h becomes a submission.h, and stage.h judges those that come
 * together. It takes them through admission and queueing.h; then rollout.h turns each template into
 * a lane of a race.h, in which new pods come and old ones go in any order. quotas.h says whether
 * they can all be created, and room.h whether they all find a node: by a bound that holds for any
 * order (ample.h), or else by trying each (search.h). */
#ifndef FIT_GATE_H
#define FIT_GATE_H

#include "fit/stage.h"

/* Adds one cluster's answer to the fit. It fails if --replicas does not go with the manifest. */
MUST_CHECK bool gate_add_cluster(const struct venue *venue, const struct manifest *manifest,
                                 struct err *err);

/* Draws the conclusion once all clusters have been added. */
void gate_conclude(struct fit *fit);

#endif
