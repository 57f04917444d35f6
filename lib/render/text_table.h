/* A table as aligned text. */
#ifndef RENDER_TEXT_TABLE_H
#define RENDER_TEXT_TABLE_H

#include "base/buf.h"
#include "render/look.h"
#include "report/table.h"

void render_table(struct buf *out, const struct table *table, const struct look *look);

/* The ledger's totals in a sentence, to stand under a table on a terminal; and a legend, if the
 * table has marks that need one. */
void render_footer(struct buf *out, const struct table *table, const struct ledger *ledger,
                   const struct look *look);

#endif
