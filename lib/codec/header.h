/* The syntax of HTTP headers. */
#ifndef CODEC_HEADER_H
#define CODEC_HEADER_H

#include "base/str.h"

/* Whether the text can be a value without starting another header. */
bool header_value_is_safe(struct str text);

#endif
