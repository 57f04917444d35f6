#include "report/views.h"

TEXT_GETTER(get_node, finding->node)
TEXT_GETTER(get_message, finding->message)

static struct cell get_severity(const struct row *row)
{
    enum severity severity = row->finding->severity;
    struct cell cell = cell_text(str_from(severity_name(severity)), severity_style(severity));
    cell.rank = (int)severity;
    return cell;
}

static struct cell get_code(const struct row *row)
{
    return cell_text(str_from(finding_kinds[row->finding->code].name), STYLE_PLAIN);
}

static struct cell get_pod(const struct row *row)
{
    return cell_text(finding_pod_name(row->finding), STYLE_PLAIN);
}

static struct cell get_advice(const struct row *row)
{
    return cell_text(str_from(finding_advice(row->finding)), STYLE_PLAIN);
}

static const struct column columns[] = {
    {"SEVERITY", CELL_TEXT, IN_ALL, get_severity, "error, warning or info"},
    {"CODE", CELL_TEXT, IN_ALL, get_code, "the kind of finding"},
    {"NODE", CELL_TEXT, IN_ALL, get_node, "the node that it is about"},
    {"POD", CELL_TEXT, IN_ALL | IF_FILLED, get_pod, "the pod that it is about"},
    {"MESSAGE", CELL_TEXT, IN_ALL, get_message, "the evidence"},
    {"ADVICE", CELL_TEXT, IN_CSV, get_advice, "what to do"},
};

const column_list finding_columns = {columns, COUNT_OF(columns)};

struct table findings_table(struct arena *arena, const struct ledger *ledger,
                            const struct findings *findings)
{
    struct table table = {finding_columns, .names_contexts = ledger->names_contexts};
    FOR_EACH (const struct finding, finding, findings->list)
        table_add_row(
            arena, &table,
            (struct row){.context = finding->context, .pod = finding->pod, .finding = finding});
    return table;
}
