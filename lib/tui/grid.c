#include "tui/grid.h"

#include "health/reason.h"
#include "render/layout.h"
#include "report/views.h"
#include "tui/grid_plan.h"

#define MOST_HOLDER_LINES ((size_t)8)
#define HOLDER_INDENT 5
#define HOLDER_SHARE_CELLS (sizeof "22.5Gi 100%" - 1)
#define SWATCH_CELLS ((size_t)2)

struct grid {
    struct arena *arena;
    const struct sheet *sheet;
    struct page_state *state;
    struct grid_plan plan;
    size_t indent;
    abridgment holder_names;
};

static share_list holders_of(const struct row *row)
{
    return row->gpu ? row->gpu->shares : row->node->unplaced;
}

static size_t row_height(const struct grid *grid, size_t index)
{
    const struct row *row = &grid->sheet->table.rows.items[index];
    if (grid->sheet->row_extra == EXTRA_HOLDERS)
        return 1 + MIN(holders_of(row).len, MOST_HOLDER_LINES);
    return grid->plan.rack.per_line ? rack_lines(grid->plan.rack, row->node) : 1;
}

/* The highest top at which that row still shows whole. */
static size_t top_ending_at(const struct grid *grid, size_t last, size_t lines)
{
    size_t top = last;
    for (size_t used = row_height(grid, last); top; top--) {
        used += row_height(grid, top - 1);
        if (used > lines)
            break;
    }
    return top;
}

static void scroll_to_cursor(const struct grid *grid, size_t lines)
{
    struct page_state *state = grid->state;
    size_t least = top_ending_at(grid, state->cursor, lines);
    size_t most = top_ending_at(grid, grid->sheet->table.rows.len - 1, lines);
    state->viewport.top = MAX(MIN(state->viewport.top, MIN(most, state->cursor)), least);
}

static void align(struct strip *place, const struct column *column, size_t width)
{
    if (paint_aligns_right(column->kind))
        *place = strip_take_last(place, width);
}

/* The arrow stands in the gap or the margin after the name. */
static void draw_heading(struct strip line, const struct grid *grid)
{
    struct sort_order order = grid->state->order;
    strip_take(&line, grid->indent);
    line.end = canvas_line(line.canvas, line.y).end;
    FOR_EACH (const struct planned_column, planned, grid->plan.columns) {
        struct str name = str_from(planned->column->name);
        struct strip place = strip_take(&line, planned->width);
        bool is_sorted = planned->column == order.column;
        align(&place, planned->column, name.len);
        strip_put(&place, name, is_sorted ? INK_ACCENT : INK_HEADING);
        place.end = line.end;
        if (is_sorted)
            strip_put(&place, order.is_descending ? glyph_or("↓", "v") : glyph_or("↑", "^"),
                      INK_ACCENT);
        strip_take(&line, LAYOUT_GAP);
    }
}

static void draw_words(struct strip place, const struct grid *grid, const struct column *column,
                       const struct cell *cell)
{
    span_list spans = paint_cell(grid->arena, column->kind, cell, grid->sheet->world->unit);
    align(&place, column, spans_width(spans));
    if (column->places & IS_PROSE)
        strip_put(&place, spans.items[0].text, (enum ink)spans.items[0].style);
    else
        strip_put_value(&place, cell->text.len ? CELL_TEXT : column->kind, spans);
}

/* Returns whether it drew a meter. */
static bool draw_cell(struct strip place, const struct grid *grid,
                      const struct planned_column *planned, const struct row *row, size_t line)
{
    const struct column *column = planned->column;
    if (column->kind == CELL_CARDS) {
        rack_draw_line(place, grid->arena, grid->plan.rack, row->node, line);
        return true;
    }
    if (line)
        return false;
    struct cell cell = sheet_cell(grid->arena, grid->sheet, column, row);
    cell.text = abridged(planned->short_forms, cell.text);
    if (column->kind != CELL_METER || !cell.value.known || !cell.total.known) {
        draw_words(place, grid, column, &cell);
        return false;
    }
    if (row->gpu) {
        struct meter meter = meter_of_gpu(row->node, row->gpu);
        meter_draw(place, &meter);
    } else {
        struct meter meter = {.allocated = cell.value, .total = cell.total};
        meter_draw_plain(place, &meter, INK_SHARE + 1);
    }
    return true;
}

/* The cursor's bar leaves out meters and swatches, whose colours have meaning. */
static void draw_cells(struct strip line, const struct grid *grid, size_t index, size_t line_in_row)
{
    const struct row *row = &grid->sheet->table.rows.items[index];
    bool has_cursor = index == grid->state->cursor && line_in_row == 0;
    struct strip bar = canvas_line(line.canvas, line.y);
    if (grid->indent) {
        struct strip swatch = strip_take(&line, grid->indent);
        meter_put_swatch(&swatch, holders_of(row), row->share);
        strip_take(&bar, swatch.x);
    }
    FOR_EACH (const struct planned_column, planned, grid->plan.columns) {
        struct strip place = strip_take(&line, planned->width);
        strip_take(&line, LAYOUT_GAP);
        if (draw_cell(place, grid, planned, row, line_in_row) && has_cursor) {
            strip_recolor(strip_take(&bar, place.x - MIN(bar.x + 1, place.x)), INK_CURSOR);
            strip_take(&bar, strip_room(&place) + 2);
        }
    }
    if (has_cursor)
        strip_recolor(bar, INK_CURSOR);
}

static struct str unusual_state(struct arena *arena, const struct pod *pod)
{
    struct str status = pod_status(arena, pod);
    return str_is(status, "Running") ? STR("") : status;
}

static void draw_holder(struct strip line, const struct grid *grid, const struct row *card,
                        size_t position)
{
    share_list shares = holders_of(card);
    strip_take(&line, HOLDER_INDENT);
    if (position == MOST_HOLDER_LINES - 1 && shares.len > MOST_HOLDER_LINES) {
        strip_put(&line, str_format(grid->arena, "and %zu more", shares.len - position), INK_FAINT);
        return;
    }
    const struct share *share = &shares.items[position];
    struct strip swatch = strip_take(&line, SWATCH_CELLS);
    if (card->gpu)
        meter_put_swatch(&swatch, shares, share);
    else
        strip_put(&swatch, STR("?"), INK_CAUTION);

    struct row holder = {grid->arena, .node = card->node, card->gpu, share, share->pod};
    struct cell cell = row_cell(&holder, column_find(pod_columns, STR("SHARE")));
    span_list held = paint_cell(grid->arena, CELL_SHARE, &cell, grid->sheet->world->unit);
    struct strip amount = strip_take(&line, MAX(HOLDER_SHARE_CELLS, spans_width(held)));
    strip_put_value(&amount, CELL_SHARE, held);
    strip_take(&line, LAYOUT_GAP);
    strip_put_name(&line, abridged(grid->holder_names, share->pod->meta.key), INK_PLAIN);
    strip_take(&line, LAYOUT_GAP);
    strip_put(&line, unusual_state(grid->arena, share->pod), INK_CAUTION);
}

/* Each leaves room for its pod's state, unless the names would then be alike. */
static abridgment cut_holder_names(const struct grid *grid, size_t width)
{
    str_list names = {0};
    size_t state_cells = 0;
    FOR_EACH (const struct row, row, grid->sheet->table.rows) {
        share_list shares = holders_of(row);
        for (size_t i = 0; i < MIN(shares.len, MOST_HOLDER_LINES); i++) {
            struct str state = unusual_state(grid->arena, shares.items[i].pod);
            VEC_PUSH(grid->arena, &names, shares.items[i].pod->meta.key);
            state_cells = MAX(state_cells, state.len ? LAYOUT_GAP + state.len : 0);
        }
    }
    size_t room =
        width - MIN(width, HOLDER_INDENT + SWATCH_CELLS + HOLDER_SHARE_CELLS + LAYOUT_GAP);
    abridgment short_forms;
    bool are_apart = abridge(grid->arena, names, room - MIN(room, state_cells), &short_forms) ||
                     abridge(grid->arena, names, room, &short_forms);
    return are_apart ? short_forms : (abridgment){0};
}

/* Returns whether there was room for all of it. */
static bool draw_row(struct panel *panel, const struct grid *grid, size_t index)
{
    size_t line = 0, height = row_height(grid, index);
    for (; line < height && panel_room(panel); line++) {
        if (line && grid->sheet->row_extra == EXTRA_HOLDERS)
            draw_holder(panel_line(panel), grid, &grid->sheet->table.rows.items[index], line - 1);
        else
            draw_cells(panel_line(panel), grid, index, line);
    }
    return line == height;
}

void grid_draw(struct panel panel, struct browser *browser)
{
    struct grid grid = {panel.arena, &browser->sheet, .state = browser_page(browser)};
    size_t width = panel_width(&panel), row_count = browser->sheet.table.rows.len;
    if (row_count == 0) {
        const char *text = browser->all_row_count ? "Nothing matches the filter; Esc clears it."
                                                  : browser->sheet.if_empty;
        panel_put_paragraph(&panel, str_from(text), INK_FAINT);
        return;
    }
    grid.indent = browser->sheet.row_extra == EXTRA_SWATCH ? MIN(SWATCH_CELLS, width) : 0;
    grid.plan =
        grid_plan(panel.arena, grid.sheet, grid.state, width - grid.indent, panel_room(&panel));
    if (browser->sheet.row_extra == EXTRA_HOLDERS)
        grid.holder_names = cut_holder_names(&grid, width);
    if (panel_room(&panel) > 1)
        draw_heading(panel_line(&panel), &grid);

    struct viewport *viewport = &grid.state->viewport;
    scroll_to_cursor(&grid, panel_room(&panel));
    size_t index = viewport->top;
    while (index < row_count && draw_row(&panel, &grid, index))
        index++;
    viewport->rows_shown = index - viewport->top;
}
