#include "question/why.h"
#include "cli/run.h"
#include "question/named.h"
#include "render/placement_text.h"

struct own {
    struct job_name wanted;
    bool details;
    struct reasons reasons;
};

static const struct flag flags[] = {
    {"details", 'd', 0, FLAG_SWITCH, offsetof(struct own, details),
     .help = "list every pod, and every node"},
};

static bool prepare(struct run *run, struct err *err)
{
    struct options *options = &run->options;
    struct job_name *wanted = &((struct own *)options->own)->wanted;
    if (options->arguments.len == 0)
        return true;
    if (!job_name_parse(options->arguments.items[0], wanted, err))
        return false;
    if (options->selector.len)
        return err_set(err, ERR_USAGE, "give a name or -l, not both");
    run->read_set.judged.of_job = *wanted;

    /* It is where a user who may not list all pods has to look. */
    struct str *namespace = &options->source.connection.namespace;
    if (!wanted->kind.len && is_word_for_a_kind(wanted->namespace))
        run->read_set.judged.of_job =
            (struct job_name){*namespace, wanted->namespace, wanted->name};
    else if (wanted->kind.len || !namespace->len)
        *namespace = str_or(wanted->namespace, *namespace);
    return true;
}

static void ask(struct run *run)
{
    struct own *own = run->options.own;
    own->reasons = ask_why(&run->answer, own->wanted);
}

static struct doc *document(struct run *run)
{
    const struct own *own = run->options.own;
    return document_explanations(run->answer.arena, &run->answer.view, &own->reasons,
                                 own->details || own->wanted.name.len);
}

static struct table table(struct run *run)
{
    const struct own *own = run->options.own;
    return explanations_table(run->answer.arena, &run->answer.view, &own->reasons);
}

static bool text(struct run *run)
{
    if (run->look.hides_headers)
        return false;
    const struct own *own = run->options.own;
    struct table sorted = table(run);
    table_sort(&sorted, run->order);
    struct look look = run->look;
    look.is_wide |= own->details;
    render_explanations(&run->output, &own->reasons, &sorted, &look);
    return true;
}

const struct command_spec command_why = {
    .name = "why",
    .arguments = "[POD | KIND/NAME]",
    .summary = "Say why a job or a pod waits, and what to do.",
    .examples =
        PATTERNS("why", "all that wait for a GPU", "why vision/job/distill",
                 "one job, and what to do", "why vision/train-0 -d", "one pod, node by node"),
    /* It looks at every node, as the scheduler does. */
    .flag_groups = (PRINTS_A_VIEW & ~(FLAGS_NODE_FILTER | FLAGS_CARD_FILTER | FLAGS_MODEL_FILTER)) |
                   FLAGS_GROUPS,
    .own_flags = {flags, COUNT_OF(flags)},
    .most_arguments = 1,
    .candidates = CANDIDATES_WAITING,
    .columns = &explanation_columns,
    .lists_pods = true,
    .own_size = sizeof(struct own),
    .prepare = prepare,
    .needs = why_needs,
    .ask = ask,
    .document = document,
    .table = table,
    .text = text,
};
