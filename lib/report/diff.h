/* The answer of `diff` as tables and as a document. */
#ifndef REPORT_DIFF_H
#define REPORT_DIFF_H

#include "question/diff.h"
#include "table/table.h"

extern const column_list change_columns;

struct table changes_table(struct arena *arena, const struct ledger *ledger,
                           const struct diff *diff);
struct table supplies_table(struct arena *arena, const struct ledger *ledger,
                            const struct diff *diff);

/* For CSV, which has room for only one table: adds a row for each model to the changes. */
void changes_table_add_supplies(struct arena *arena, struct table *table, const struct diff *diff);

struct doc *document_diff(struct arena *arena, const struct ledger *ledger,
                          const struct diff *diff);

#endif
