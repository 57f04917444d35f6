#include "report/views.h"

TEXT_GETTER(get_name, subtotal->name)
AMOUNT_GETTER(get_memory, subtotal->mib)
AMOUNT_GETTER(get_slots, subtotal->slots)

static struct cell get_pod_count(const struct row *row)
{
    return cell_amount(amount_of(row->subtotal->pod_count));
}

static struct cell get_meter(const struct row *row)
{
    return (struct cell){.value = row->subtotal->mib, .total = row->whole, .style = STYLE_GOOD};
}

static struct cell get_percent(const struct row *row)
{
    return cell_amount(amount_percent(row->subtotal->mib, row->whole));
}

static struct cell get_unsized(const struct row *row)
{
    return cell_amount(amount_of(row->subtotal->pods_with_unknown_memory));
}

static const struct column columns[] = {
    {"NAME", CELL_TEXT, IN_ALL, get_name, "what the pods have in common"},
    {"PODS", CELL_COUNT, IN_ALL, get_pod_count, "pods that hold a share"},
    {"ALLOCATED", CELL_MEMORY, IN_ALL, get_memory, "memory that they were given"},
    {"SHARE", CELL_METER, IN_NARROW | IN_WIDE, get_meter, "their part of all rows' memory"},
    {"PERCENT", CELL_PERCENT, IN_ALL, get_percent, "the same as a number"},
    {"SLOTS", CELL_COUNT, IN_ALL | IF_FILLED, get_slots, "slots that they take"},
    {"UNSIZED", CELL_COUNT, IN_ALL, get_unsized,
     "pods whose memory is unknown, and not in the sum"},
};

const column_list breakdown_columns = {columns, COUNT_OF(columns)};

struct table breakdown_table(struct arena *arena, const struct ledger *ledger,
                             subtotal_list subtotals)
{
    struct amount whole = amount_of(0);
    FOR_EACH (const struct subtotal, subtotal, subtotals)
        whole = amount_add(whole, amount_of(subtotal->mib.value));

    struct table table = {breakdown_columns, .names_contexts = ledger->names_contexts};
    FOR_EACH (const struct subtotal, subtotal, subtotals)
        table_add_row(
            arena, &table,
            (struct row){.context = subtotal->context, .subtotal = subtotal, .whole = whole});
    table_sort(arena, &table,
               (struct sort_order){column_find(breakdown_columns, STR("ALLOCATED")), true});
    return table;
}
