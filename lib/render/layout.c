#include "render/layout.h"

#include "text/terminal.h"

#include <string.h>

/* Cut below this, a name is no use, and a wrapped line is the lesser evil. */
#define LEAST_TEXT_WIDTH ((size_t)6)

/* No share that is held takes more, so only the words for one that is asked for get cut. */
#define LEAST_SHARE_WIDTH ((size_t)14)

bool layout_may_cut(enum cell_kind kind, size_t width)
{
    return kind == CELL_TEXT ? width > LEAST_TEXT_WIDTH
                             : kind == CELL_SHARE && width > LEAST_SHARE_WIDTH;
}

size_t spans_width(span_list spans)
{
    size_t width = 0;
    FOR_EACH (const struct span, span, spans)
        width += term_width(span->text);
    return width;
}

struct cell layout_cell(struct arena *scratch, const struct row *row, const struct column *column)
{
    struct row passing = *row;
    passing.arena = scratch;
    return row_cell(&passing, column);
}

static void add_column(struct arena *arena, const struct table *table, const struct column *column,
                       const struct look *look, table_layout *layout)
{
    struct laid_column laid = {
        .column = column,
        .places = column_places(table, column),
        .width = look->hides_headers ? 0 : strlen(column->name),
    };
    bool is_filled = false;
    struct arena scratch = {0};
    FOR_EACH (const struct row, row, table->rows) {
        struct cell cell = layout_cell(&scratch, row, column);
        is_filled |= cell_is_known(column->kind, &cell);
        size_t width = spans_width(paint_cell(&scratch, column->kind, &cell, look->unit));
        laid.width = MAX(laid.width, width);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    if (is_filled || !(column->places & IF_FILLED))
        VEC_PUSH(arena, layout, laid);
}

static size_t width_of(table_layout layout, unsigned places)
{
    size_t width = 0;
    FOR_EACH (const struct laid_column, laid, layout)
        if (laid->places & places)
            width += (width ? LAYOUT_GAP : 0) + laid->width;
    return width;
}

/* Takes the room if the column is optional and fits. */
static bool stays(const struct laid_column *laid, size_t *room)
{
    if (laid->places & IN_NARROW)
        return true;
    if (laid->width + LAYOUT_GAP > *room)
        return false;
    *room -= laid->width + LAYOUT_GAP;
    return true;
}

static bool cut_widest_text(table_layout layout)
{
    struct laid_column *widest = NULL;
    FOR_EACH (struct laid_column, laid, layout)
        if (layout_may_cut(laid->column->kind, laid->width) &&
            (!widest || laid->width >= widest->width))
            widest = laid;
    if (widest)
        widest->width--;
    return widest;
}

static void fit(table_layout *layout, size_t terminal_width)
{
    FOR_EACH (struct laid_column, laid, *layout)
        if (laid->column->kind == CELL_TEXT)
            laid->width = MIN(laid->width, terminal_width);

    size_t needed = width_of(*layout, IN_NARROW);
    size_t room = terminal_width > needed ? terminal_width - needed : 0;
    VEC_KEEP(struct laid_column, laid, layout, stays(laid, &room));
    while (needed > terminal_width && cut_widest_text(*layout))
        needed--;
}

table_layout layout_table(struct arena *arena, const struct table *table, const struct look *look)
{
    bool adapts = look->width && !look->is_wide;
    unsigned places = look->is_wide ? IN_WIDE : adapts ? IN_NARROW | IN_ROOMY : IN_NARROW | IN_PIPE;
    table_layout layout = {0};
    if (table->names_contexts)
        add_column(arena, table, &context_column, look, &layout);
    FOR_EACH (const struct column, column, table->columns)
        if (column_places(table, column) & places)
            add_column(arena, table, column, look, &layout);
    if (adapts)
        fit(&layout, look->width);
    return layout;
}
