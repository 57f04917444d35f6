/* Reads the documents of a saved file, whatever it turns out to be: JSON or YAML, in UTF-8, or in
 * UTF-16 with a BOM. */
#ifndef CODEC_SAVED_TEXT_H
#define CODEC_SAVED_TEXT_H

#include "codec/chunk_source.h"
#include "codec/list_sink.h"

MUST_CHECK bool saved_text_read(struct chunk_source source, struct list_sink sink, struct err *err);

#endif
