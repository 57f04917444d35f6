/* UTF-8, one code point at a time. */
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include "base/buf.h"
#include "base/str.h"

#include <stdbool.h>
#include <stdint.h>

#define UTF8_INVALID UINT32_MAX
#define UNICODE_REPLACEMENT 0xFFFD

/* Takes the first code point off a text that is not empty. If that is malformed, overlong or a
 * surrogate, it takes one byte and returns UTF8_INVALID. */
uint32_t utf8_next(struct str *text);

void utf8_add(struct buf *out, uint32_t code_point);

/* A code point, or UTF8_INVALID, with the bytes that it was read from. */
struct character {
    uint32_t code_point;
    struct str bytes;
};

/* As utf8_next. */
struct character utf8_take(struct str *text);

/* Whether it is valid, and no control character. */
bool utf8_is_printable(struct character character);

struct escape {
    char text[sizeof "\\U0010ffff"];
};

/* The character spelled out in ASCII: \x1b for a single byte, else \u202e or \U0001f600. */
struct escape utf8_escape(struct character character);

/* Appends text, with an escape for each character that is not printable. */
void utf8_add_printable(struct buf *out, struct str text);

/* True for what a terminal or an editor would act on rather than show: C0, DEL, C1, the line and
 * paragraph separators, the bidirectional controls, and the BOM and the non-characters after it. */
bool unicode_is_control(uint32_t code_point);

#endif
