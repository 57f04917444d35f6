#include "tui/sheet.h"

#include <assert.h>

/* More would leave no room for the table. */
#define MOST_WARNINGS 3

static const struct column *column_named(column_list columns, const char *name)
{
    const struct column *column = column_find(columns, str_from(name));
    assert(column);
    return column;
}

struct answer sheet_ask(const struct sheet *sheet, struct arena *arena)
{
    const struct answer *report = sheet->world->report;
    struct answer answer = ask_report(arena, report->clusters, report->options);
    answer.is_called_off = sheet->is_called_off;
    return answer;
}

void sheet_take_answer(struct sheet *sheet, const struct sheet *answer)
{
    VEC_PUSH_ALL(&sheet->arena, &sheet->facts, answer->facts);
    VEC_PUSH_ALL(&sheet->arena, &sheet->notes, answer->notes);
    sheet->table.rows = answer->table.rows;
}

void sheet_set_table(struct sheet *sheet, struct table table, const struct column_choice *choices)
{
    sheet->table = table;
    if (table.names_contexts)
        VEC_PUSH(&sheet->arena, &sheet->shown, (struct shown_column){.column = &context_column});
    for (const struct column_choice *choice = choices; choice->name; choice++) {
        const struct column *column = column_named(table.columns, choice->name);
        if (table.has_usage || !(column->places & IF_MEASURED))
            VEC_PUSH(&sheet->arena, &sheet->shown, (struct shown_column){column, choice->rank});
    }
    assert(sheet->shown.len <= SHEET_MAX_COLUMNS);
}

void sheet_show_labels(struct sheet *sheet)
{
    FOR_EACH (const struct column, label, sheet->world->label_columns)
        if (sheet->shown.len < SHEET_MAX_COLUMNS)
            VEC_PUSH(&sheet->arena, &sheet->shown, (struct shown_column){.column = label});
}

void sheet_add_fact(struct sheet *sheet, const char *label, enum cell_kind kind, struct cell cell)
{
    if (!cell_is_known(kind, &cell))
        return;
    span_list value = paint_cell(&sheet->arena, kind, &cell, sheet->world->unit);
    VEC_PUSH(&sheet->arena, &sheet->facts, (struct fact){str_from(label), kind, value});
}

void sheet_add_facts(struct sheet *sheet, column_list columns, struct row row,
                     const char *const *names)
{
    row.arena = &sheet->arena;
    for (const char *const *name = names; *name; name++) {
        const struct column *column = column_named(columns, *name);
        sheet_add_fact(sheet, *name, column->kind, row_cell(&row, column));
    }
}

void sheet_add_note(struct sheet *sheet, struct str text, enum style style)
{
    VEC_PUSH(&sheet->arena, &sheet->notes, (struct span){text, style});
}

struct str sheet_follow_up(const struct sheet *sheet, struct arena *arena,
                           struct follow_up follow_up)
{
    if (follow_up.words.len == 0)
        return STR("");
    struct source_flags flags = sheet->world->report->options->source_flags;
    return str_format(arena, "%s: %s", follow_up.purpose,
                      follow_up_command(arena, follow_up, flags).ptr);
}

void sheet_add_warnings(struct sheet *sheet, const struct answer *answer)
{
    const struct ledger *view = &answer->view;
    size_t first = sheet->world->ledger->notices.len;
    for (size_t i = first; i < MIN(view->notices.len, first + MOST_WARNINGS); i++)
        sheet_add_note(
            sheet,
            str_copy(&sheet->arena, notice_text(answer->arena, view, &view->notices.items[i])),
            STYLE_CAUTION);
}

struct cell sheet_cell(struct arena *arena, const struct sheet *sheet, const struct column *column,
                       const struct row *row)
{
    struct row current = *row;
    current.arena = arena;
    current.now += sheet->world->seconds_on;
    return row_cell(&current, column);
}

static bool row_has_word(const struct sheet *sheet, const struct row *row, struct str word)
{
    FOR_EACH (const struct shown_column, shown, sheet->shown)
        if (shown->column->kind == CELL_TEXT &&
            str_contains_ignoring_case(row_cell(row, shown->column).text, word))
            return true;
    return false;
}

static bool row_passes(const struct sheet *sheet, const struct row *row, struct str words)
{
    for (struct str word; words.len;) {
        str_cut(words, ' ', &word, &words);
        bool excludes = str_strip_prefix(&word, STR("!"));
        if (word.len && row_has_word(sheet, row, word) == excludes)
            return false;
    }
    return true;
}

row_list sheet_filter(struct arena *arena, const struct sheet *sheet, struct str words)
{
    struct arena scratch = {0};
    row_list kept = {.items = arena_array(arena, sheet->table.rows.len, sizeof *kept.items)};
    FOR_EACH (const struct row, row, sheet->table.rows) {
        struct row passing = *row;
        passing.arena = &scratch;
        if (row_passes(sheet, &passing, words))
            kept.items[kept.len++] = *row;
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return kept;
}
