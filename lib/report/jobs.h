/* The answer of `jobs` as a document and as a table. */
#ifndef REPORT_JOBS_H
#define REPORT_JOBS_H

#include "judge/judgement.h"
#include "report/builder.h"
#include "table/table.h"

extern const column_list job_columns;

struct table jobs_table(struct arena *arena, const struct ledger *ledger, judgement_list jobs);
struct doc *document_jobs(struct arena *arena, const struct ledger *ledger, judgement_list jobs);

/* Adds the key "jobs" to the document of `why`. */
void put_explained_jobs(struct builder top, judgement_list jobs);

#endif
