/* Where a reader that pulls its input takes it from. */
#ifndef CODEC_CHUNK_SOURCE_H
#define CODEC_CHUNK_SOURCE_H

#include "base/err.h"
#include "base/str.h"

struct chunk_source {
    /* Yields the next chunk, valid until the next call, and an empty one at the end. */
    bool (*next)(void *context, struct str *chunk, struct err *err);
    void *context;
};

/* A source of one chunk. It uses the text up. */
struct chunk_source chunk_source_of(struct str *text);

#endif
