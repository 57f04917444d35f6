/* What is shown with no command: the overview, or the tables of Alibaba's plugin. */
#include "cli/report.h"
#include "question/pods.h"
#include "render/classic.h"
#include "render/overview.h"
#include "render/text_table.h"
#include "report/models.h"

/* Where no terminal says otherwise. */
#define OVERVIEW_WIDTH 80

enum face {
    FACE_TABLE, /* that of the nodes, or of the pods */
    FACE_CLASSIC,
    FACE_STAND_IN, /* for the classic table, where that would have no row */
    FACE_OVERVIEW,
    FACE_DETAILS,
};

struct own {
    bool details;
    enum face face;
};

static const struct flag flags[] = {
    {"details", 'd', 0, FLAG_SWITCH, offsetof(struct own, details),
     .help = "list each node's cards and pods"},
};

static bool wants_details(const struct run *run)
{
    return ((const struct own *)run->options.own)->details;
}

/* As opposed to the scripts that were written for Alibaba's plugin. */
static bool is_for_people(const struct run *run)
{
    enum output_format format = run->options.output;
    return format == OUTPUT_OVERVIEW || format == OUTPUT_MARKDOWN ||
           (format == OUTPUT_TABLE && run->look.width);
}

static bool is_narrowed(const struct run *run)
{
    return wants_details(run) || run->options.arguments.len || run->options.uuid.len;
}

static bool prepare(struct run *run, struct err *err)
{
    (void)err;
    run->tab = wants_details(run) ? PAGE_PODS : PAGE_NODES;
    if (!run->is_live && is_for_people(run) && !is_narrowed(run))
        overview_needs(run->arena, &run->read_set);
    return true;
}

/* Of all nodes that were read, whatever the filters show. */
static bool is_all_gpushare(struct answer *answer)
{
    FOR_EACH (const struct cluster *const, cluster, answer->clusters) {
        const struct ledger *ledger = answer_with_all_nodes(answer, *cluster)->common.ledger;
        FOR_EACH (const struct gpu_node, node, ledger->nodes)
            if (node->scheme != scheme_gpushare.name)
                return false;
    }
    return true;
}

static bool has_classic_rows(const struct ledger *ledger)
{
    FOR_EACH (const struct gpu_node, node, ledger->nodes)
        if (classic_has_row(node))
            return true;
    return ledger->nodes.len == 0;
}

/* --sort-by and -L are about the columns of nodes. */
static enum face choose_face(struct run *run)
{
    enum output_format format = run->options.output;
    bool has_labels = run->options.label_columns.len;
    if (is_for_people(run) && (format != OUTPUT_TABLE || !is_all_gpushare(&run->answer))) {
        if (is_narrowed(run))
            return FACE_DETAILS;
        return run->order.column || has_labels ? FACE_TABLE : FACE_OVERVIEW;
    }
    if (format == OUTPUT_WIDE || has_labels)
        return FACE_TABLE;
    return has_classic_rows(&run->answer.view) ? FACE_CLASSIC : FACE_STAND_IN;
}

static bool lists_pods(const struct run *run)
{
    return wants_details(run) && !run->order.column;
}

static struct table table(struct run *run)
{
    if (!lists_pods(run))
        return nodes_table(run->answer.arena, &run->answer.view);
    ask_pods(&run->answer);
    return pods_table(run->answer.arena, &run->answer.view);
}

/* Scripts get the same cards with metrics as without, unless they ask for one that those name. */
static void forget_metrics(struct answer *answer)
{
    struct filter filter = answer->options->filter;
    filter.ignores_metrics = true;
    if (answer->view.has_usage && !filter_narrows_cards(&filter))
        answer->view.nodes = filter_view(answer->arena, &filter, answer->clusters).nodes;
}

static void put_classic(struct run *run)
{
    struct ledger *view = &run->answer.view;
    forget_metrics(&run->answer);
    if (classic_cell_count(view, wants_details(run)) > CLASSIC_MAX_CELLS) {
        err_record(&run->answer.failure, ERR_LIMIT,
                   "the table of nodes would have more than %zu cells", CLASSIC_MAX_CELLS);
        err_advise(&run->answer.failure, "use the command 'nodes', or name some nodes");
        return;
    }
    if (run->order.column) {
        struct table sorted = run_arrange(run, table(run));
        view->nodes.len = 0;
        FOR_EACH (const struct row, row, sorted.rows)
            VEC_PUSH(run->answer.arena, &view->nodes, *row->node);
    }
    render_classic(&run->output, view, &run->look, wants_details(run));
}

/* Scripts read the nodes' memory there, so it stays memory. */
static void put_stand_in(struct run *run)
{
    struct look look = run->look;
    if (look.unit == UNIT_AUTOMATIC && !lists_pods(run))
        look.unit = UNIT_GIB;
    struct table rows = run_arrange(run, table(run));
    render_table(&run->output, &rows, &look);
    answer_note(&run->answer, "no node books memory card by card, so this is the %s view",
                lists_pods(run) ? "pods" : "nodes");
}

static void put_overview(struct run *run)
{
    struct answer *answer = &run->answer;
    struct overview overview = ask_overview(answer);
    struct table models = models_table(answer->arena, &answer->view, overview.models.rows);
    struct look look = run->look;
    look.width = look.width || look.is_markdown ? look.width : OVERVIEW_WIDTH;
    render_table(&run->output, &models, &look);
    if (run->look.hides_headers || answer->view.nodes.len == 0)
        return;
    render_overview(&run->output, &overview, &answer->view, &run->look);
    if (!run->options.wants_all_notes && !run->look.is_markdown)
        answer->view.notices = overview.warnings;
}

static void put_further_table(struct run *run, struct table rows)
{
    if (rows.rows.len == 0)
        return;
    if (!run->look.is_markdown)
        buf_add_char(&run->output, '\n');
    render_table(&run->output, &rows, &run->look);
}

/* A card of which nothing is known would only repeat its node's row. */
static bool tells_more(const struct row *row)
{
    return row->gpu && (row->node->tracked.per_card || row->gpu->uuid.len ||
                        gpu_use(row->gpu)->mib.known || row->gpu->health == HEALTH_BAD);
}

static void put_details(struct run *run)
{
    struct answer *answer = &run->answer;
    struct table nodes = run_arrange(run, nodes_table(answer->arena, &answer->view));
    render_table(&run->output, &nodes, &run->look);

    struct arena arena = {0};
    struct table gpus = gpus_table(&arena, &answer->view);
    VEC_KEEP(struct row, row, &gpus.rows, tells_more(row));
    put_further_table(run, gpus);
    arena_free(&arena);

    ask_pods(answer);
    struct table pods = pods_table(answer->arena, &answer->view);
    table_sort(&pods, (struct sort_order){.column = column_find(pod_columns, STR("CARD"))});
    put_further_table(run, pods);
}

static bool text(struct run *run)
{
    static void (*const put[])(struct run *) = {[FACE_CLASSIC] = put_classic,
                                                [FACE_STAND_IN] = put_stand_in,
                                                [FACE_OVERVIEW] = put_overview,
                                                [FACE_DETAILS] = put_details};
    struct own *own = run->options.own;
    own->face = choose_face(run);
    if (own->face != FACE_TABLE)
        put[own->face](run);
    return own->face != FACE_TABLE;
}

static void notes(struct run *run, enum form form)
{
    struct answer *answer = &run->answer;
    enum face face = form == FORM_TEXT ? ((const struct own *)run->options.own)->face : FACE_TABLE;
    if (face != FACE_CLASSIC && face != FACE_OVERVIEW) {
        report_notes(run, form);
        return;
    }
    if (answer->view.has_usage)
        answer_note(answer,
                    "this table has no place for usage; nodes, gpus, pods and idle show it");
    if (face == FACE_OVERVIEW) {
        if (filter_narrows_pods(&answer->options->filter))
            answer_note(answer, "cards count for all pods; waiting and stuck pods are filtered");
        return;
    }
    str_list left_out = classic_notes(answer->arena, &answer->view, &run->look);
    FOR_EACH (const struct str, note, left_out)
        answer_note(answer, "%.*s", STR_ARG(*note));
}

const struct command_spec command_default = {
    .name = "",
    TAKES_NODES,
    .summary = "Show who holds which GPU in a cluster, what is free, and why a job waits.",
    .examples = PATTERNS("", "what is free, waiting and broken", "-w --demo",
                         "the live view, of a sample cluster"),
    .flag_groups = PRINTS_A_VIEW | FLAGS_LABELS | FLAGS_KUBELET | FLAGS_WATCH | FLAGS_USAGE,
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
