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

/* Appends text with control characters and invalid bytes spelled out, as \x1b or \u202e. */
void utf8_add_printable(struct buf *out, struct str text);

/* True for what a terminal or an editor would act on rather than show: C0, DEL, C1, the line and
 * paragraph separators, the bidirectional controls, and the BOM and the non-characters after it. */
bool unicode_is_control(uint32_t code_point);

#endif
