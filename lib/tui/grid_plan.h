/* Which columns of a sheet fit the window, and how wide each is. Unlike render/layout.h it never
 * lets a line wrap, and it looks beyond the window only once for a page: after that, a column
 * widens when a wider cell comes into view, and never narrows. */
#ifndef TUI_GRID_PLAN_H
#define TUI_GRID_PLAN_H

#include "text/abridge.h"
#include "tui/browser.h"
#include "tui/rack.h"

struct planned_column {
    const struct column *column;
    unsigned rank;
    size_t width, wanted;
    size_t least;           /* at which its names differ, if that had to be found out */
    abridgment short_forms; /* of the names near the cursor, if it is cut */
};

struct grid_plan {
    VEC(struct planned_column) columns;
    struct rack rack; /* for a column of CELL_CARDS */
};

/* No row is in view that is more than lines away from the cursor. */
struct grid_plan grid_plan(struct arena *arena, const struct sheet *sheet, struct page_state *state,
                           size_t width, size_t lines);

#endif
