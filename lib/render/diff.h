/* The answer of `diff` as text, and in Prometheus' format. */
#ifndef RENDER_DIFF_H
#define RENDER_DIFF_H

#include "base/buf.h"
#include "question/diff.h"
#include "render/look.h"
#include "table/table.h"

/* A line that sums it up, the two tables, and what was not checked. */
void render_diff(struct buf *out, const struct diff *diff, const struct table *changes,
                 const struct table *supplies, const struct look *look);

void prometheus_diff(struct buf *out, const struct diff *diff);

#endif
