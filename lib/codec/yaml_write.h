/* A document tree as block YAML that reads back as the same tree, in YAML 1.1 and 1.2 alike. */
#ifndef CODEC_YAML_WRITE_H
#define CODEC_YAML_WRITE_H

#include "base/buf.h"
#include "base/doc.h"

void yaml_write(struct buf *out, const struct doc *doc);

#endif
