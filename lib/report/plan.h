/* A plan as tables and as a document. */
#ifndef REPORT_PLAN_H
#define REPORT_PLAN_H

#include "plan/plan.h"
#include "table/table.h"

extern const column_list plan_columns;

const char *plan_goal_name(enum plan_goal goal);

/* The moves in their order, and then the blocked pods. */
struct table plan_table(struct arena *arena, const struct ledger *ledger,
                        const struct move_plan *plan);

/* What would change, before and after. */
struct table plan_models_table(struct arena *arena, const struct move_plan *plan);
struct table plan_nodes_table(struct arena *arena, const struct move_plan *plan);

struct doc *document_plan(struct arena *arena, const struct ledger *ledger,
                          const struct move_plan *plan);

#endif
