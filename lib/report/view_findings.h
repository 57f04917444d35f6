/* Findings as a table, and as the document behind -o json. */
#ifndef REPORT_VIEW_FINDINGS_H
#define REPORT_VIEW_FINDINGS_H

#include "base/doc.h"
#include "check/check.h"
#include "report/table.h"

extern const column_list finding_columns;

struct table findings_table(struct arena *arena, const struct ledger *ledger,
                            const struct findings *findings);

struct doc *document_findings(struct arena *arena, const struct ledger *ledger,
                              const struct findings *findings);

#endif
