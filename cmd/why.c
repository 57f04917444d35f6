#include "question/why.h"
#include "cli/run.h"
#include "render/placement_text.h"

struct own {
    struct pod_name wanted;
    bool details;
    explanation_list explanations;
};

static const struct flag flags[] = {
    {"details", 'd', 0, FLAG_SWITCH, offsetof(struct own, details),
     .help = "list every pod, and every node"},
};

static bool prepare(struct run *run, struct err *err)
{
    struct options *options = &run->options;
    struct pod_name *wanted = &((struct own *)options->own)->wanted;
    if (options->arguments.len == 0)
        return true;
    struct str typed = options->arguments.items[0];
    if (!str_cut(typed, '/', &wanted->namespace, &wanted->name))
        *wanted = (struct pod_name){.name = typed};
    if (wanted->name.len == 0 || str_has_any_of(wanted->name, "/"))
        return err_set(err, ERR_USAGE, "\"%.*s\" is not POD or NAMESPACE/POD", STR_ARG(typed));
    if (options->selector.len)
        return err_set(err, ERR_USAGE, "give a pod's name or -l, not both");

    /* It is where a user who may not list all pods has to look. */
    struct str *namespace = &options->source.connection.namespace;
    *namespace = str_or(wanted->namespace, *namespace);
    return true;
}

static void ask(struct run *run)
{
    struct own *own = run->options.own;
    own->explanations = ask_why(&run->answer, own->wanted);
}

static struct doc *document(struct run *run)
{
    const struct own *own = run->options.own;
    return document_explanations(run->answer.arena, &run->answer.view, own->explanations,
                                 own->details || own->wanted.name.len);
}

static struct table table(struct run *run)
{
    const struct own *own = run->options.own;
    return explanations_table(run->answer.arena, &run->answer.view, own->explanations);
}

static bool text(struct run *run)
{
    if (run->look.hides_headers)
        return false;
    struct table sorted = table(run);
    table_sort(run->answer.arena, &sorted, run->order);
    struct look look = run->look;
    look.is_wide |= ((const struct own *)run->options.own)->details;
    render_explanations(&run->output, &sorted, &look);
    return true;
}

const struct command_spec command_why = {
    .name = "why",
    .arguments = "[[NAMESPACE/]POD]",
    .summary = "Say why a pod waits, and what would make room.",
    .examples =
        PATTERNS("why", "every pod that waits for a GPU", "why vision/train-0",
                 "one pod, and what to do", "why vision/train-0 -d", "the same, node by node"),
    /* It looks at every node, as the scheduler does. */
    .flag_groups = (PRINTS_A_VIEW & ~(FLAGS_NODE_FILTER | FLAGS_CARD_FILTER)) | FLAGS_GROUPS,
    .own_flags = {flags, COUNT_OF(flags)},
    .most_arguments = 1,
    .candidates = CANDIDATES_WAITING_PODS,
    .columns = &explanation_columns,
    .lists_pods = true,
    .own_size = sizeof(struct own),
    .prepare = prepare,
    .needs = placement_needs,
    .ask = ask,
    .document = document,
    .table = table,
    .text = text,
};
