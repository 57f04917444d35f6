/* zlib's own gzread would do this in one call, but it drops whatever follows the last member in
 * silence, and holds back the start of a slow pipe. */
#include "codec/gunzip.h"

#include "base/alloc.h"

#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

/* A control character, so no text starts with it. */
#define FIRST_BYTE "\x1f"
#define GZIP_WINDOW_BITS (16 + MAX_WBITS)

struct gunzip {
    struct chunk_source source;
    bool has_started, is_packed, is_in_member;
    struct str input;
    z_stream stream;
    char output[64 * KIB];
};

struct gunzip *gunzip_new(struct chunk_source source)
{
    struct gunzip *gunzip = xcalloc(1, sizeof *gunzip);
    gunzip->source = source;
    return gunzip;
}

void gunzip_free(struct gunzip *gunzip)
{
    if (gunzip->is_packed)
        inflateEnd(&gunzip->stream);
    free(gunzip);
}

static bool refill(struct gunzip *gunzip, struct err *err)
{
    if (!gunzip->input.len && !gunzip->source.next(gunzip->source.context, &gunzip->input, err))
        return false;
    if (!gunzip->has_started && str_starts_with(gunzip->input, STR(FIRST_BYTE))) {
        if (inflateInit2(&gunzip->stream, GZIP_WINDOW_BITS) != Z_OK)
            die_out_of_memory();
        gunzip->is_packed = true;
    }
    gunzip->has_started = true;
    return true;
}

/* The chunk may come out empty. */
static bool inflate_some(struct gunzip *gunzip, struct str *chunk, struct err *err)
{
    z_stream *stream = &gunzip->stream;
    stream->next_in = (const Bytef *)gunzip->input.ptr;
    stream->avail_in = (uInt)MIN(gunzip->input.len, MIB);
    stream->next_out = (Bytef *)gunzip->output;
    stream->avail_out = sizeof gunzip->output;
    int status = inflate(stream, Z_NO_FLUSH);
    gunzip->input = str_after(gunzip->input, MIN(gunzip->input.len, MIB) - stream->avail_in);
    *chunk = (struct str){gunzip->output, sizeof gunzip->output - stream->avail_out};

    gunzip->is_in_member = status != Z_STREAM_END;
    if (status == Z_STREAM_END)
        status = inflateReset(stream);
    if (status == Z_MEM_ERROR)
        die_out_of_memory();
    if (status == Z_BUF_ERROR)
        return err_set(err, ERR_TRUNCATED, "the gzip data is cut short");
    return status == Z_OK || err_set(err, ERR_DECODE, "not valid gzip: %s", stream->msg);
}

bool gunzip_next(struct gunzip *gunzip, struct str *chunk, struct err *err)
{
    do {
        if (!refill(gunzip, err))
            return false;
        if (!gunzip->is_packed || !(gunzip->input.len || gunzip->is_in_member)) {
            *chunk = gunzip->input;
            gunzip->input.len = 0;
            return true;
        }
        if (!inflate_some(gunzip, chunk, err))
            return false;
    } while (chunk->len == 0);
    return true;
}
