/* A second pass over a JSON text, for what its parser leaves undone and YAML's reader does: each
 * value gets its line, and the last of two keys wins. */
#ifndef CODEC_JSON_REVIEW_H
#define CODEC_JSON_REVIEW_H

#include "base/doc.h"

/* The tree has to be what was parsed from the text, which starts on that line. */
void json_review(struct doc *tree, struct str text, size_t line);

#endif
