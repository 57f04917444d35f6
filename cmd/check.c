/* The check command. */
#include "check/audit_groups.h"
#include "cli/inspection.h"
#include "render/findings_text.h"
#include "report/view_findings.h"

static void widen_to_cluster(struct arena *arena, struct read_set *read_set)
{
    findings_widen(arena, read_set);
    read_set->wants_all_pods = true;
}

/* A group is no part of any node, so it is left out once nodes are selected. */
static void add_groups(const struct inspection *inspection, struct findings *findings)
{
    const struct filter *filter = &inspection->filter;
    const struct ledger *ledger = &inspection->ledger;
    if (inspection->options->arguments.len || filter->node_labels.len || filter->scheme.len ||
        filter_narrows_cards(filter))
        return;
    FOR_EACH (struct snapshot *const, snapshot, inspection->snapshots) {
        struct group_survey survey = node_groups_survey(
            inspection->arena, source_capi_settings(inspection->source), *snapshot, ledger);
        findings_add_groups(inspection->arena, &survey, ledger->names_contexts, findings);
    }
}

static void answer(struct inspection *inspection)
{
    struct arena *arena = inspection->arena;
    struct ledger *ledger = &inspection->ledger;
    const struct options *options = inspection->options;
    enum output_format format = options->output;
    bool wants_rows =
        format == OUTPUT_CSV || inspection->order.column || inspection->look.hides_headers;
    struct findings findings = findings_of(arena, ledger, inspection->snapshots, &options->schemes);
    findings_narrow(&findings, options->arguments, &inspection->filter, ledger);
    add_groups(inspection, &findings);
    inspection->is_negative = findings_count(&findings, SEVERITY_ERROR) > 0;

    if (inspection_wants_document(inspection))
        inspection_put_document(inspection, document_findings(arena, ledger, &findings));
    else if (format == OUTPUT_PROMETHEUS)
        prometheus_findings(&inspection->output, ledger, &findings);
    else if (wants_rows)
        inspection_put_table(inspection, findings_table(arena, ledger, &findings));
    else
        render_findings(&inspection->output, ledger, &findings, &inspection->look);

    /* The notices have become the answer. Rows and metrics have no place for its gaps. */
    ledger->notices.len = 0;
    if (format == OUTPUT_PROMETHEUS || (wants_rows && !inspection_wants_document(inspection)))
        FOR_EACH (const struct str, text, findings.not_checked)
            inspection_note(inspection, "not checked: %.*s", STR_ARG(*text));
}

static enum exit_status run_check(struct arena *arena, const struct options *options)
{
    struct inquiry inquiry = {
        .node_names = options->arguments,
        .widen = options->arguments.len ? findings_widen : widen_to_cluster,
        .answer = answer,
    };
    return inspect(arena, options, &inquiry);
}

const struct command_spec command_check = {
    .name = "check",
    .arguments = "[NODE...]",
    .summary = "Say what is broken, and what to do about it.",
    .examples = PATTERNS("check", "exit status 3 on an error", "check -o wide",
                         "with the plugins' settings", "check -o prometheus", "counts to alert on"),
    .flag_groups = PRINTS_A_VIEW | FLAGS_GROUPS | FLAGS_WATCH | FLAGS_USAGE,
    .columns = &finding_columns,
    .most_arguments = SIZE_MAX,
    .candidates = CANDIDATES_NODES,
    .run = run_check,
};
