/* JSON text to a document tree. The only user of cJSON. */
#ifndef CODEC_JSON_H
#define CODEC_JSON_H

#include "base/doc.h"
#include "base/err.h"

/* How many values one object may have, in any encoding. A value takes two bytes to write and a
 * hundred to hold, so DOC_MAX_BYTES alone would allow gigabytes. */
#define OBJECT_MAX_VALUES ((size_t)500000)

/* A place in a text, counted from 1. Columns are bytes. */
struct position {
    size_t line, column;
};

#define POSITION_START ((struct position){1, 1})

/* Where a text ends that starts at start. */
struct position position_after(struct position start, struct str text);

/* Parses exactly one value into the arena; the text may go afterwards. An error gives the line
 * and column, and never quotes the input. Whole numbers are exact up to 2^53, and larger ones do
 * not pass for whole. A \u0000 reads as U+FFFD. */
MUST_CHECK bool json_parse(struct arena *arena, struct str text, const struct doc **out,
                           struct err *err);

/* The same for a piece of a larger text. *values counts those of the object that it is part of. */
MUST_CHECK bool json_parse_at(struct arena *arena, struct str text, struct position start,
                              size_t *values, const struct doc **out, struct err *err);

/* Where the parser gives up on a text that is not JSON. */
struct position json_fault_position(struct str text, struct position start);

/* For a caller that has no use for the reason: NULL if the text is not JSON. */
const struct doc *json_try_parse(struct arena *arena, struct str text);

#endif
