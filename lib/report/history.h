/* The table and the document of a history. */
#ifndef REPORT_HISTORY_H
#define REPORT_HISTORY_H

#include "history/history.h"
#include "table/table.h"

extern const column_list history_columns;

/* The most GPU-hours first. */
struct table history_table(struct arena *arena, const struct ledger *ledger,
                           const struct history *history);

/* Adds the total as a last row. Sort the table first. */
void history_table_add_total(struct arena *arena, struct table *table,
                             const struct history *history);

struct doc *document_history(struct arena *arena, const struct ledger *ledger,
                             const struct history *history, struct str grouping);

#endif
