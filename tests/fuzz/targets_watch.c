/* The target for the framing of a watch. */
#include "account/schemes.h"
#include "kube/envelope.h"
#include "kube/watch_stream.h"
#include "model/kept.h"
#include "tests/fuzz/fuzz.h"

static void note_event(void *notes, const struct watch_event *event)
{
    REQUIRE(event->version.len && event->version.len <= VERSION_MAX_BYTES);
    REQUIRE(!event->kept || str_equal(event->kept->key, event->key));
    buf_format(notes, "%.*s at %.*s: %s\n", STR_ARG(event->key), STR_ARG(event->version),
               event->kept ? "kept" : "gone");
    kept_free(event->kept);
}

static struct str read_watch(struct arena *arena, struct chunk_source source, bool is_protobuf)
{
    struct read_set read_set = schemes_read_set(arena, &(struct scheme_options){0});
    struct buf notes = {0};
    struct watch_stream stream = {
        .decoder.read_set = &read_set,
        .type = {KIND_POD, NULL},
        .is_protobuf = is_protobuf,
        .consume = note_event,
        .context = &notes,
    };
    struct str chunk;
    struct err err;
    bool ok;
    do
        ok = source.next(source.context, &chunk, &err) && watch_stream_feed(&stream, chunk, &err);
    while (ok && chunk.len);

    if (!ok || !watch_stream_finish(&stream, &err))
        buf_format(&notes, "error: %s", err.text);
    watch_stream_free(&stream);
    return buf_finish(&notes, arena);
}

static struct str read_frames(struct arena *arena, struct chunk_source source)
{
    return read_watch(arena, source, true);
}

static struct str read_lines(struct arena *arena, struct chunk_source source)
{
    return read_watch(arena, source, false);
}

void fuzz_watch(struct arena *arena, struct str input)
{
    require_same_in_chunks(arena, read_frames, input);
    require_same_in_chunks(arena, read_lines, input);
}
