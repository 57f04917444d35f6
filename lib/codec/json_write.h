/* A document tree as JSON text. */
#ifndef CODEC_JSON_WRITE_H
#define CODEC_JSON_WRITE_H

#include "base/buf.h"
#include "base/doc.h"

enum json_layout {
    JSON_ONE_LINE,
    JSON_INDENTED,
};

/* No newline follows the value. */
void json_write(struct buf *out, const struct doc *doc, enum json_layout layout);

/* A quoted string, safe to show on a terminal and valid in YAML too: control characters are
 * escaped, and invalid UTF-8 becomes U+FFFD. */
void json_write_string(struct buf *out, struct str text);

#endif
