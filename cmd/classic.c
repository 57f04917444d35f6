/* The default command: the tables of Alibaba's plugin. */
#include "render/classic.h"
#include "base/version.h"
#include "cli/report.h"

struct own {
    bool details;
};

static const struct flag flags[] = {
    {"details", 'd', 0, FLAG_SWITCH, offsetof(struct own, details),
     .help = "list each node's pods, card by card"},
};

static bool wants_details(const struct run *run)
{
    return ((const struct own *)run->options.own)->details;
}

static bool prepare(struct run *run, struct err *err)
{
    (void)err;
    run->tab = wants_details(run) ? PAGE_PODS : PAGE_NODES;
    return true;
}

/* --sort-by names a column of the nodes, which the pods do not have. */
static struct table table(struct run *run)
{
    bool lists_pods =
        wants_details(run) && run->options.output != OUTPUT_TABLE && !run->order.column;
    return (lists_pods ? pods_table : nodes_table)(run->answer.arena, &run->answer.view);
}

static bool has_classic_row(const struct ledger *ledger)
{
    FOR_EACH (const struct gpu_node, node, ledger->nodes)
        if (classic_has_row(node))
            return true;
    return false;
}

static bool text(struct run *run)
{
    struct ledger *view = &run->answer.view;
    if (run->options.output != OUTPUT_TABLE || (view->nodes.len && !has_classic_row(view)))
        return false;
    if (classic_cell_count(view, wants_details(run)) > CLASSIC_MAX_CELLS) {
        err_record(&run->answer.failure, ERR_LIMIT,
                   "the table of nodes would have more than %zu cells", CLASSIC_MAX_CELLS);
        err_advise(&run->answer.failure, "use '" INVOCATION " nodes', or name some nodes");
        return true;
    }
    if (run->order.column) {
        struct table sorted = table(run);
        table_sort(run->answer.arena, &sorted, run->order);
        view->nodes.len = 0;
        FOR_EACH (const struct row, row, sorted.rows)
            VEC_PUSH(run->answer.arena, &view->nodes, *row->node);
    }
    render_classic(&run->output, view, &run->look, wants_details(run));
    return true;
}

static void notes(struct run *run, enum form form)
{
    struct answer *answer = &run->answer;
    if (form != FORM_TEXT) {
        report_notes(run, form);
        if (run->options.output == OUTPUT_TABLE)
            answer_note(answer, "no node books memory card by card, so this is the nodes view; "
                                "'" INVOCATION " pods' lists the pods");
        return;
    }
    str_list left_out = classic_notes(run->answer.arena, &answer->view, &run->look);
    FOR_EACH (const struct str, note, left_out)
        answer_note(answer, "%.*s", STR_ARG(*note));
    if (answer->view.has_usage)
        answer_note(
            answer,
            "this table has no place for usage; the commands nodes, gpus, pods and idle show it");
}

const struct command_spec command_classic = {
    .name = "",
    TAKES_NODES,
    .summary = "Show who holds which GPU in a cluster, what is free, and why a job waits.",
    .examples = PATTERNS("", "memory allocated on each card", "-w --demo",
                         "the live view, of a sample cluster"),
    .flag_groups = PRINTS_A_VIEW | FLAGS_KUBELET | FLAGS_WATCH | FLAGS_USAGE,
    .columns = &node_columns,
    .own_flags = {flags, COUNT_OF(flags)},
    .own_size = sizeof(struct own),
    .prepare = prepare,
    .document = report_document,
    .metrics = report_metrics,
    .table = table,
    .text = text,
    .notes = notes,
};
