#include "codec/saved_text.h"

#include "codec/json_stream.h"
#include "codec/transcode.h"
#include "codec/yaml.h"

/* How far to look for the first two characters that are not white space. */
#define SNIFF_MAX_BYTES (4 * KIB)

struct utf8_source {
    struct chunk_source raw;
    bool is_at_end;
    struct transcoder transcoder;
    struct buf start;    /* read ahead to tell the format */
    struct str replayed; /* the part of it that has yet to be handed out */
};

static bool next_utf8(void *context, struct str *chunk, struct err *err)
{
    struct utf8_source *source = context;
    *chunk = source->replayed;
    source->replayed = (struct str){0};
    while (chunk->len == 0 && !source->is_at_end) {
        if (!source->raw.next(source->raw.context, chunk, err))
            return false;
        source->is_at_end = chunk->len == 0;
        if (!transcode(&source->transcoder, chunk, err))
            return false;
    }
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

static bool read_start(struct utf8_source *source, struct err *err)
{
    while (!source->is_at_end && source->start.len < SNIFF_MAX_BYTES &&
           str_trim(buf_view(&source->start)).len < 2) {
        struct str chunk;
        if (!next_utf8(source, &chunk, err))
            return false;
        buf_add(&source->start, chunk);
    }
    source->replayed = buf_view(&source->start);
    return true;
}

static bool read_json(struct utf8_source *source, struct list_sink sink, struct err *err)
{
    struct json_stream *stream = json_stream_new(sink);
    struct str chunk;
    bool ok;
    do
        ok = next_utf8(source, &chunk, err) && json_stream_feed(stream, chunk, err);
    while (ok && chunk.len);
    ok = ok && json_stream_finish(stream, err);
    json_stream_free(stream);
    return ok;
}

bool saved_text_read(struct chunk_source source, struct list_sink sink, struct err *err)
{
    struct utf8_source utf8 = {.raw = source};
    bool ok = read_start(&utf8, err) &&
              (looks_like_json(utf8.replayed)
                   ? read_json(&utf8, sink, err)
                   : yaml_stream((struct chunk_source){next_utf8, &utf8}, sink, err));
    transcoder_free(&utf8.transcoder);
    buf_free(&utf8.start);
    return ok;
}
