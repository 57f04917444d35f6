/* A meter for each card, side by side and on as many lines as it takes. Nodes drawn with the same
 * rack have meters of one size, which line up. */
#ifndef TUI_RACK_H
#define TUI_RACK_H

#include "model/ledger.h"
#include "tui/canvas.h"

struct rack {
    size_t per_line, meter_cells;
};

#define RACK_LEAST_CELLS ((size_t)17)

struct rack rack_for(size_t cells, size_t most_cards);
size_t rack_cells(struct rack rack);
size_t rack_lines(struct rack rack, const struct gpu_node *node);
void rack_draw_line(struct strip strip, struct arena *arena, struct rack rack,
                    const struct gpu_node *node, size_t line);

#endif
