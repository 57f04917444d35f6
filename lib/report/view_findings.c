#include "report/view_findings.h"

#include "report/builder.h"
#include "report/document.h"

static struct cell get_severity(const struct row *row)
{
    enum severity severity = row->finding->severity;
    return cell_text(str_from(severity_name(severity)), severity_style(severity));
}

static struct cell get_code(const struct row *row)
{
    return cell_text(str_from(finding_kinds[row->finding->code].name), STYLE_PLAIN);
}

static struct cell get_node(const struct row *row)
{
    return cell_text(row->finding->node, STYLE_PLAIN);
}

static struct cell get_pod(const struct row *row)
{
    return cell_text(finding_pod_name(row->arena, row->finding), STYLE_PLAIN);
}

static struct cell get_message(const struct row *row)
{
    return cell_text(row->finding->message, STYLE_PLAIN);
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

static void put_finding(struct builder to, const struct finding *finding)
{
    put_optional(to, "context", finding->context);
    put_text(to, "code", str_from(finding_kinds[finding->code].name));
    put_text(to, "severity", str_from(severity_name(finding->severity)));
    put_optional(to, "node", finding->node);
    put_optional(to, "pod", finding_pod_name(to.arena, finding));
    put_text(to, "message", finding->message);
    put_text(to, "advice", str_from(finding_advice(finding)));
}

static void put_setup(struct builder to, const struct plugin_setup *setup)
{
    put_optional(to, "context", setup->context);
    put_text(to, "name", str_from(setup->plugin->name));
    put_text(to, "owner", setup->owner);
    doc_put(to.object, "nodeNames", doc_new_strings(to.arena, setup->node_names));
    struct doc *settings = put_array(to, "settings");
    FOR_EACH (const struct plugin_setting, setting, setup->settings) {
        struct builder entry = add_object(to.arena, settings);
        put_text(entry, "name", setting->name);
        put_optional(entry, "value", setting->value);
        put_optional(entry, "source", setting->source);
    }
}

struct doc *document_findings(struct arena *arena, const struct ledger *ledger,
                              const struct findings *findings)
{
    struct builder to = {arena, document_begin(arena, "Findings", ledger)};
    struct doc *list = put_array(to, "findings");
    FOR_EACH (const struct finding, finding, findings->list)
        put_finding(add_object(arena, list), finding);
    doc_put(to.object, "notChecked", doc_new_strings(arena, findings->not_checked));
    struct doc *plugins = put_array(to, "plugins");
    FOR_EACH (const struct plugin_setup, setup, findings->setups)
        put_setup(add_object(arena, plugins), setup);
    return to.object;
}
