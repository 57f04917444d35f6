/* JSON text to a document tree. The only user of cJSON. Several threads may parse at once. */
#ifndef CODEC_JSON_H
#define CODEC_JSON_H

#include "base/doc.h"
#include "base/err.h"
#include "codec/position.h"

/* Parses exactly one value into the arena; the text may go afterwards. An error gives the line
 * and column, and never quotes the input. Whole numbers are exact up to 2^53, and larger ones do
 * not pass for whole. A \u0000, or half a surrogate pair, reads as U+FFFD. */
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
