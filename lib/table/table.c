#include "table/table.h"

#include "base/buf.h"

TEXT_GETTER(get_context, context)

const struct column context_column = {"CONTEXT", CELL_TEXT, IN_ALL, get_context, "the cluster"};

struct row *table_add_row(struct arena *arena, struct table *table, struct row row)
{
    row.arena = arena;
    row.position = table->rows.len;
    return VEC_PUSH(arena, &table->rows, row);
}

struct frozen_cells {
    const struct column *columns;
    int64_t now;
    struct cell cells[];
};

struct cell row_cell(const struct row *row, const struct column *column)
{
    if (!row->frozen || column == &context_column) {
        struct row asked = *row;
        asked.column = column;
        return column->get(&asked);
    }
    struct cell cell = row->frozen->cells[column - row->frozen->columns];
    if (column->kind == CELL_AGE)
        cell.value = amount_add(cell.value, amount_of(row->now - row->frozen->now));
    return cell;
}

struct table table_freeze(struct arena *arena, const struct table *table)
{
    struct table copy = {table->columns, .names_contexts = table->names_contexts};
    FOR_EACH (const struct row, row, table->rows) {
        struct frozen_cells *frozen =
            arena_alloc(arena, sizeof *frozen + table->columns.len * sizeof *frozen->cells);
        frozen->columns = table->columns.items;
        frozen->now = row->now;
        for (size_t i = 0; i < table->columns.len; i++) {
            struct cell *cell = &frozen->cells[i];
            *cell = row_cell(row, &table->columns.items[i]);
            cell->text = cell->text.len ? str_copy(arena, cell->text) : cell->text;
        }
        table_add_row(arena, &copy,
                      (struct row){.context = str_copy(arena, row->context),
                                   .now = row->now,
                                   .frozen = frozen});
    }
    return copy;
}

unsigned column_places(const struct table *table, const struct column *column)
{
    if (column->places & IF_SHARED && !table->has_shares)
        return column->places & ~(unsigned)IN_NARROW;
    if (!table->has_usage)
        return column->places & IF_MEASURED ? 0 : column->places;
    return column->places & YIELDS_TO_USAGE ? (column->places & ~(unsigned)IN_NARROW) | IN_ROOMY
                                            : column->places;
}

column_list columns_join(struct arena *arena, column_list first, column_list second)
{
    if (second.len == 0)
        return first;
    VEC(struct column) all = {0};
    FOR_EACH (const struct column, column, first)
        VEC_PUSH(arena, &all, *column);
    FOR_EACH (const struct column, column, second)
        VEC_PUSH(arena, &all, *column);
    return (column_list){all.items, all.len};
}

const struct column *column_find(column_list columns, struct str name)
{
    FOR_EACH (const struct column, column, columns)
        if (str_equal_ignoring_case(name, str_from(column->name)))
            return column;
    return str_equal_ignoring_case(name, str_from(context_column.name)) ? &context_column : NULL;
}

bool sort_order_parse(column_list columns, struct str text, struct sort_order *order,
                      struct err *err)
{
    *order = (struct sort_order){0};
    if (text.len == 0)
        return true;
    order->is_descending = str_strip_prefix(&text, STR("-"));
    /* Whatever the first column is called, it names the row. */
    order->column = column_find(columns, text);
    if (!order->column && str_equal_ignoring_case(text, STR("name")))
        order->column = columns.items;
    if (order->column)
        return true;

    struct buf names = {0};
    FOR_EACH (const struct column, column, columns)
        buf_format(&names, "%s%s", names.len ? ", " : "", column->name);
    err_record(err, ERR_USAGE, "there is no column \"%.*s\" to sort by", STR_ARG(text));
    err_advise(err, "there are %.*s", STR_ARG(buf_view(&names)));
    buf_free(&names);
    return false;
}

struct keyed_row {
    struct row row;
    bool is_unknown;
    struct str text;
    int64_t number;
    int direction;
};

static int compare_rows(const void *a, const void *b)
{
    const struct keyed_row *first = a, *second = b;
    if (first->is_unknown != second->is_unknown)
        return first->is_unknown ? 1 : -1;
    int order = COMPARE(first->number, second->number);
    if (order == 0)
        order = COMPARE(str_compare(first->text, second->text), 0);
    return order ? order * first->direction : COMPARE(first->row.position, second->row.position);
}

void table_sort(struct arena *arena, struct table *table, struct sort_order order)
{
    if (!order.column)
        return;
    enum cell_kind kind = order.column->kind;
    VEC(struct keyed_row) keyed = {0};
    FOR_EACH (const struct row, row, table->rows) {
        struct cell cell = row_cell(row, order.column);
        if (kind == CELL_METER)
            cell.value = amount_percent(cell.value, cell.total);
        /* Cards of unknown size come last, by their number. */
        VEC_PUSH(arena, &keyed,
                 (struct keyed_row){
                     *row, kind == CELL_TEXT ? !cell.text.len : !cell.value.known, cell.text,
                     kind == CELL_TEXT ? cell.rank : amount_or(cell.value, cell.whole_cards).value,
                     order.is_descending ? -1 : 1});
    }
    VEC_SORT(&keyed, compare_rows);
    for (size_t i = 0; i < keyed.len; i++)
        table->rows.items[i] = keyed.items[i].row;
}
