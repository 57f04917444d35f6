#include "codec/protobuf.h"

enum wire_type {
    WIRE_VARINT = 0,
    WIRE_FIXED64 = 1,
    WIRE_PAYLOAD = 2,
    WIRE_FIXED32 = 5,
};

#define WIRE_TYPE_BITS 3
#define VARINT_MAX_BYTES 10

static enum protobuf_result skip(struct str *input, uint64_t count)
{
    if (count > input->len)
        return PROTOBUF_SHORT;
    input->ptr += count;
    input->len -= (size_t)count;
    return PROTOBUF_OK;
}

static enum protobuf_result read_long_varint(struct str *input, uint64_t *value)
{
    *value = 0;
    for (size_t i = 0; i < VARINT_MAX_BYTES; i++) {
        if (i == input->len)
            return PROTOBUF_SHORT;
        unsigned char byte = (unsigned char)input->ptr[i];
        *value |= (uint64_t)(byte & 0x7F) << (7 * i);
        if (byte < 0x80)
            return skip(input, i + 1);
    }
    return PROTOBUF_MALFORMED;
}

/* Most keys and lengths take one byte. The others work on copies, so that the caller's input can
 * stay in registers. */
static inline enum protobuf_result read_varint(struct str *input, uint64_t *value)
{
    if (input->len && (unsigned char)input->ptr[0] < 0x80) {
        *value = (unsigned char)input->ptr[0];
        return skip(input, 1);
    }
    struct str rest = *input;
    uint64_t long_value;
    enum protobuf_result result = read_long_varint(&rest, &long_value);
    *input = rest;
    *value = long_value;
    return result;
}

static inline enum protobuf_result read_head(struct str *input, struct protobuf_field *field)
{
    uint64_t key;
    enum protobuf_result result = read_varint(input, &key);
    if (result != PROTOBUF_OK)
        return result;
    if (key > UINT32_MAX || key >> WIRE_TYPE_BITS == 0)
        return PROTOBUF_MALFORMED;

    *field = (struct protobuf_field){.number = (uint32_t)(key >> WIRE_TYPE_BITS)};
    switch (key & ((1U << WIRE_TYPE_BITS) - 1)) {
    case WIRE_PAYLOAD:
        field->has_payload = true;
        return read_varint(input, &field->value);
    case WIRE_VARINT:
        return read_varint(input, &field->value);
    case WIRE_FIXED64:
        return skip(input, sizeof(uint64_t));
    case WIRE_FIXED32:
        return skip(input, sizeof(uint32_t));
    default:
        return PROTOBUF_MALFORMED;
    }
}

enum protobuf_result protobuf_next_head(struct str *input, struct protobuf_field *field)
{
    struct str rest = *input;
    enum protobuf_result result = read_head(&rest, field);
    if (result == PROTOBUF_OK)
        *input = rest;
    return result;
}

enum protobuf_result protobuf_next(struct str *input, struct protobuf_field *field)
{
    struct str rest = *input;
    enum protobuf_result result = read_head(&rest, field);
    if (result == PROTOBUF_OK && field->has_payload) {
        field->payload = (struct str){rest.ptr, (size_t)field->value};
        result = skip(&rest, field->value);
    }
    if (result == PROTOBUF_OK)
        *input = rest;
    return result;
}

static struct protobuf_field last_field(struct str message, uint32_t number)
{
    struct protobuf_field last = {0};
    while (message.len) {
        struct protobuf_field field;
        if (protobuf_next(&message, &field) != PROTOBUF_OK)
            return (struct protobuf_field){0};
        if (field.number == number)
            last = field;
    }
    return last;
}

struct str protobuf_payload(struct str message, uint32_t number)
{
    return last_field(message, number).payload;
}

uint64_t protobuf_value(struct str message, uint32_t number)
{
    return last_field(message, number).value;
}
