#include "tui/grid_plan.h"

#include "render/layout.h"

#include <string.h>

/* Names are cut to the first before a column up to that rank is dropped, and to the second before
 * any other is. */
#define SHORT_NAME_CELLS ((size_t)18)
#define FAIR_NAME_CELLS ((size_t)28)
#define LAST_WEIGHTY_RANK 2

/* Of more rows, about so many are measured, spread evenly. */
#define MOST_ROWS_MEASURED 2000

#define LEAST_DRAWN_CELLS ((size_t)6)
#define LEAST_PROSE_CELLS ((size_t)24)
#define LEAST_BAR_CELLS ((size_t)10)
#define MOST_BAR_CELLS ((size_t)48)

/* A rack's part of the window, before lesser columns get theirs. */
#define RACK_PERCENT 45
#define FAIR_CARD_CELLS 9

static bool has_names(const struct column *column)
{
    return column->kind == CELL_TEXT && !(column->places & IS_PROSE);
}

static bool is_drawn(const struct column *column)
{
    return column->kind == CELL_METER || column->kind == CELL_CARDS;
}

/* 0 if no cell has a value, or one that is worth a column. */
static size_t widest_cell(const struct sheet *sheet, const struct column *column, size_t first,
                          size_t end)
{
    struct arena scratch = {0};
    size_t widest = 0;
    end = MIN(end, sheet->table.rows.len);
    for (size_t i = first; i < end; i += (end - first - 1) / MOST_ROWS_MEASURED + 1) {
        struct cell cell = sheet_cell(&scratch, sheet, column, &sheet->table.rows.items[i]);
        size_t width = spans_width(paint_cell(&scratch, column->kind, &cell, sheet->world->unit));
        if (column->places & IF_NOT_ZERO ? cell.value.value != 0
                                         : cell_is_known(column->kind, &cell) || width > 1)
            widest = MAX(widest, width);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return widest;
}

static size_t measure(const struct sheet *sheet, struct page_state *state, size_t index,
                      size_t lines)
{
    const struct column *column = sheet->shown.items[index].column;
    struct viewport *viewport = &state->viewport;
    if (viewport->measured[index] != column) {
        viewport->measured[index] = column;
        viewport->widths[index] = widest_cell(sheet, column, 0, SIZE_MAX);
    }
    size_t first = state->cursor - MIN(state->cursor, lines);
    size_t in_view = widest_cell(sheet, column, first, state->cursor + lines);
    return viewport->widths[index] = MAX(viewport->widths[index], in_view);
}

/* The one bar of a node that is shared by slots wants the room of two cards. */
static size_t most_cards(const struct sheet *sheet)
{
    size_t most = 0;
    FOR_EACH (const struct row, row, sheet->table.rows)
        most = MAX(most, row->node->tracked.per_card ? row->node->gpus.len : 2);
    return most;
}

/* Sets the width that a column needs, and the one that it could use. */
static void size_column(struct planned_column *planned, const struct sheet *sheet, size_t content,
                        size_t window)
{
    const struct column *column = planned->column;
    if (column->kind == CELL_CARDS) {
        size_t cards = most_cards(sheet);
        size_t fair = MIN(window * RACK_PERCENT / 100, cards * FAIR_CARD_CELLS);
        planned->wanted = rack_cells(rack_for(window, cards));
        planned->width = MIN(planned->wanted, MAX(fair, RACK_LEAST_CELLS));
    } else if (column->kind == CELL_METER) {
        planned->wanted = MOST_BAR_CELLS;
        planned->width = MIN(MAX(window / 5, LEAST_BAR_CELLS), MOST_BAR_CELLS);
    } else {
        size_t fair = column->places & IS_PROSE ? LEAST_PROSE_CELLS : SHORT_NAME_CELLS;
        planned->wanted = MIN(MAX(content, strlen(column->name)), window);
        planned->width = MIN(planned->wanted, fair);
    }
}

static size_t plan_width(const struct grid_plan *plan)
{
    size_t width = 0;
    FOR_EACH (const struct planned_column, planned, plan->columns)
        width += (width ? LAYOUT_GAP : 0) + planned->width;
    return width;
}

static size_t width_of_rank(const struct grid_plan *plan, unsigned rank)
{
    size_t width = 0;
    FOR_EACH (const struct planned_column, planned, plan->columns)
        width += planned->rank == rank ? planned->width + LAYOUT_GAP : 0;
    return width;
}

/* What the names of that rank would need on top, to be of a fair width. */
static size_t lack_of_rank(const struct grid_plan *plan, unsigned rank)
{
    size_t lack = 0;
    FOR_EACH (const struct planned_column, planned, plan->columns)
        if (planned->rank == rank && has_names(planned->column))
            lack += MIN(planned->wanted, MAX(planned->width, FAIR_NAME_CELLS)) - planned->width;
    return lack;
}

/* Those of one rank stay or go together, and may take the room that a wider rank could not use. */
static void drop_least_needed(struct grid_plan *plan, size_t window)
{
    size_t width = width_of_rank(plan, 0), lack = lack_of_rank(plan, 0);
    for (unsigned rank = 1; rank < SHEET_MAX_COLUMNS; rank++) {
        size_t wider = width + width_of_rank(plan, rank);
        size_t more_lack = lack + lack_of_rank(plan, rank);
        if (wider + (rank > LAST_WEIGHTY_RANK ? more_lack : 0) > window + LAYOUT_GAP) {
            VEC_KEEP(struct planned_column, planned, &plan->columns, planned->rank != rank);
            continue;
        }
        width = wider;
        lack = more_lack;
    }
}

static bool may_cut(const struct planned_column *planned)
{
    return is_drawn(planned->column) ? planned->width > LEAST_DRAWN_CELLS
                                     : layout_may_cut(planned->column->kind, planned->width);
}

static bool cut_widest(struct grid_plan *plan)
{
    struct planned_column *widest = NULL;
    FOR_EACH (struct planned_column, planned, plan->columns)
        if (may_cut(planned) && planned->width > planned->least &&
            (!widest || planned->width > widest->width))
            widest = planned;
    if (widest)
        widest->width--;
    return widest;
}

static void shrink(struct grid_plan *plan, size_t window)
{
    drop_least_needed(plan, window);
    while (plan_width(plan) > window && cut_widest(plan))
        continue;
    while (plan_width(plan) > window && plan->columns.len > 1)
        plan->columns.len--;
    if (plan_width(plan) > window)
        plan->columns.items[0].width = window;
}

/* A sentence stands whole under the table, so it grows only once the names are fair. */
static size_t claimed_width(const struct planned_column *planned)
{
    return MAX(planned->width, has_names(planned->column) ? 0 : FAIR_NAME_CELLS);
}

static bool widen_narrowest_text(struct grid_plan *plan)
{
    struct planned_column *narrowest = NULL;
    FOR_EACH (struct planned_column, planned, plan->columns)
        if (planned->column->kind == CELL_TEXT && planned->width < planned->wanted &&
            (!narrowest || claimed_width(planned) < claimed_width(narrowest)))
            narrowest = planned;
    if (narrowest)
        narrowest->width++;
    return narrowest;
}

/* Texts grow evenly. What they leave goes to the meters, from the left. */
static void grow(struct grid_plan *plan, size_t window)
{
    while (plan_width(plan) < window && widen_narrowest_text(plan))
        continue;
    FOR_EACH (struct planned_column, planned, plan->columns) {
        size_t room = window - plan_width(plan);
        planned->width = MIN(planned->wanted, planned->width + room);
    }
}

/* All rows would take too long. These hold all that are in view, and change only once a page, so
 * that a name does not change its look with each key. */
static row_list rows_near(row_list rows, size_t cursor, size_t lines)
{
    size_t page = MAX(lines, 1), start = cursor / page * page;
    size_t first = start - MIN(start, page);
    return (row_list){rows.items + first, MIN(start + 2 * page, rows.len) - first};
}

/* Returns false if it had to widen a column, for its names to differ. */
static bool cut_names(struct arena *arena, const struct sheet *sheet, row_list rows,
                      struct grid_plan *plan)
{
    bool is_settled = true;
    FOR_EACH (struct planned_column, planned, plan->columns) {
        const struct column *column = planned->column;
        planned->short_forms = (abridgment){0};
        if (planned->width == planned->wanted || !has_names(column))
            continue;
        str_list names = {0};
        FOR_EACH (const struct row, row, rows)
            VEC_PUSH(arena, &names, sheet_cell(arena, sheet, column, row).text);
        if (abridge(arena, names, planned->width, &planned->short_forms))
            continue;
        planned->least = planned->width = MIN(planned->width * 5 / 4 + 1, planned->wanted);
        is_settled = false;
    }
    return is_settled;
}

struct grid_plan grid_plan(struct arena *arena, const struct sheet *sheet, struct page_state *state,
                           size_t width, size_t lines)
{
    struct grid_plan plan = {0};
    for (size_t i = 0; i < sheet->shown.len; i++) {
        const struct shown_column *shown = &sheet->shown.items[i];
        bool is_sorted = shown->column == state->order.column;
        size_t content = is_drawn(shown->column) ? 0 : measure(sheet, state, i, lines);
        bool needs_content = shown->column->places & (IF_FILLED | IF_NOT_ZERO) ||
                             (has_names(shown->column) && shown->rank > LAST_WEIGHTY_RANK);
        if (content == 0 && needs_content)
            continue;
        struct planned_column planned = {shown->column, .rank = is_sorted ? 0 : shown->rank};
        size_column(&planned, sheet, content, width);
        VEC_PUSH(arena, &plan.columns, planned);
    }
    do {
        shrink(&plan, width);
        grow(&plan, width);
    } while (!cut_names(arena, sheet, rows_near(sheet->table.rows, state->cursor, lines), &plan));

    FOR_EACH (struct planned_column, planned, plan.columns) {
        if (planned->column->kind == CELL_CARDS) {
            plan.rack = rack_for(planned->width, most_cards(sheet));
            planned->width = rack_cells(plan.rack);
        }
    }
    return plan;
}
