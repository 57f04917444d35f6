#include "codec/text_source.h"

#include "base/alloc.h"
#include "codec/gunzip.h"
#include "codec/transcode.h"

#include <stdlib.h>

struct text_source {
    struct gunzip *gunzip;
    struct transcoder transcoder;
    bool is_at_end;
};

static bool next_text(void *context, struct str *chunk, struct err *err)
{
    struct text_source *source = context;
    *chunk = (struct str){0};
    while (chunk->len == 0 && !source->is_at_end) {
        if (!gunzip_next(source->gunzip, chunk, err))
            return false;
        source->is_at_end = chunk->len == 0;
        if (!transcode(&source->transcoder, chunk, err))
            return false;
    }
    return true;
}

struct chunk_source text_source_open(struct chunk_source bytes)
{
    struct text_source *source = xcalloc(1, sizeof *source);
    source->gunzip = gunzip_new(bytes);
    return (struct chunk_source){next_text, source};
}

void text_source_close(struct chunk_source text)
{
    struct text_source *source = text.context;
    gunzip_free(source->gunzip);
    transcoder_free(&source->transcoder);
    free(source);
}
