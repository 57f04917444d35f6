#include "base/utf8.h"

#include <stdio.h>

#define LAST_CODE_POINT 0x10FFFF

static const uint32_t least_for_length[] = {0, 0, 0x80, 0x800, 0x10000};

static size_t length_from_lead(unsigned char lead)
{
    if (lead < 0x80)
        return 1;
    if (lead < 0xC0 || lead >= 0xF8)
        return 0;
    return lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
}

static uint32_t decode(const unsigned char *bytes, size_t len)
{
    if (len == 1)
        return bytes[0];
    uint32_t code_point = bytes[0] & (0x7FU >> len);
    for (size_t i = 1; i < len; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return UTF8_INVALID;
        code_point = code_point << 6 | (bytes[i] & 0x3FU);
    }
    bool is_surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
    if (is_surrogate || code_point < least_for_length[len] || code_point > LAST_CODE_POINT)
        return UTF8_INVALID;
    return code_point;
}

struct character utf8_take(struct str *text)
{
    const unsigned char *bytes = (const unsigned char *)text->ptr;
    size_t len = length_from_lead(bytes[0]);
    uint32_t code_point = len && len <= text->len ? decode(bytes, len) : UTF8_INVALID;
    struct character character = {code_point, {text->ptr, code_point == UTF8_INVALID ? 1 : len}};
    *text = str_after(*text, character.bytes.len);
    return character;
}

static bool unicode_is_control(uint32_t code_point)
{
    static const struct {
        uint32_t first, last;
    } ranges[] = {
        {0x0000, 0x001F}, {0x007F, 0x009F}, {0x061C, 0x061C}, {0x200E, 0x200F},
        {0x2028, 0x202E}, {0x2066, 0x2069}, {0xFEFF, 0xFEFF}, {0xFFFE, 0xFFFF},
    };
    for (size_t i = 0; i < COUNT_OF(ranges) && code_point >= ranges[i].first; i++)
        if (code_point <= ranges[i].last)
            return true;
    return false;
}

bool utf8_is_printable(struct character character)
{
    return character.code_point != UTF8_INVALID && !unicode_is_control(character.code_point);
}

struct escape utf8_escape(struct character character)
{
    struct escape escape;
    if (character.bytes.len == 1)
        (void)snprintf(escape.text, sizeof escape.text, "\\x%02x",
                       (unsigned char)character.bytes.ptr[0]);
    else
        (void)snprintf(escape.text, sizeof escape.text,
                       character.code_point > 0xFFFF ? "\\U%08x" : "\\u%04x",
                       (unsigned)character.code_point);
    return escape;
}

void utf8_add_printable(struct buf *out, struct str text)
{
    while (text.len) {
        struct character character = utf8_take(&text);
        if (utf8_is_printable(character)) {
            buf_add(out, character.bytes);
        } else {
            struct escape escape = utf8_escape(character);
            buf_add_text(out, escape.text);
        }
    }
}
