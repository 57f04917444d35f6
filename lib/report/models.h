/* The answer of `models` as a table and as a document. */
#ifndef REPORT_MODELS_H
#define REPORT_MODELS_H

#include "question/models.h"
#include "table/table.h"

extern const column_list model_columns;

struct table models_table(struct arena *arena, const struct ledger *ledger, model_list models);
struct doc *document_models(struct arena *arena, const struct ledger *ledger,
                            const struct models *models);

#endif
