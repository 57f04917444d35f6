#include "render/diff.h"
#include "cli/run.h"
#include "render/text_table.h"
#include "report/diff.h"

/* Two moments of the demo's script, between which pods come, go and get a node. */
#define DEMO_OLD_SECONDS 11
#define DEMO_NEW_SECONDS 27

struct own {
    struct diff_question question;
    struct diff diff;
};

static const struct flag flags[] = {
    {"same-cluster", 0, 0, FLAG_SWITCH, offsetof(struct own, question.is_same_cluster),
     .help = "compare them even if they seem different clusters"},
};

static bool check_sides(const struct options *options, struct err *err)
{
    const struct source_options *source = &options->source;
    str_list files = options->arguments;
    if (files.len == 0 && !source->demo) {
        err_record(err, ERR_USAGE, "diff takes OLD [NEW]");
        return err_hint(err, source->files.len ? "name OLD before --from"
                                               : "save OLD with snapshot, or try diff --demo");
    }
    const char *rival = source->demo           ? "demo"
                        : source->files.len    ? "from"
                        : source->contexts.len ? "contexts"
                        : source->all_contexts ? "all-contexts"
                                               : NULL;
    if (files.len == 2 && rival)
        return err_set(err, ERR_USAGE, "NEW cannot go with --%s", rival);
    str_list new = files.len == 2 ? (str_list){files.items + 1, 1} : source->files;
    if (files.len && str_is(files.items[0], "-") && str_list_has(new, STR("-")))
        return err_set(err, ERR_USAGE, "only one of OLD and NEW can come from stdin");
    return true;
}

/* OLD is read first, so that no cluster is asked in vain. */
static bool prepare(struct run *run, struct err *err)
{
    struct own *own = run->options.own;
    struct source_options *new = &run->options.source;
    str_list files = run->options.arguments;
    if (!check_sides(&run->options, err))
        return false;
    if (files.len == 2)
        new->files = (str_list){files.items + 1, 1};
    own->question.is_live = !new->demo && !new->files.len;
    if (files.len)
        return run_read_baseline(run, (struct source_options){.files = {files.items, 1}}, err);
    new->demo_seconds = DEMO_NEW_SECONDS;
    return run_read_baseline(
        run, (struct source_options){.demo = true, .demo_seconds = DEMO_OLD_SECONDS}, err);
}

static void ask(struct run *run)
{
    struct own *own = run->options.own;
    own->question.old = run->baseline_clusters;
    own->diff = ask_diff(&run->answer, &own->question);
}

static const struct diff *diff_of(const struct run *run)
{
    return &((const struct own *)run->options.own)->diff;
}

static struct doc *document(struct run *run)
{
    return document_diff(run->answer.arena, &run->answer.view, diff_of(run));
}

static void metrics(struct run *run)
{
    prometheus_diff(&run->output, diff_of(run));
}

static struct table table(struct run *run)
{
    struct table rows = changes_table(run->answer.arena, &run->answer.view, diff_of(run));
    changes_table_add_supplies(run->answer.arena, &rows, diff_of(run));
    return rows;
}

static bool text(struct run *run)
{
    struct arena *arena = run->answer.arena;
    struct table changes = run_arrange(run, changes_table(arena, &run->answer.view, diff_of(run)));
    struct table supplies = supplies_table(arena, &run->answer.view, diff_of(run));
    if (run->look.hides_headers)
        render_table(&run->output, &changes, &run->look);
    else
        render_diff(&run->output, diff_of(run), &changes, &supplies, &run->look);
    return true;
}

static void notes(struct run *run, enum form form)
{
    str_list gaps = diff_of(run)->not_checked;
    if (run->options.arguments.len == 0)
        answer_note(&run->answer, "this is the sample cluster at two moments of what -w plays");
    if (gaps.len && form != FORM_DOCUMENT && (form != FORM_TEXT || run->look.hides_headers))
        answer_note(&run->answer, "not checked: %s", str_join(run->answer.arena, gaps, "; ").ptr);
}

const struct command_spec command_diff = {
    .name = "diff",
    .arguments = "OLD [NEW]",
    .summary = "Say what changed since a snapshot, or between two.",
    .examples =
        PATTERNS("diff saved.json", "since that snapshot", "diff --demo", "on the sample cluster"),
    .own_flags = {flags, COUNT_OF(flags)},
    .own_size = sizeof(struct own),
    .most_arguments = 2,
    .flag_groups = READS_A_CLUSTER | FLAGS_OUTPUT | FLAGS_TABLE | FLAGS_NAMESPACE | FLAGS_FILTER |
                   FLAGS_MODEL_FILTER,
    .candidates = CANDIDATES_FILES,
    .columns = &change_columns,
    .prepare = prepare,
    .ask = ask,
    .document = document,
    .metrics = metrics,
    .table = table,
    .text = text,
    .notes = notes,
};
