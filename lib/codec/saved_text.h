/* Reads the documents of a saved file's text, whether it turns out to be JSON or YAML. The values
 * know their lines. */
#ifndef CODEC_SAVED_TEXT_H
#define CODEC_SAVED_TEXT_H

#include "codec/chunk_source.h"
#include "codec/list_sink.h"

MUST_CHECK bool saved_text_read(struct chunk_source source, struct list_sink sink, struct err *err);

#endif
