/* Undoes gzip as the bytes stream by, and lets any others through as they are. The only user of
 * zlib. Its memory is fixed, however far the input expands. */
#ifndef CODEC_GUNZIP_H
#define CODEC_GUNZIP_H

#include "codec/chunk_source.h"

struct gunzip;

struct gunzip *gunzip_new(struct chunk_source source);

/* As a chunk_source's next. Files that were joined by cat are all read. */
MUST_CHECK bool gunzip_next(struct gunzip *gunzip, struct str *chunk, struct err *err);

void gunzip_free(struct gunzip *gunzip);

#endif
