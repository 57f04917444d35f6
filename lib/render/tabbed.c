#include "render/tabbed.h"

#include "text/terminal.h"

#define PADDING 2

void tabbed_cell(struct tabbed *tabbed, struct str text, enum style style)
{
    VEC_PUSH(tabbed->arena, &tabbed->open.cells,
             (struct tabbed_cell){text, style, term_width(text) + PADDING});
}

size_t tabbed_end_line(struct tabbed *tabbed, struct str tail, enum style style)
{
    size_t bytes = tail.len + 1;
    FOR_EACH (const struct tabbed_cell, cell, tabbed->open.cells)
        bytes += cell->text.len + 1;
    tabbed->open.tail = (struct tabbed_cell){tail, style, term_width(tail)};
    VEC_PUSH(tabbed->arena, &tabbed->lines, tabbed->open);
    tabbed->open = (struct tabbed_line){0};
    return bytes;
}

static void widen_to(struct tabbed_line *line, const struct tabbed_line *neighbour)
{
    for (size_t i = 0; i < MIN(line->cells.len, neighbour->cells.len); i++)
        line->cells.items[i].width =
            MAX(line->cells.items[i].width, neighbour->cells.items[i].width);
}

size_t tabbed_align(struct tabbed *tabbed)
{
    /* One pass down and one up carry each run's widest cell to all of its lines. */
    struct tabbed_line *lines = tabbed->lines.items;
    for (size_t i = 1; i < tabbed->lines.len; i++)
        widen_to(&lines[i], &lines[i - 1]);
    for (size_t i = tabbed->lines.len; i-- > 1;)
        widen_to(&lines[i - 1], &lines[i]);

    size_t widest = 0;
    FOR_EACH (const struct tabbed_line, line, tabbed->lines) {
        size_t width = line->cells.len ? line->tail.width : 0;
        FOR_EACH (const struct tabbed_cell, cell, line->cells)
            width += cell->width;
        widest = MAX(widest, width);
    }
    return widest;
}

static void write_cell(struct buf *out, const struct tabbed_cell *cell, bool has_color)
{
    enum style style = has_color && cell->text.len ? cell->style : STYLE_PLAIN;
    style_begin(out, style);
    size_t width = term_add(out, cell->text);
    style_end(out, style);
    buf_add_repeated(out, ' ', cell->width - width);
}

void tabbed_write(struct buf *out, const struct tabbed *tabbed, bool has_color)
{
    FOR_EACH (const struct tabbed_line, line, tabbed->lines) {
        buf_checkpoint(out);
        FOR_EACH (const struct tabbed_cell, cell, line->cells)
            write_cell(out, cell, has_color);
        write_cell(out, &line->tail, has_color);
        buf_add_char(out, '\n');
    }
}
