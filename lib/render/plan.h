/* A plan as text to read, and as metrics. */
#ifndef RENDER_PLAN_H
#define RENDER_PLAN_H

#include "base/buf.h"
#include "render/look.h"
#include "report/plan.h"

/* With its plan_table. A terminal gets only the start of a long plan, unless the look is wide. */
void render_plan(struct buf *out, const struct move_plan *plan, struct table table,
                 const struct look *look);

void prometheus_plan(struct buf *out, const struct move_plan *plan);

#endif
