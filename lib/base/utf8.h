/* UTF-8, one code point at a time. */
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include "base/buf.h"
#include "base/str.h"

#include <stdbool.h>
#include <stdint.h>

#define UTF8_INVALID UINT32_MAX
#define UTF8_REPLACEMENT "\uFFFD"

/* A code point, or UTF8_INVALID, with the bytes that it was read from. */
struct character {
    uint32_t code_point;
    struct str bytes;
};

/* Takes the first character off a text that is not empty. If that is malformed, overlong or a
 * surrogate, it takes one byte, as UTF8_INVALID. */
struct character utf8_take(struct str *text);

/* False for what is invalid, and for what a terminal or an editor would act on: C0, DEL, C1, the
 * line and paragraph separators, the bidirectional controls, the BOM and the non-characters. */
bool utf8_is_printable(struct character character);

struct escape {
    char text[sizeof "\\U0010ffff"];
};

/* The character spelled out in ASCII: \x1b for a single byte, else \u202e or \U0001f600. */
struct escape utf8_escape(struct character character);

/* Appends text, with an escape for each character that is not printable. */
void utf8_add_printable(struct buf *out, struct str text);

#endif
