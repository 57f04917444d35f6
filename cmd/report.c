/* The commands that show the ledger. */
#include "base/version.h"
#include "cli/inspection.h"
#include "render/classic.h"
#include "render/classic_notes.h"
#include "render/prometheus.h"
#include "report/document.h"
#include "report/views.h"

typedef struct table table_maker(struct arena *arena, const struct ledger *ledger);

/* A document and the metrics are the same whichever view asked for them. */
static void answer_with(struct inspection *inspection, table_maker *make_table)
{
    const struct ledger *ledger = &inspection->ledger;
    if (inspection_wants_document(inspection))
        inspection_put_document(inspection, document_report(inspection->arena, ledger));
    else if (inspection->options->output == OUTPUT_PROMETHEUS)
        prometheus_report(&inspection->output, ledger);
    else
        inspection_put_table(inspection, make_table(inspection->arena, ledger));
    if (ledger->peak_seconds)
        inspection_note(inspection, "usage is the peak over %s",
                        format_duration(inspection->arena, ledger->peak_seconds).ptr);
}

static void answer_nodes(struct inspection *inspection)
{
    answer_with(inspection, nodes_table);
}

static void answer_gpus(struct inspection *inspection)
{
    answer_with(inspection, gpus_table);
}

static void answer_pods(struct inspection *inspection)
{
    answer_with(inspection, pods_table);
}

static bool has_classic_row(const struct ledger *ledger)
{
    FOR_EACH (const struct gpu_node, node, ledger->nodes)
        if (classic_has_row(node))
            return true;
    return false;
}

static void sort_nodes(struct inspection *inspection)
{
    struct ledger *ledger = &inspection->ledger;
    struct table table = nodes_table(inspection->arena, ledger);
    table_sort(inspection->arena, &table, inspection->order);
    ledger->nodes.len = 0;
    FOR_EACH (const struct row, row, table.rows)
        VEC_PUSH(&ledger->arena, &ledger->nodes, *row->node);
}

static void answer_classic(struct inspection *inspection)
{
    const struct options *options = inspection->options;
    const struct ledger *ledger = &inspection->ledger;
    if (options->output != OUTPUT_TABLE) {
        /* --sort-by has named a column of the nodes, which the pods do not have. */
        answer_with(inspection,
                    options->details && !inspection->order.column ? pods_table : nodes_table);
        return;
    }
    if (ledger->nodes.len && !has_classic_row(ledger)) {
        answer_nodes(inspection);
        inspection_note(inspection, "no node books memory card by card, so this is the nodes view; "
                                    "'" INVOCATION " pods' lists the pods");
        return;
    }

    if (inspection->order.column)
        sort_nodes(inspection);
    if (options->details)
        classic_details(&inspection->output, ledger, &inspection->look);
    else
        classic_summary(&inspection->output, ledger, &inspection->look);
    str_list notes = classic_notes(inspection->arena, ledger, &inspection->look);
    FOR_EACH (const struct str, note, notes)
        inspection_note(inspection, "%.*s", STR_ARG(*note));
    if (ledger->has_usage)
        inspection_note(
            inspection,
            "this table has no place for usage; the commands nodes, gpus, pods and idle show it");
}

static void answer_by(struct inspection *inspection)
{
    struct arena *arena = inspection->arena;
    const struct ledger *ledger = &inspection->ledger;
    subtotal_list groups = breakdown(arena, ledger, *(const struct grouping *)inspection->question);
    if (inspection_wants_document(inspection))
        inspection_put_document(inspection, document_breakdown(arena, ledger, groups));
    else if (inspection->options->output == OUTPUT_PROMETHEUS)
        prometheus_breakdown(&inspection->output, ledger, groups,
                             inspection->options->arguments.items[0]);
    else
        inspection_put_table(inspection, breakdown_table(arena, ledger, groups));
}

static enum exit_status run_classic(struct arena *arena, const struct options *options)
{
    return inspect(arena, options, &(struct inquiry){options->arguments, .answer = answer_classic});
}

static enum exit_status run_nodes(struct arena *arena, const struct options *options)
{
    return inspect(arena, options, &(struct inquiry){options->arguments, .answer = answer_nodes});
}

static enum exit_status run_gpus(struct arena *arena, const struct options *options)
{
    return inspect(arena, options, &(struct inquiry){options->arguments, .answer = answer_gpus});
}

static enum exit_status run_pods(struct arena *arena, const struct options *options)
{
    return inspect(arena, options, &(struct inquiry){options->arguments, .answer = answer_pods});
}

static enum exit_status run_by(struct arena *arena, const struct options *options)
{
    struct grouping grouping;
    struct err err;
    if (!grouping_parse(options->arguments.items[0], &grouping, &err))
        return fail_with(&err);
    return inspect(arena, options, &(struct inquiry){.question = &grouping, .answer = answer_by});
}

const struct command_spec command_classic = {
    .name = "",
    .arguments = "[NODE...]",
    .summary = "Show who holds which GPU in a cluster, what is free, and why a pod waits.",
    .examples =
        PATTERNS("", "memory allocated on each card", "-d t4-1", "the pods on one node's cards",
                 "-w", "the live view", "--demo", "try it without a cluster"),
    .flag_groups = PRINTS_A_VIEW | FLAGS_KUBELET | FLAGS_WATCH | FLAGS_CLASSIC | FLAGS_USAGE,
    .most_arguments = SIZE_MAX,
    .candidates = CANDIDATES_NODES,
    .columns = &node_columns,
    .run = run_classic,
};

const struct command_spec command_nodes = {
    .name = "nodes",
    .arguments = "[NODE...]",
    .summary = "List the GPU nodes, with a meter for each card.",
    .examples = PATTERNS("nodes", "what is free", "nodes --sort-by -largest",
                         "where there is most room", "nodes -l pool=shared", "one pool"),
    .flag_groups = PRINTS_A_VIEW | FLAGS_KUBELET | FLAGS_WATCH | FLAGS_USAGE,
    .most_arguments = SIZE_MAX,
    .candidates = CANDIDATES_NODES,
    .columns = &node_columns,
    .run = run_nodes,
};

const struct command_spec command_gpus = {
    .name = "gpus",
    .arguments = "[NODE...]",
    .summary = "List the cards.",
    .examples = PATTERNS("gpus --sort-by -free", "the emptiest first", "gpus a100-1 -o wide",
                         "with model and UUID"),
    .flag_groups = PRINTS_A_VIEW | FLAGS_KUBELET | FLAGS_WATCH | FLAGS_USAGE,
    .most_arguments = SIZE_MAX,
    .candidates = CANDIDATES_NODES,
    .columns = &gpu_columns,
    .run = run_gpus,
};

const struct command_spec command_pods = {
    .name = "pods",
    .arguments = "[NODE...]",
    .summary = "List the pods that hold or wait for a GPU.",
    .examples = PATTERNS("pods -n vision", "one team's pods", "pods a100-1:1",
                         "who shares card 1 of a node", "pods -o json", "for a script"),
    .flag_groups = PRINTS_A_VIEW | FLAGS_KUBELET | FLAGS_WATCH | FLAGS_USAGE,
    .most_arguments = SIZE_MAX,
    .candidates = CANDIDATES_NODES,
    .columns = &pod_columns,
    .lists_pods = true,
    .run = run_pods,
};

const struct command_spec command_by = {
    .name = "by",
    .arguments = "WHAT",
    .summary = "Sum by namespace, workload, model, scheme, label:KEY.",
    .examples = PATTERNS("by namespace", "what each team holds", "by label:project -o csv",
                         "for a spreadsheet"),
    .flag_groups = PRINTS_A_VIEW | FLAGS_WATCH,
    .least_arguments = 1,
    .most_arguments = 1,
    .candidates = CANDIDATES_GROUPINGS,
    .columns = &breakdown_columns,
    .lists_pods = true,
    .run = run_by,
};
