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

struct row *table_put_row(struct arena *arena, struct table *table, struct row row)
{
    row.arena = arena;
    row.position = table->rows.len;
    return VEC_PUT(&table->rows, row);
}

struct frozen_cells {
    const struct column *columns;
    int64_t now;
    const struct cell *cells[];
};

struct cell row_cell(const struct row *row, const struct column *column)
{
    if (!row->frozen || column == &context_column) {
        struct row asked = *row;
        asked.column = column;
        return column->get(&asked);
    }
    struct cell cell = *row->frozen->cells[column - row->frozen->columns];
    if (column->kind == CELL_AGE)
        cell.value = amount_add(cell.value, amount_of(row->now - row->frozen->now));
    return cell;
}

static bool is_same_amount(struct amount a, struct amount b)
{
    return a.known == b.known && a.value == b.value;
}

static bool is_same_cell(const struct cell *a, const struct cell *b)
{
    return str_equal(a->text, b->text) && str_equal(a->datum, b->datum) &&
           is_same_amount(a->value, b->value) && is_same_amount(a->total, b->total) &&
           is_same_amount(a->used, b->used) && is_same_amount(a->whole_cards, b->whole_cards) &&
           a->is_lower_bound == b->is_lower_bound && a->is_withheld == b->is_withheld &&
           a->rank == b->rank && a->style == b->style;
}

/* Most cells are the same as the one above, and then share it. */
static const struct cell *freeze_cell(struct arena *arena, struct cell cell,
                                      const struct cell *above)
{
    if (above && is_same_cell(&cell, above))
        return above;
    struct cell *copy = ARENA_NEW(arena, struct cell);
    *copy = cell;
    copy->text = cell.text.len ? str_copy(arena, cell.text) : cell.text;
    return copy;
}

struct table table_freeze(struct arena *arena, const struct table *table)
{
    struct table copy = {table->columns, .names_contexts = table->names_contexts};
    const struct frozen_cells *above = NULL;
    FOR_EACH (const struct row, row, table->rows) {
        struct frozen_cells *frozen =
            arena_alloc(arena, sizeof *frozen + table->columns.len * sizeof(struct cell *));
        frozen->columns = table->columns.items;
        frozen->now = row->now;
        for (size_t i = 0; i < table->columns.len; i++)
            frozen->cells[i] = freeze_cell(arena, row_cell(row, &table->columns.items[i]),
                                           above ? above->cells[i] : NULL);
        table_add_row(arena, &copy,
                      (struct row){.context = str_copy(arena, row->context),
                                   .now = row->now,
                                   .frozen = frozen});
        above = frozen;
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
    VEC_PUSH_ALL(arena, &all, first);
    VEC_PUSH_ALL(arena, &all, second);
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

struct sort_key {
    struct row *row;
    struct str text;
    int64_t number;
    bool is_unknown, is_descending;
};

static int compare_keys(const void *a, const void *b)
{
    const struct sort_key *first = a, *second = b;
    if (first->is_unknown != second->is_unknown)
        return first->is_unknown ? 1 : -1;
    int order = COMPARE(first->number, second->number);
    if (order == 0)
        order = COMPARE(str_compare(first->text, second->text), 0);
    if (order == 0)
        return COMPARE(first->row->position, second->row->position);
    return first->is_descending ? -order : order;
}

static struct sort_key key_of(struct arena *scratch, struct row *row, struct sort_order order)
{
    struct row passing = *row;
    passing.arena = scratch;
    struct cell cell = row_cell(&passing, order.column);
    enum cell_kind kind = order.column->kind;
    if (kind == CELL_METER)
        cell.value = amount_percent(cell.value, cell.total);
    /* Cards of unknown size come last, by their number. */
    return (struct sort_key){
        row, cell.text,
        kind == CELL_TEXT ? cell.rank : amount_or(cell.value, cell.whole_cards).value,
        kind == CELL_TEXT ? !cell.text.len : !cell.value.known, order.is_descending};
}

/* Moves each row to the place of its key, one cycle at a time, since a second list would be large.
 */
static void move_rows(row_list rows, struct sort_key *keys)
{
    for (size_t start = 0; start < rows.len; start++) {
        struct row first = rows.items[start];
        for (size_t to = start; keys[to].row;) {
            size_t from = (size_t)(keys[to].row - rows.items);
            rows.items[to] = from == start ? first : rows.items[from];
            keys[to].row = NULL;
            to = from;
        }
    }
}

void table_sort(struct table *table, struct sort_order order)
{
    if (!order.column)
        return;
    struct arena scratch = {0};
    struct sort_key *keys = arena_array(&scratch, table->rows.len, sizeof *keys);
    for (size_t i = 0; i < table->rows.len; i++)
        keys[i] = key_of(&scratch, &table->rows.items[i], order);
    vec_sort(keys, table->rows.len, sizeof *keys, compare_keys);
    move_rows(table->rows, keys);
    arena_free(&scratch);
}
