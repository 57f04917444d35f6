/* Aligns lines of cells as Go's tabwriter does with a padding of 2, so that the classic tables keep
 * upstream's bytes. A column is aligned over each run of consecutive lines that have it. */
#ifndef RENDER_TABBED_H
#define RENDER_TABBED_H

#include "base/buf.h"
#include "text/style.h"

struct tabbed_cell {
    struct str text; /* raw */
    enum style style;
    size_t width; /* with its padding, once aligned */
};

struct tabbed_line {
    VEC(struct tabbed_cell) cells; /* each is followed by a tab */
    struct tabbed_cell tail;       /* what follows the last tab, and is not padded */
};

/* Set arena, and zero the rest. */
struct tabbed {
    struct arena *arena;
    VEC(struct tabbed_line) lines;
    struct tabbed_line open;
};

void tabbed_cell(struct tabbed *tabbed, struct str text, enum style style);

/* Ends the line, and returns its length in bytes as tabwriter would be given it. */
size_t tabbed_end_line(struct tabbed *tabbed, struct str tail, enum style style);

/* Returns the width of the widest line that has cells. */
size_t tabbed_align(struct tabbed *tabbed);

void tabbed_write(struct buf *out, const struct tabbed *tabbed, bool has_color);

#endif
