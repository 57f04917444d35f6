#include "report/placement.h"

static struct cell get_namespace(const struct row *row)
{
    return cell_text(row->pod->meta.namespace, STYLE_PLAIN);
}

static struct cell get_name(const struct row *row)
{
    return cell_text(row->pod->meta.name, STYLE_PLAIN);
}

static struct cell get_verdict(const struct row *row)
{
    return cell_text(str_from(verdict_name(row->explanation->diagnosis->verdict)), STYLE_PLAIN);
}

static struct cell get_cause(const struct row *row)
{
    return cell_text(str_from(row->explanation->diagnosis->cause), STYLE_PLAIN);
}

static struct cell get_summary(const struct row *row)
{
    return cell_text(row->explanation->diagnosis->summary, STYLE_PLAIN);
}

static struct cell get_leavers(const struct row *row)
{
    const struct room *room = row->explanation->diagnosis->room;
    str_list names = {0};
    for (size_t i = 0; room && i < room->leavers.len; i++)
        VEC_PUSH(row->arena, &names, room->leavers.items[i].pod->meta.key);
    return cell_text(str_join(row->arena, names, " "), STYLE_PLAIN);
}

static const struct column columns_of_explanations[] = {
    {"NAMESPACE", CELL_TEXT, IN_ALL, get_namespace, "the pod's namespace"},
    {"NAME", CELL_TEXT, IN_ALL, get_name, "the pod's name"},
    {"VERDICT", CELL_TEXT, IN_ALL, get_verdict, "whether and when it can be placed"},
    {"CAUSE", CELL_TEXT, IN_ALL, get_cause, "what the verdict comes from"},
    {"SUMMARY", CELL_TEXT, IN_ALL | IS_PROSE, get_summary, "the same in a sentence"},
    {"LEAVE", CELL_TEXT, IN_DATA, get_leavers, "pods whose leaving would make room"},
};

const column_list explanation_columns = {columns_of_explanations,
                                         COUNT_OF(columns_of_explanations)};

struct table explanations_table(struct arena *arena, const struct ledger *ledger,
                                explanation_list explanations)
{
    struct table table = {explanation_columns, .names_contexts = ledger->names_contexts};
    for (size_t i = 0; i < explanations.len; i++) {
        const struct explanation *each = explanations.items[i];
        table_add_row(
            arena, &table,
            (struct row){.context = each->context, .pod = each->pod, .explanation = each});
    }
    return table;
}

static struct cell get_node(const struct row *row)
{
    return cell_text(row->fit->name, STYLE_PLAIN);
}

static struct cell get_count(const struct row *row)
{
    return cell_amount(row->fit->count);
}

static struct cell get_limit(const struct row *row)
{
    return cell_text(row->fit->limit, STYLE_PLAIN);
}

static struct cell get_stranded(const struct row *row)
{
    return cell_amount(row->fit->stranded_mib);
}

static struct cell get_reasons(const struct row *row)
{
    return cell_text(str_join(row->arena, row->fit->reasons, "; "), STYLE_PLAIN);
}

static const struct column columns_of_fit[] = {
    {"NODE", CELL_TEXT, IN_ALL, get_node, "the node's name"},
    {"PODS", CELL_COUNT, IN_ALL, get_count, "how many would fit there"},
    {"LIMIT", CELL_TEXT, IN_ALL, get_limit, "what runs out first"},
    {"STRANDED", CELL_MEMORY, IN_ALL | IF_FILLED, get_stranded,
     "memory then left in pieces too small"},
    {"REASONS", CELL_TEXT, IN_CSV, get_reasons, "why none fits"},
};

const column_list fit_columns = {columns_of_fit, COUNT_OF(columns_of_fit)};

struct table fit_table(struct arena *arena, const struct ledger *ledger, const struct fit *fit)
{
    struct table table = {fit_columns, .names_contexts = ledger->names_contexts};
    FOR_EACH (const struct fit_node, node, fit->nodes)
        table_add_row(arena, &table, (struct row){.context = node->context, .fit = node});
    return table;
}
