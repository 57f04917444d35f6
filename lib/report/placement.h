/* The answers of `why` and `fit` as documents and as tables. */
#ifndef REPORT_PLACEMENT_H
#define REPORT_PLACEMENT_H

#include "advice/fit.h"
#include "base/doc.h"
#include "question/why.h"
#include "table/table.h"

extern const column_list explanation_columns, fit_columns;

/* A row for each pod, and for each job that has none waiting. */
struct table explanations_table(struct arena *arena, const struct ledger *ledger,
                                const struct reasons *reasons);

/* The nodes, or if they were not filled, the workloads. */
struct table fit_table(struct arena *arena, const struct ledger *ledger, const struct fit *fit);
struct table fit_workloads_table(struct arena *arena, bool names_contexts, const struct fit *fit);

/* Many pods in a large cluster get only their nearest nodes, unless all are wanted. */
struct doc *document_explanations(struct arena *arena, const struct ledger *ledger,
                                  const struct reasons *reasons, bool wants_all_nodes);
struct doc *document_fit(struct arena *arena, const struct ledger *ledger, const struct fit *fit);

#endif
