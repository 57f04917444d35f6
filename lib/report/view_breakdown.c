#include "report/views.h"

TEXT_GETTER(get_name, subtotal->name)
AMOUNT_GETTER(get_slots, subtotal->slots)

static struct cell get_pod_count(const struct row *row)
{
    return cell_amount(amount_of(row->subtotal->pod_count));
}

static struct cell get_memory(const struct row *row)
{
    const struct subtotal *subtotal = row->subtotal;
    if (!subtotal->has_shares)
        return (struct cell){.value = subtotal->mib,
                             .whole_cards =
                                 amount_div(sum_amount(subtotal->gpus), amount_of(WHOLE_CARD))};
    return (struct cell){.value = subtotal->mib,
                         .is_lower_bound = subtotal->pods_with_unknown_memory};
}

static struct cell get_gpus(const struct row *row)
{
    return cell_sum(row->subtotal->gpus);
}

static struct cell get_meter(const struct row *row)
{
    return (struct cell){.value = get_gpus(row).value,
                         .total = cell_sum(row->total->gpus).value,
                         .style = STYLE_GOOD};
}

static struct cell get_part_of_gpus(const struct row *row)
{
    struct cell meter = get_meter(row);
    return cell_amount(amount_percent(meter.value, meter.total));
}

static struct cell get_part_of_memory(const struct row *row)
{
    return cell_amount(amount_percent(row->subtotal->mib, row->total->mib));
}

static struct cell get_unsized(const struct row *row)
{
    return cell_amount(amount_of(row->subtotal->pods_with_unknown_memory));
}

static const struct column columns[] = {
    {"NAME", CELL_TEXT, IN_ALL, get_name, "what the pods have in common"},
    {"PODS", CELL_COUNT, IN_ALL, get_pod_count, "pods that hold a share"},
    {"ALLOCATED", CELL_MEMORY, IN_ALL | IF_SHARED | YIELDS_TO_NAMES, get_memory,
     "memory that they were given"},
    {"PERCENT", CELL_PERCENT, IN_CSV, get_part_of_memory, "their part of all rows' memory"},
    {"SLOTS", CELL_COUNT, IN_DATA | IF_FILLED, get_slots, "slots that they take"},
    {"UNSIZED", CELL_COUNT, IN_DATA, get_unsized,
     "pods whose memory is unknown, and not in the sum"},
    {"GPUS", CELL_GPUS, IN_ALL, get_gpus, "cards that they were given, a share as a part"},
    {"SHARE", CELL_METER, IN_NARROW | IN_WIDE | YIELDS_TO_NAMES, get_meter,
     "their part of all pods' cards"},
    {"OF-ALL-ALLOCATED", CELL_PERCENT, IN_NARROW | IN_WIDE, get_part_of_gpus,
     "the same as a number"},
};

const column_list breakdown_columns = {columns, COUNT_OF(columns)};

static int compare_rows(const void *a, const void *b)
{
    const struct row *first = a, *second = b;
    struct amount one = get_gpus(first).value, other = get_gpus(second).value;
    int order = COMPARE(other.known, one.known);
    order = order ? order : COMPARE(other.value, one.value);
    return order ? order : COMPARE(first->position, second->position);
}

struct table breakdown_table(struct arena *arena, const struct ledger *ledger,
                             struct breakdown breakdown)
{
    struct table table = {breakdown_columns, .names_contexts = ledger->names_contexts};
    struct subtotal *total = ARENA_NEW(arena, struct subtotal);
    total->gpus = breakdown.all_gpus;
    VEC_RESERVE(arena, &table.rows, breakdown.subtotals.len);
    FOR_EACH (const struct subtotal, subtotal, breakdown.subtotals) {
        total->mib = amount_add(amount_of(total->mib.value), amount_of(subtotal->mib.value));
        table.has_shares |= subtotal->has_shares;
        table_put_row(
            arena, &table,
            (struct row){.context = subtotal->context, .subtotal = subtotal, .total = total});
    }
    VEC_SORT(&table.rows, compare_rows);
    return table;
}
