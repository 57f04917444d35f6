/* The documents behind -o json. Their keys are a contract: docs/scripts.md. */
#ifndef REPORT_DOCUMENT_H
#define REPORT_DOCUMENT_H

#include "check/finding.h"
#include "question/groups.h"
#include "usage/idle.h"
#include "view/breakdown.h"

#define DOCUMENT_API_VERSION "gpushare.inspect/v1"

/* The keys that every document starts with. */
struct doc *document_begin(struct arena *arena, const char *kind, const struct ledger *ledger);

struct doc *document_report(struct arena *arena, const struct ledger *ledger);
struct doc *document_breakdown(struct arena *arena, const struct ledger *ledger,
                               subtotal_list subtotals);
struct doc *document_idle(struct arena *arena, const struct ledger *ledger,
                          const struct idleness *idleness);
struct doc *document_findings(struct arena *arena, const struct ledger *ledger,
                              const struct findings *findings);
struct doc *document_node_groups(struct arena *arena, const struct ledger *ledger,
                                 survey_list surveys);

#endif
