#include "codec/saved_text.h"

#include "base/buf.h"
#include "codec/json_stream.h"
#include "codec/yaml.h"

/* How far to look for the first two characters that are not white space. */
#define SNIFF_MAX_BYTES (4 * KIB)

struct reader {
    struct chunk_source source;
    bool is_at_end;
    struct buf start;    /* read ahead to tell the format */
    struct str replayed; /* the part of it that has yet to be handed out */
};

static bool next_chunk(void *context, struct str *chunk, struct err *err)
{
    struct reader *reader = context;
    *chunk = reader->replayed;
    reader->replayed = (struct str){0};
    if (chunk->len || reader->is_at_end)
        return true;
    if (!reader->source.next(reader->source.context, chunk, err))
        return false;
    reader->is_at_end = chunk->len == 0;
    return true;
}

/* YAML may open with a bracket too, but then hardly with a quoted key. */
static bool looks_like_json(struct str start)
{
    start = str_trim(str_slice(start, 0, SNIFF_MAX_BYTES));
    if (str_strip_prefix(&start, STR("{")))
        return start.len == 0 || str_has_any_of(str_slice(str_trim(start), 0, 1), "\"}");
    return str_starts_with(start, STR("["));
}

static bool read_start(struct reader *reader, struct err *err)
{
    while (!reader->is_at_end && reader->start.len < SNIFF_MAX_BYTES &&
           str_trim(buf_view(&reader->start)).len < 2) {
        struct str chunk;
        if (!next_chunk(reader, &chunk, err))
            return false;
        buf_add(&reader->start, chunk);
    }
    reader->replayed = buf_view(&reader->start);
    return true;
}

static bool read_json(struct reader *reader, struct list_sink sink, struct err *err)
{
    struct json_stream *stream = json_stream_new(sink);
    json_stream_expect_file(stream);
    struct str chunk;
    bool ok;
    do
        ok = next_chunk(reader, &chunk, err) && json_stream_feed(stream, chunk, err);
    while (ok && chunk.len);
    ok = ok && json_stream_finish(stream, err);
    json_stream_free(stream);
    return ok;
}

bool saved_text_read(struct chunk_source source, struct list_sink sink, struct err *err)
{
    struct reader reader = {.source = source};
    bool ok = read_start(&reader, err) &&
              (looks_like_json(reader.replayed)
                   ? read_json(&reader, sink, err)
                   : yaml_stream((struct chunk_source){next_chunk, &reader}, sink, err));
    buf_free(&reader.start);
    return ok;
}
