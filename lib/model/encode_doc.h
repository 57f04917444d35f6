/* The reverse of decode_doc: walks a schema to give an object its usual JSON shape. */
#ifndef MODEL_ENCODE_DOC_H
#define MODEL_ENCODE_DOC_H

#include "base/doc.h"
#include "model/schema.h"

/* Adds the fields that are not empty to a document's object. */
void encode_doc(struct arena *arena, const struct schema *schema, const void *object,
                struct doc *out);

#endif
