/* How a cell looks in a table: runs of raw text, each with a style. Meters use block characters
 * where the locale is UTF-8, and ASCII elsewhere. */
#ifndef RENDER_PAINT_H
#define RENDER_PAINT_H

#include "table/table.h"
#include "text/units.h"

struct span {
    struct str text;
    enum style style;
};

typedef VEC(struct span) span_list;

span_list paint_cell(struct arena *arena, enum cell_kind kind, const struct cell *cell,
                     enum memory_unit unit);

/* What the marks of a CELL_CARDS mean. */
span_list paint_legend(struct arena *arena);

/* Numbers, which line up on their right. */
bool paint_aligns_right(enum cell_kind kind);

#endif
