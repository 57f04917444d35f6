#include "codec/base64.h"

#include "base/buf.h"

#include <string.h>

#define LETTERS_AND_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

static const char *const alphabets[] = {
    [BASE64_STANDARD] = LETTERS_AND_DIGITS "+/",
    [BASE64_URL] = LETTERS_AND_DIGITS "-_",
};

struct str base64_encode(struct arena *arena, struct str bytes)
{
    struct buf text = {0};
    for (; bytes.len; bytes = str_after(bytes, 3)) {
        size_t len = MIN(bytes.len, 3);
        uint32_t group = 0;
        for (size_t i = 0; i < len; i++)
            group |= (uint32_t)(unsigned char)bytes.ptr[i] << (16 - 8 * i);
        for (size_t i = 0; i <= len; i++)
            buf_add_char(&text, alphabets[BASE64_STANDARD][(group >> (18 - 6 * i)) & 0x3F]);
        buf_add_repeated(&text, '=', 3 - len);
    }
    return buf_finish(&text, arena);
}

bool base64_decode(struct arena *arena, struct str text, enum base64_form form, struct str *out)
{
    char *bytes = arena_alloc(arena, text.len + 1);
    size_t len = 0, digits = 0, padding = 0;
    uint32_t bits = 0;

    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c == '\n' || c == '\r')
            continue;
        if (c == '=') {
            padding++;
            continue;
        }
        const char *digit = c ? strchr(alphabets[form], c) : NULL;
        if (!digit || padding)
            return false;
        bits = (bits & 0xFF) << 6 | (uint32_t)(digit - alphabets[form]);
        if (digits++ % 4)
            bytes[len++] = (char)(bits >> (2 * (3 - (digits - 1) % 4)) & 0xFF);
    }
    size_t wanted_padding = form == BASE64_STANDARD ? (4 - digits % 4) % 4 : 0;
    if (digits % 4 == 1 || padding != wanted_padding)
        return false;
    *out = (struct str){bytes, len};
    return true;
}
