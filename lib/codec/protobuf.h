/* The protobuf wire format, read in place. */
#ifndef CODEC_PROTOBUF_H
#define CODEC_PROTOBUF_H

#include "base/str.h"

#include <stdbool.h>
#include <stdint.h>

struct protobuf_field {
    uint32_t number;
    bool has_payload; /* length-prefixed: text or a message */
    uint64_t value;   /* a varint's value, or the length of the payload */
    struct str payload;
};

enum protobuf_result {
    PROTOBUF_OK,
    PROTOBUF_SHORT, /* the input ends inside the field; nothing was taken */
    PROTOBUF_MALFORMED,
};

/* Takes one field off the input. The payload is a view into it. */
MUST_CHECK enum protobuf_result protobuf_next(struct str *input, struct protobuf_field *field);

/* The same, but leaves any payload in the input, where it need not have arrived yet. */
MUST_CHECK enum protobuf_result protobuf_next_head(struct str *input, struct protobuf_field *field);

/* The payload of the last field of that number: empty if there is none or the message is bad. */
struct str protobuf_payload(struct str message, uint32_t number);

/* The same for a varint, or 0. */
uint64_t protobuf_value(struct str message, uint32_t number);

#endif
