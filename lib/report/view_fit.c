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

TEXT_GETTER(get_namespace, workload->namespace)
TEXT_GETTER(get_kind, workload->kind)
TEXT_GETTER(get_name, workload->name)
TEXT_GETTER(get_rollout, workload->rollout)
TEXT_GETTER(get_queue, workload->queue)
TEXT_GETTER(get_reason, workload->reason)
AMOUNT_GETTER(get_requested, workload->requested)
AMOUNT_GETTER(get_placed, workload->placed)

static struct cell get_fits(const struct row *row)
{
    enum outcome outcome = row->workload->outcome;
    if (outcome == OUTCOME_UNKNOWN)
        return (struct cell){0};
    return outcome == OUTCOME_FITS ? cell_text(STR("yes"), STYLE_GOOD)
                                   : cell_text(STR("no"), STYLE_BAD);
}

static const struct column workload_columns[] = {
    {"NAMESPACE", CELL_TEXT, IN_ALL, get_namespace, "where it would be created"},
    {"KIND", CELL_TEXT, IN_ALL, get_kind, "the workload's kind"},
    {"NAME", CELL_TEXT, IN_ALL, get_name, "its name"},
    {"PODS", CELL_COUNT, IN_ALL, get_requested, "how many GPU pods it wants"},
    {"PLACED", CELL_COUNT, IN_ALL, get_placed, "how many of them find a node"},
    {"FITS", CELL_TEXT, IN_ALL, get_fits, "yes or no"},
    {"ROLLOUT", CELL_TEXT, IN_ALL | IF_FILLED | IS_PROSE, get_rollout, "how its old pods leave"},
    {"QUEUE", CELL_TEXT, IN_ROOMY | IN_DATA | IF_FILLED, get_queue, "the queue that it names"},
    {"REASON", CELL_TEXT, IN_CSV, get_reason, "why it does not fit, or may not"},
};

struct table fit_workloads_table(struct arena *arena, bool names_contexts, const struct fit *fit)
{
    struct table table = {{workload_columns, COUNT_OF(workload_columns)},
                          .names_contexts = names_contexts};
    FOR_EACH (const struct fit_workload, workload, fit->workloads)
        table_add_row(arena, &table,
                      (struct row){.context = workload->context, .workload = workload});
    return table;
}

struct table fit_table(struct arena *arena, const struct ledger *ledger, const struct fit *fit)
{
    if (!fit->is_counted)
        return fit_workloads_table(arena, ledger->names_contexts, fit);
    struct table table = {fit_columns, .names_contexts = ledger->names_contexts};
    FOR_EACH (const struct fit_node, node, fit->nodes)
        table_add_row(arena, &table, (struct row){.context = node->context, .fit = node});
    return table;
}
