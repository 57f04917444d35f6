#include "cli/request.h"
#include "render/placement_text.h"

struct own {
    struct request_options request;
    struct fit fit;
};

static void ask(struct run *run)
{
    struct own *own = run->options.own;
    own->fit = ask_fit(&run->answer, &own->request.question);
}

static struct doc *document(struct run *run)
{
    const struct own *own = run->options.own;
    return document_fit(run->answer.arena, &run->answer.view, &own->fit);
}

static struct table table(struct run *run)
{
    const struct own *own = run->options.own;
    /* The columns that can be sorted by are those of nodes. */
    if (!own->fit.is_counted)
        run->order = (struct sort_order){0};
    return fit_table(run->answer.arena, &run->answer.view, &own->fit);
}

static bool text(struct run *run)
{
    const struct own *own = run->options.own;
    struct table sorted = table(run);
    table_sort(&sorted, run->order);
    render_fit(&run->output, &own->fit, sorted, &run->look);
    return true;
}

const struct command_spec command_fit = {
    .name = "fit",
    .arguments = "",
    .summary = "Say how many pods would fit, and where.",
    .examples = PATTERNS("fit --memory 8Gi", "how many, and where", "fit --gpus 4 --replicas 2",
                         "status 3 unless both fit", "fit -f job.yaml", "status 3 unless all fits"),
    .flag_groups = (PRINTS_A_VIEW & ~FLAGS_CARD_FILTER) | FLAGS_GROUPS,
    .columns = &fit_columns,
    .own_flags = {request_flags, REQUEST_FLAG_COUNT},
    .own_size = sizeof(struct own),
    .prepare = request_prepare,
    .amend = request_amend,
    .ask = ask,
    .document = document,
    .table = table,
    .text = text,
};
