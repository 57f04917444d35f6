/* Fills a zeroed object from protobuf by walking its schema. Its text is a view into the input, and
 * its lists live in the arena. */
#ifndef KUBE_DECODE_PROTOBUF_H
#define KUBE_DECODE_PROTOBUF_H

#include "model/object.h"

/* False if the message is malformed, or has more than DOC_MAX_VALUES. */
MUST_CHECK bool decode_protobuf(struct arena *arena, const struct schema *schema, enum depth depth,
                                struct str message, struct meta *object);

#endif
