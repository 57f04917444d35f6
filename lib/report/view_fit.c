#include "report/placement.h"

TEXT_GETTER(get_node, fit->name)
TEXT_GETTER(get_limit, fit->limit)
AMOUNT_GETTER(get_count, fit->count)
AMOUNT_GETTER(get_stranded, fit->stranded_mib)

static struct cell get_reasons(const struct row *row)
{
    return cell_text(str_join(row->arena, row->fit->reasons, "; "), STYLE_PLAIN);
}

static const struct column columns[] = {
    {"NODE", CELL_TEXT, IN_ALL, get_node, "the node's name"},
    {"PODS", CELL_COUNT, IN_ALL, get_count, "how many would fit there"},
    {"LIMIT", CELL_TEXT, IN_ALL, get_limit, "what runs out first"},
    {"STRANDED", CELL_MEMORY, IN_ALL | IF_FILLED, get_stranded,
     "memory then left in pieces too small"},
    {"REASONS", CELL_TEXT, IN_CSV, get_reasons, "why none fits"},
};

const column_list fit_columns = {columns, COUNT_OF(columns)};

struct table fit_table(struct arena *arena, const struct ledger *ledger, const struct fit *fit)
{
    struct table table = {fit_columns, .names_contexts = ledger->names_contexts};
    FOR_EACH (const struct fit_node, node, fit->nodes)
        table_add_row(arena, &table, (struct row){.context = node->context, .fit = node});
    return table;
}
