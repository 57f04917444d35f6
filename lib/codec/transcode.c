#include "codec/transcode.h"

#include "base/utf8.h"

#include <string.h>

#define UTF8_BOM "\xEF\xBB\xBF"
#define BOM 0xFEFF

static enum encoding detect(struct str start)
{
    if (start.len < 2)
        return ENCODING_UTF8;
    /* Without a BOM, the zero half of an ASCII character gives UTF-16 away. */
    if (str_starts_with(start, STR("\xFF\xFE")) || (start.ptr[0] && !start.ptr[1]))
        return ENCODING_UTF16_LE;
    if (str_starts_with(start, STR("\xFE\xFF")) || (!start.ptr[0] && start.ptr[1]))
        return ENCODING_UTF16_BE;
    return ENCODING_UTF8;
}

static uint32_t unit_at(struct str text, size_t at, enum encoding encoding)
{
    uint32_t first = (unsigned char)text.ptr[at], second = (unsigned char)text.ptr[at + 1];
    return encoding == ENCODING_UTF16_LE ? second << 8 | first : first << 8 | second;
}

static bool is_surrogate(uint32_t unit, uint32_t first_of_half)
{
    return unit >= first_of_half && unit < first_of_half + 0x400;
}

/* Returns how many bytes it took. */
static size_t convert_utf16(struct buf *out, struct str text, enum encoding encoding)
{
    enum {
        HIGH = 0xD800,
        LOW = 0xDC00
    };
    size_t at = 0;
    for (; text.len - at >= 2; at += 2) {
        uint32_t unit = unit_at(text, at, encoding);
        if (is_surrogate(unit, HIGH) && text.len - at < 4)
            break;
        if (is_surrogate(unit, HIGH) && is_surrogate(unit_at(text, at + 2, encoding), LOW)) {
            at += 2;
            utf8_add(out, 0x10000 + ((unit - HIGH) << 10) + (unit_at(text, at, encoding) - LOW));
        } else if (is_surrogate(unit, HIGH) || is_surrogate(unit, LOW)) {
            utf8_add(out, UNICODE_REPLACEMENT);
        } else if (unit != BOM) {
            utf8_add(out, unit);
        }
    }
    return at;
}

struct str transcode(struct transcoder *transcoder, struct str chunk)
{
    if (transcoder->encoding == ENCODING_UTF8)
        return chunk;

    struct buf *held = &transcoder->held;
    bool is_end = chunk.len == 0;
    buf_add(held, chunk);
    struct str text = buf_view(held);

    if (transcoder->encoding == ENCODING_UNDECIDED) {
        if (text.len < strlen(UTF8_BOM) && !is_end)
            return (struct str){0};
        transcoder->encoding = detect(text);
    }
    if (transcoder->encoding == ENCODING_UTF8) {
        str_strip_prefix(&text, STR(UTF8_BOM));
        return text;
    }

    transcoder->output.len = 0;
    text = str_after(text, convert_utf16(&transcoder->output, text, transcoder->encoding));
    if (is_end && text.len)
        utf8_add(&transcoder->output, UNICODE_REPLACEMENT);
    held->len = is_end ? 0 : text.len;
    if (held->len)
        memmove(held->bytes, text.ptr, text.len);
    return buf_view(&transcoder->output);
}

void transcoder_free(struct transcoder *transcoder)
{
    buf_free(&transcoder->held);
    buf_free(&transcoder->output);
}
