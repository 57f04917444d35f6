/* Whether all that a manifest needs of GPUs would be there, if it were applied now. */
#ifndef FIT_GATE_H
#define FIT_GATE_H

#include "fit/stage.h"

/* Adds one cluster's answer to the fit. It fails if --replicas does not go with the manifest. */
MUST_CHECK bool gate_add_cluster(const struct venue *venue, const struct manifest *manifest,
                                 struct err *err);

/* Draws the conclusion once all clusters have been added. */
void gate_conclude(struct fit *fit);

#endif
