/* Kubernetes quantities: "16k", "1536Mi", "500m", "1e3". The server writes even plain counts
 * with a suffix. */
#ifndef MODEL_QUANTITY_H
#define MODEL_QUANTITY_H

#include "base/amount.h"
#include "base/str.h"

/* In whole units, rounded away from zero. Unknown if the text is malformed, or if its size is
 * above INT64_MAX. */
struct amount quantity_parse(struct str text);

/* The same in thousandths, as CPU is counted. */
struct amount quantity_parse_milli(struct str text);

/* Whether it is well formed, and unknown only for its size. */
bool quantity_is_too_large(struct str text);

#endif
