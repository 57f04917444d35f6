/* KServe merges an InferenceService's model over a runtime, which may be what asks for the GPUs. */
#ifndef FIT_SERVING_RUNTIME_H
#define FIT_SERVING_RUNTIME_H

#include "model/needs.h"
#include "model/snapshot.h"

/* Those of a namespace, and those of the cluster. */
extern const struct api_resource serving_runtimes[2];

void serving_runtime_needs(struct arena *arena, struct read_set *read_set);

bool takes_serving_runtime(const struct doc *object);

/* The service with the resources and the constraints of its runtime, or NULL if none is in sight.
 */
const struct doc *with_serving_runtime(struct arena *arena, const struct snapshot *snapshot,
                                       const struct doc *service);

#endif
