#include "kube/envelope.h"

#include "base/doc.h"

#include <string.h>

static const struct str magic = STR_INIT("k8s\0");

enum field_number {
    ENVELOPE_TYPE = 1,
    ENVELOPE_OBJECT = 2,
    TYPE_KIND = 2,
    LIST_META = 1,
    LIST_ITEM = 2,
    META_VERSION = 2,
    META_CONTINUE = 3,
    META_REMAINING = 4,
    OBJECT_META = 1,
    OBJECT_META_VERSION = 6,
    STATUS_MESSAGE = 3,
};

bool envelope_is_protobuf(struct str content_type)
{
    return str_starts_with(content_type, STR(PROTOBUF_CONTENT_TYPE));
}

struct str envelope_open(struct str body)
{
    return str_strip_prefix(&body, magic) ? protobuf_payload(body, ENVELOPE_OBJECT)
                                          : (struct str){0};
}

struct str envelope_object_version(struct str object)
{
    return protobuf_payload(protobuf_payload(object, OBJECT_META), OBJECT_META_VERSION);
}

struct str envelope_status_message(struct str status)
{
    return protobuf_payload(status, STATUS_MESSAGE);
}

static bool malformed(struct err *err)
{
    return err_set(err, ERR_DECODE, "the reply is not valid protobuf");
}

static bool deliver(struct envelope_stream *stream, bool in_list,
                    const struct protobuf_field *field, struct err *err)
{
    const struct envelope_sink *sink = &stream->sink;
    if (!in_list && field->number == ENVELOPE_TYPE)
        return sink->kind(sink->context, protobuf_payload(field->payload, TYPE_KIND), err);
    if (in_list && field->number == LIST_META)
        sink->meta(sink->context, protobuf_payload(field->payload, META_VERSION),
                   protobuf_payload(field->payload, META_CONTINUE),
                   protobuf_value(field->payload, META_REMAINING));
    if (in_list && field->number == LIST_ITEM)
        return field->has_payload ? sink->item(sink->context, field->payload, err) : malformed(err);
    return true;
}

/* Takes one field off the input, unless it has yet to arrive whole. */
static bool take_field(struct envelope_stream *stream, struct str *input, struct err *err)
{
    struct str rest = *input;
    struct protobuf_field field;
    enum protobuf_result result = protobuf_next_head(&rest, &field);
    if (result != PROTOBUF_OK)
        return result == PROTOBUF_SHORT || malformed(err);

    bool in_list = stream->list_remaining;
    if (!in_list && field.has_payload && field.number == ENVELOPE_OBJECT) {
        stream->has_list = true;
        stream->list_remaining = field.value;
        *input = rest;
        return true;
    }

    uint64_t payload_len = field.has_payload ? field.value : 0;
    if (payload_len > DOC_MAX_BYTES)
        return err_set(err, ERR_LIMIT, "an object is larger than %zu MiB", DOC_MAX_BYTES / MIB);
    size_t field_len = input->len - rest.len + (size_t)payload_len;
    if (in_list && field_len > stream->list_remaining)
        return malformed(err);
    if (field_len > input->len)
        return true;

    field.payload = str_slice(rest, 0, (size_t)payload_len);
    *input = str_after(*input, field_len);
    if (in_list)
        stream->list_remaining -= field_len;
    return deliver(stream, in_list, &field, err);
}

bool envelope_feed(struct envelope_stream *stream, struct str chunk, struct err *err)
{
    buf_add(&stream->held, chunk);
    struct str input = buf_view(&stream->held);
    if (!stream->has_magic) {
        if (input.len < magic.len)
            return true;
        stream->has_magic = str_strip_prefix(&input, magic);
        if (!stream->has_magic)
            return malformed(err);
    }

    for (size_t before = 0; input.len && input.len != before;) {
        before = input.len;
        if (!take_field(stream, &input, err))
            return false;
    }
    if (input.len && input.len < stream->held.len)
        memmove(stream->held.bytes, input.ptr, input.len);
    stream->held.len = input.len;
    return true;
}

bool envelope_finish(const struct envelope_stream *stream, struct err *err)
{
    if (stream->has_list && stream->list_remaining == 0 && stream->held.len == 0)
        return true;
    return err_set(err, ERR_TRUNCATED, "the reply is cut short");
}

void envelope_stream_free(struct envelope_stream *stream)
{
    buf_free(&stream->held);
}
