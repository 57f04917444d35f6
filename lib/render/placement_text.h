/* The answers of `why` and `fit` as text to read. */
#ifndef RENDER_PLACEMENT_TEXT_H
#define RENDER_PLACEMENT_TEXT_H

#include "base/buf.h"
#include "render/look.h"
#include "report/placement.h"

/* With its explanations_table, for the order: one job or pod in full, and of several a few
 * paragraphs. If the look is wide, all in full and with every node. */
void render_explanations(struct buf *out, const struct reasons *reasons, const struct table *table,
                         const struct look *look);

/* With its fit_table. */
void render_fit(struct buf *out, const struct fit *fit, struct table table,
                const struct look *look);

#endif
