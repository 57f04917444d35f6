/* The one way from the bytes of a saved file to its text, which is UTF-8 with no BOM. The file may
 * be in any encoding of transcode.h, and packed with gzip. */
#ifndef CODEC_TEXT_SOURCE_H
#define CODEC_TEXT_SOURCE_H

#include "codec/chunk_source.h"

struct chunk_source text_source_open(struct chunk_source bytes);

/* Takes what text_source_open has returned. */
void text_source_close(struct chunk_source text);

#endif
