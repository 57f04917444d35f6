/* CEL's tokens. Each function passes over white space and comments, and then takes its token off
 * the front of the text if that is there. */
#ifndef CEL_SCANNER_H
#define CEL_SCANNER_H

#include "cel/value.h"

bool cel_is_at_end(struct str *text);

/* Punctuation, or a whole word. */
bool cel_take(struct str *text, const char *token);

/* Empty if there is none. */
struct str cel_take_name(struct str *text);

/* One that is malformed or of a type that we lack is taken as unknown. */
bool cel_take_literal(struct arena *arena, struct str *text, struct cel_value *literal);

#endif
