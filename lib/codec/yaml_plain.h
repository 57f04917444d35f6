/* What YAML 1.1, as Kubernetes reads it, makes of a scalar that has no quotes. */
#ifndef CODEC_YAML_PLAIN_H
#define CODEC_YAML_PLAIN_H

#include "base/doc.h"

enum doc_type yaml_plain_type(struct str text);
bool yaml_plain_is_true(struct str text);

#endif
