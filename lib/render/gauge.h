/* Writes gauges in Prometheus' text format. Their names come without the common prefix. */
#ifndef RENDER_GAUGE_H
#define RENDER_GAUGE_H

#include "base/amount.h"
#include "base/buf.h"

enum scale {
    AS_IS,
    MIB_TO_BYTES,
    PERCENT_TO_RATIO,
    THOUSANDTHS_TO_UNITS,
};

void gauge_heading(struct buf *out, const char *name, const char *help);

/* Adds to a sample's labels, unless the value is empty. */
void gauge_label(struct buf *labels, const char *name, struct str value);

/* Writes nothing for an unknown value. */
void gauge_sample(struct buf *out, const char *name, struct str labels, struct amount value,
                  enum scale scale);

/* A sample whose labels are yet to be put together. Their names end in NULL, and may be NULL. */
void gauge_count(struct buf *out, const char *name, const char *const *label_names,
                 const struct str *label_values, size_t count);

/* A gauge with one sample and no labels, and its heading. */
void gauge_single(struct buf *out, const char *name, const char *help, size_t value);

#endif
