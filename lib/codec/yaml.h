/* YAML 1.1 to a document tree, as Kubernetes reads it: anchors, aliases and merge keys work, the
 * last of two keys wins, and a plain scalar is typed by its spelling. The only user of libyaml.
 * Input is UTF-8, or UTF-16 with a BOM. An error gives the line and column, and never quotes the
 * input. */
#ifndef CODEC_YAML_H
#define CODEC_YAML_H

#include "base/doc.h"
#include "base/err.h"
#include "codec/chunk_source.h"
#include "codec/list_sink.h"

/* In one document. Whatever has an anchor stays in memory until the document ends. */
#define YAML_MAX_ANCHORS ((size_t)50000)

/* Parses the first document into the arena. *out is NULL if there is none. */
MUST_CHECK bool yaml_parse(struct arena *arena, struct str text, const struct doc **out,
                           struct err *err);

/* Reads all documents, holding one item at a time. Empty documents are passed over, and objects
 * that were appended with no "---" between them come apart. */
MUST_CHECK bool yaml_stream(struct chunk_source source, struct list_sink sink, struct err *err);

#endif
