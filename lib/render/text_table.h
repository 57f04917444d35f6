/* A table as aligned text. */
#ifndef RENDER_TEXT_TABLE_H
#define RENDER_TEXT_TABLE_H

#include "base/buf.h"
#include "render/look.h"
#include "table/table.h"
#include "view/models.h"

void render_table(struct buf *out, const struct table *table, const struct look *look);

/* "12.5 of 32 GPUs allocated (39%) on 4 nodes; 16 free", without what is unknown. */
struct str supply_text(struct arena *arena, const struct model *total, size_t node_count);

/* That of the ledger's models, to stand under a table; and a legend, if the table has marks that
 * need one. */
void render_footer(struct buf *out, const struct table *table, const struct ledger *ledger,
                   model_list models, const struct look *look);

#endif
