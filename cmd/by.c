#include "question/by.h"
#include "cli/run.h"
#include "render/prometheus.h"
#include "report/document.h"
#include "report/views.h"

struct own {
    struct grouping grouping;
    struct breakdown breakdown;
};

static bool prepare(struct run *run, struct err *err)
{
    struct own *own = run->options.own;
    str_list words = run->options.arguments;
    if (!grouping_parse(run->arena, "by", words.len ? words.items[0] : STR(""), &own->grouping,
                        err))
        return false;
    by_needs(run->arena, &run->read_set, own->grouping.dimension);
    if (!run->is_live || own->grouping.dimension == BY_NAMESPACE)
        return true;
    err_record(err, ERR_USAGE, "the live view sums by namespace only");
    return err_hint(err, "add -o table for a new report after each change");
}

static void ask(struct run *run)
{
    struct own *own = run->options.own;
    own->breakdown = ask_by(&run->answer, own->grouping);
}

static struct doc *document(struct run *run)
{
    const struct own *own = run->options.own;
    return document_breakdown(run->answer.arena, &run->answer.view, own->breakdown.subtotals);
}

static void metrics(struct run *run)
{
    const struct own *own = run->options.own;
    prometheus_breakdown(&run->output, &run->answer.view, own->breakdown,
                         run->options.arguments.items[0]);
}

static struct table table(struct run *run)
{
    const struct own *own = run->options.own;
    return breakdown_table(run->answer.arena, &run->answer.view, own->breakdown);
}

static void notes(struct run *run, enum form form)
{
    const struct own *own = run->options.own;
    if (form == FORM_TABLE && run->look.width && own->grouping.dimension == BY_MODEL)
        answer_note(&run->answer, "for how full each model is, see the command 'models'");
}

const struct command_spec command_by = {
    .name = "by",
    .arguments = "WHAT",
    .summary = "Sum by namespace, workload, queue, model, and more.",
    .examples = PATTERNS("by namespace", "what each team holds", "by label:project -o csv",
                         "for a spreadsheet"),
    .flag_groups = PRINTS_A_VIEW | FLAGS_WATCH,
    .most_arguments = 1,
    .candidates = CANDIDATES_GROUPINGS,
    .columns = &breakdown_columns,
    .lists_pods = true,
    .own_size = sizeof(struct own),
    .tab = PAGE_NAMESPACES,
    .prepare = prepare,
    .ask = ask,
    .document = document,
    .metrics = metrics,
    .table = table,
    .notes = notes,
};
