/* Fills a zeroed object from a JSON or YAML tree by walking its schema. Its text is a view into the
 * tree, and its lists live in the arena. */
#ifndef MODEL_DECODE_DOC_H
#define MODEL_DECODE_DOC_H

#include "base/doc.h"
#include "model/object.h"

/* A field of the wrong type is left out, and named in the object's defect. Any scalar passes for
 * text, since people leave the quotes off in YAML. */
void decode_doc(struct arena *arena, const struct schema *schema, enum depth depth,
                const struct doc *doc, struct meta *object);

/* A label_selector, node_selector or claim_spec, which is not set if the tree is NULL. False if it
 * is malformed. */
MUST_CHECK bool decode_part(struct arena *arena, const struct schema *schema, const struct doc *doc,
                            void *part);

/* The pod that a template, {"metadata": ..., "spec": ...}, would make. It needs no name. */
NEVER_NULL struct pod *decode_pod_template(struct arena *arena, const struct doc *template);

#endif
