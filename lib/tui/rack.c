#include "tui/rack.h"

#include "table/load.h"
#include "text/units.h"
#include "tui/meter.h"

#define LEAST_METER_CELLS ((size_t)8)
#define MOST_METER_CELLS ((size_t)24)
#define MOST_PER_LINE ((size_t)8)
#define MOST_LINES ((size_t)8)
#define SLOT_LABEL_CELLS (sizeof " 10/16" - 1)

struct rack rack_for(size_t cells, size_t most_cards)
{
    size_t per_line = 1;
    while (per_line < MIN(most_cards, MOST_PER_LINE) &&
           2 * per_line * (LEAST_METER_CELLS + 1) <= cells + 1)
        per_line *= 2;
    return (struct rack){per_line, MIN((cells + 1) / per_line - 1, MOST_METER_CELLS)};
}

size_t rack_cells(struct rack rack)
{
    return rack.per_line * (rack.meter_cells + 1) - 1;
}

size_t rack_lines(struct rack rack, const struct gpu_node *node)
{
    if (!node->tracked.per_card || node->gpus.len == 0)
        return 1;
    return MIN((node->gpus.len + rack.per_line - 1) / rack.per_line, MOST_LINES);
}

/* One bar for the node, since nothing tells which card is the full one. */
static void draw_slots(struct strip strip, struct arena *arena, const struct gpu_node *node)
{
    if (!node->total.slots.known) {
        strip_put(&strip, STR("-"), INK_FAINT);
        return;
    }
    struct amount taken = load_if_sure(node, node->allocated.slots);
    struct str label = str_format(arena, " %s/%s", format_amount(arena, taken).ptr,
                                  format_amount(arena, node->total.slots).ptr);
    struct strip end = strip_take_last(&strip, MAX(label.len, SLOT_LABEL_CELLS));
    struct meter meter = meter_of_node(arena, node);
    meter_draw(strip, &meter);
    end = strip_take_last(&end, label.len);
    strip_put(&end, label, INK_PLAIN);
}

void rack_draw_line(struct strip strip, struct arena *arena, struct rack rack,
                    const struct gpu_node *node, size_t line)
{
    if (!node->tracked.per_card || node->gpus.len == 0) {
        draw_slots(strip, arena, node);
        return;
    }
    size_t first = line * rack.per_line, left = node->gpus.len - first;
    if (line == MOST_LINES - 1 && left > rack.per_line) {
        strip_put(&strip, str_format(arena, "and %zu more", left), INK_FAINT);
        return;
    }
    for (size_t i = 0; i < MIN(left, rack.per_line); i++) {
        struct meter meter = meter_of_gpu(node, &node->gpus.items[first + i]);
        meter_draw(strip_take(&strip, rack.meter_cells), &meter);
        strip_take(&strip, 1);
    }
}
