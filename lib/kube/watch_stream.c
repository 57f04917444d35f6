#include "kube/watch_stream.h"

#include "codec/json.h"
#include "kube/envelope.h"
#include "kube/refusal.h"
#include "model/kept.h"

#define FRAME_HEAD_BYTES 4

enum field_number {
    EVENT_TYPE = 1,
    EVENT_OBJECT = 2,
    EXTENSION_RAW = 1,
};

/* An event in either encoding, with its object not yet decoded. */
struct raw_event {
    struct str type, version;
    struct str complaint; /* of an ERROR */
    const struct doc *doc;
    struct str message;
};

static bool malformed(struct err *err)
{
    return err_set(err, ERR_DECODE, "an event of the watch is not valid");
}

static bool too_large(struct err *err)
{
    return err_set(err, ERR_LIMIT, "an event is larger than %zu MiB", DOC_MAX_BYTES / MIB);
}

static bool take_object(struct watch_stream *stream, const struct raw_event *raw,
                        struct decoded_item *decoded, struct err *err)
{
    if (stream->is_protobuf)
        return decoder_read_protobuf(&stream->decoder, stream->type, raw->message, decoded, err);
    *decoded = decoder_read_doc(&stream->decoder, stream->type, raw->doc);
    if (stream->type.kind == KIND_UNSTRUCTURED)
        decoded->key = unstructured_key(&stream->scratch, str_from(stream->type.api_resource->name),
                                        doc_text_at(raw->doc, "metadata.namespace"),
                                        doc_text_at(raw->doc, "metadata.name"));
    return true;
}

static bool deliver(struct watch_stream *stream, const struct raw_event *raw, struct err *err)
{
    if (str_is(raw->type, "ERROR"))
        return err_set(err, ERR_EXPIRED, "the server ended the watch: %.*s",
                       STR_ARG(str_slice(raw->complaint, 0, REFUSAL_QUOTE_MAX_BYTES)));
    bool is_gone = str_is(raw->type, "DELETED");
    bool has_object = is_gone || str_is(raw->type, "ADDED") || str_is(raw->type, "MODIFIED");
    if ((!has_object && !str_is(raw->type, "BOOKMARK")) || raw->version.len == 0 ||
        raw->version.len > VERSION_MAX_BYTES)
        return malformed(err);

    struct decoded_item decoded = {0};
    if (has_object && !take_object(stream, raw, &decoded, err))
        return false;
    if (is_gone)
        kept_free(decoded.kept);
    else if (!decoded_fits(stream->type, &decoded, err))
        return false;
    stream->consume(stream->context,
                    &(struct watch_event){raw->version, decoded.key, is_gone ? NULL : decoded.kept,
                                          decoded.is_agent});
    return true;
}

static bool read_frame(struct watch_stream *stream, struct str frame, struct err *err)
{
    struct str object =
        envelope_open(protobuf_payload(protobuf_payload(frame, EVENT_OBJECT), EXTENSION_RAW));
    struct raw_event raw = {
        .type = protobuf_payload(frame, EVENT_TYPE),
        .version = envelope_object_version(object),
        .complaint = envelope_status_message(object),
        .message = object,
    };
    return deliver(stream, &raw, err);
}

static bool read_line(struct watch_stream *stream, struct str line, struct err *err)
{
    arena_reset(&stream->scratch);
    const struct doc *event = json_try_parse(&stream->scratch, line);
    const struct doc *object = doc_get(event, "object");
    struct raw_event raw = {
        .type = doc_text_at(event, "type"),
        .version = doc_text_at(object, "metadata.resourceVersion"),
        .complaint = doc_text_at(object, "message"),
        .doc = object,
    };
    return deliver(stream, &raw, err);
}

/* Moves bytes from the chunk until so many are held, and returns whether they are. */
static bool hold(struct buf *held, struct str *chunk, size_t len)
{
    struct str part = str_slice(*chunk, 0, len - MIN(len, held->len));
    buf_add(held, part);
    *chunk = str_after(*chunk, part.len);
    return held->len >= len;
}

static bool feed_frame(struct watch_stream *stream, struct str *chunk, struct err *err)
{
    struct buf *held = &stream->held;
    if (!hold(held, chunk, FRAME_HEAD_BYTES))
        return true;
    size_t len = 0;
    for (size_t i = 0; i < FRAME_HEAD_BYTES; i++)
        len = len << 8 | (unsigned char)held->bytes[i];
    if (len > DOC_MAX_BYTES)
        return too_large(err);
    if (!hold(held, chunk, FRAME_HEAD_BYTES + len))
        return true;

    bool ok = read_frame(stream, str_after(buf_view(held), FRAME_HEAD_BYTES), err);
    held->len = 0;
    return ok;
}

static bool feed_line(struct watch_stream *stream, struct str *chunk, struct err *err)
{
    struct str part;
    bool is_whole = str_cut(*chunk, '\n', &part, chunk);
    if (stream->held.len + part.len > DOC_MAX_BYTES)
        return too_large(err);
    buf_add(&stream->held, part);
    if (!is_whole)
        return true;

    struct str line = str_trim(buf_view(&stream->held));
    bool ok = line.len == 0 || read_line(stream, line, err);
    stream->held.len = 0;
    return ok;
}

bool watch_stream_feed(struct watch_stream *stream, struct str chunk, struct err *err)
{
    while (chunk.len)
        if (!(stream->is_protobuf ? feed_frame : feed_line)(stream, &chunk, err))
            return false;
    return true;
}

bool watch_stream_finish(const struct watch_stream *stream, struct err *err)
{
    return stream->held.len == 0 || err_set(err, ERR_TRUNCATED, "an event is cut short");
}

void watch_stream_free(struct watch_stream *stream)
{
    decoder_free(&stream->decoder);
    buf_free(&stream->held);
    arena_free(&stream->scratch);
}
