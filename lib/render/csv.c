#include "render/csv.h"

#include "base/utf8.h"

#include <inttypes.h>

/* 1/1024 has ten decimals, so this many are exact. */
#define GIB_DECIMALS 10

static bool is_memory(enum cell_kind kind)
{
    return kind == CELL_MEMORY || kind == CELL_MEMORY_RATIO;
}

/* A spreadsheet would take "3/10" for a date, so a ratio is two fields. */
static bool is_ratio(enum cell_kind kind)
{
    return kind == CELL_COUNT_RATIO || kind == CELL_MEMORY_RATIO;
}

static void write_name(struct buf *out, const struct column *column, const struct look *look)
{
    const char *unit = is_memory(column->kind)    ? (look->unit == UNIT_GIB ? "_GIB" : "_MIB")
                       : column->kind == CELL_AGE ? "_SECONDS"
                                                  : "";
    buf_format(out, "%s%s", column->name, unit);
    if (is_ratio(column->kind))
        buf_format(out, ",TOTAL%s%s", unit[0] ? "" : "_", unit[0] ? unit : column->name);
}

static void write_text(struct buf *out, struct str raw)
{
    struct buf safe = {0};
    utf8_add_printable(&safe, raw);
    struct str text = buf_view(&safe);

    /* Quotes would not stop a spreadsheet from running a formula; a leading apostrophe does. The
     * semicolon is the separator in some locales, where it would start a field of its own. */
    bool is_quoted = str_has_any_of(text, ",;\"");
    buf_add_repeated(out, '"', is_quoted);
    buf_add_repeated(out, '\'', str_has_any_of(str_slice(str_trim(text), 0, 1), "=+-@"));
    for (size_t i = 0; i < text.len; i++)
        buf_add_repeated(out, text.ptr[i], text.ptr[i] == '"' ? 2 : 1);
    buf_add_repeated(out, '"', is_quoted);
    buf_free(&safe);
}

static void write_number(struct buf *out, struct amount number, bool in_gib)
{
    if (!number.known)
        return;
    if (!in_gib || number.value % MIB_PER_GIB == 0) {
        buf_format(out, "%" PRId64, in_gib ? number.value / MIB_PER_GIB : number.value);
        return;
    }
    buf_format(out, "%.*f", GIB_DECIMALS, (double)number.value / MIB_PER_GIB);
    while (str_ends_with(buf_view(out), STR("0")))
        out->len--;
}

static void write_field(struct buf *out, const struct column *column, const struct row *row,
                        const struct look *look)
{
    if (!row) {
        write_name(out, column, look);
        return;
    }
    struct cell cell = row_cell(row, column);
    bool in_gib = is_memory(column->kind) && look->unit == UNIT_GIB;
    write_text(out, str_or(cell.datum, cell.text));
    if ((column->kind == CELL_THOUSANDTHS || column->kind == CELL_GPUS) && cell.value.known)
        buf_add(out, format_thousandths(row->arena, cell.value));
    else if (column->kind == CELL_DECIMAL && cell.value.known)
        buf_add(out, format_hundredths(row->arena, cell.value.value));
    else
        write_number(out, cell.value, in_gib);
    if (is_ratio(column->kind)) {
        buf_add_char(out, ',');
        write_number(out, cell.total, in_gib);
    }
}

/* With no row, the header. */
static void write_line(struct buf *out, const struct table *table, const struct row *row,
                       const struct look *look)
{
    write_field(out, &context_column, row, look);
    FOR_EACH (const struct column, column, table->columns) {
        if (column_places(table, column) & IN_CSV) {
            buf_add_char(out, ',');
            write_field(out, column, row, look);
        }
    }
    buf_add_char(out, '\n');
}

void render_csv(struct buf *out, const struct table *table, const struct look *look)
{
    if (!look->hides_headers)
        write_line(out, table, NULL, look);
    struct arena scratch = {0};
    FOR_EACH (const struct row, row, table->rows) {
        struct row passing = *row;
        passing.arena = &scratch;
        buf_checkpoint(out);
        write_line(out, table, &passing, look);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
}
