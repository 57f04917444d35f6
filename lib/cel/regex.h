/* Regular expressions in RE2's syntax, on short ASCII texts. The C library's would not do: their
 * syntax differs, their meaning follows the locale, and their cost has no bound. */
#ifndef CEL_REGEX_H
#define CEL_REGEX_H

#include "cel/function.h"

/* The pattern is ASCII. NULL if it is malformed, or outside the subset of docs/placement.md. */
const struct cel_regex *cel_regex_compile(struct arena *arena, struct str pattern);

/* Whether it matches some part of an ASCII text. Unknown for a text of more than 127 bytes, which
 * is twice what a device's attribute may have. */
struct cel_value cel_regex_search(struct cel_budget *budget, const struct cel_regex *regex,
                                  struct str text);

#endif
