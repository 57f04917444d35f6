#include "cli/run.h"

#include "base/version.h"
#include "cli/console.h"
#include "cli/remarks.h"
#include "codec/json_write.h"
#include "codec/yaml_write.h"
#include "question/models.h"
#include "render/csv.h"
#include "render/markdown.h"
#include "render/prometheus.h"
#include "render/text_table.h"
#include "scheme/cards.h"
#include "scheme/resource_name.h"
#include "table/getters.h"

enum exit_status fail_with(const struct err *err)
{
    console_error(err);
    return err->kind == ERR_USAGE ? EXIT_USAGE : EXIT_NO_ANSWER;
}

static bool read_flags(struct run *run, struct err *err)
{
    struct arena *arena = run->arena;
    const struct options *options = &run->options;
    const struct command_spec *command = options->command;
    struct filter *filter = &run->asked.filter;
    run->asked.names_contexts = options->source.contexts.len || options->source.all_contexts;
    run->asked.source_flags = options->source_flags;
    if (command_selects_nodes(command))
        filter->node_names = options->arguments;
    filter->scheme = options->scheme;
    filter->model = model_name(arena, options->model);
    filter->uuid = options->uuid;
    filter->gpu_index = options->gpu_index;
    if (!options->all_namespaces)
        filter->namespace = options->source.connection.namespace;

    str_list names = scheme_names(arena);
    if (filter->scheme.len && !str_list_has(names, filter->scheme)) {
        err_record(err, ERR_USAGE, "there is no scheme \"%.*s\"", STR_ARG(filter->scheme));
        return err_hint(err, "there are %s", str_join(arena, names, ", ").ptr);
    }
    selector *listed = command->lists_pods ? &filter->pod_labels : &filter->node_labels;
    return selector_parse(arena, options->selector, listed, err) &&
           selector_parse(arena, options->node_selector, &filter->node_labels, err) &&
           label_columns_parse(arena, options->label_columns, &run->label_columns, err) &&
           (!command->columns ||
            sort_order_parse(columns_join(arena, *command->columns, run->label_columns),
                             options->sort_by, &run->order, err));
}

static struct source *read_snapshots(struct run *run, struct source_options options,
                                     snapshot_set *snapshots, struct err *err)
{
    options.log.write = console_log;
    options.progress = console_progress;
    console_progress_begin();
    struct source *source = source_open(run->arena, &options, &run->read_set, snapshots, err);
    console_progress_end();
    return source;
}

bool run_read_baseline(struct run *run, struct source_options options, struct err *err)
{
    struct source *source = read_snapshots(run, options, &run->baseline, err);
    if (!source)
        return false;
    source_free(source);
    run->baseline_clusters =
        clusters_account(run->arena, run->baseline, (str_list){0}, &run->options.schemes);
    return true;
}

static bool open_source(struct run *run, struct err *err)
{
    struct source_options options = run->options.source;
    options.node_names = run->asked.filter.node_names;
    options.shows_staleness = run->is_live;

    run->source = read_snapshots(run, options, &run->snapshots, err);
    if (!run->source)
        return false;
    run->asked.capi = *source_capi_settings(run->source);
    run->asked.filter.node_names = source_node_names(run->source);
    return true;
}

static bool blame_destination(const struct run *run, struct err *err)
{
    return err_wrap(err, "writing %.*s",
                    STR_ARG(str_or(run->options.output_file, STR("the output"))));
}

static bool choose_destination(struct run *run, struct err *err)
{
    return output_choose(run->arena, run->options.output_file, &run->destination, err) ||
           blame_destination(run, err);
}

static bool read_resources(struct arena *arena, str_list *resources, struct err *err)
{
    str_list names = str_split_each(arena, *resources, ',');
    FOR_EACH (const struct str, name, names) {
        if (is_extended_resource_name(*name))
            continue;
        err_record(err, ERR_USAGE, "--resource: \"%.*s\" is not the name of an extended resource",
                   STR_ARG(*name));
        return err_hint(err, "write it with its domain, as in example.com/gpu");
    }
    *resources = names;
    return true;
}

bool run_prepare(struct run *run, struct err *err)
{
    const struct command_spec *command = run->options.command;
    if (!read_resources(run->arena, &run->options.schemes.resources, err))
        return false;
    run->read_set = schemes_read_set(run->arena, &run->options.schemes);
    if ((command->prepare && !command->prepare(run, err)) || !read_flags(run, err))
        return false;
    if (run->is_live)
        pages_needs(run->arena, &run->read_set);
    else if (command->needs)
        command->needs(run->arena, &run->read_set);
    /* The pods of named nodes are fetched by those names. */
    run->read_set.wants_all_pods &= run->asked.filter.node_names.len == 0;
    return true;
}

bool run_open(struct run *run, struct err *err)
{
    if (!run_prepare(run, err) || !choose_destination(run, err) || !open_source(run, err))
        return false;
    if (run->options.command->amend)
        run->options.command->amend(run);
    return true;
}

static void put_document(struct run *run, const struct doc *document)
{
    struct buf *out = &run->output;
    if (run->options.output == OUTPUT_YAML) {
        buf_add_text(out, out->len ? "---\n" : "");
        yaml_write(out, document);
    } else {
        json_write(out, document, run->options.source.watch ? JSON_ONE_LINE : JSON_INDENTED);
        buf_add_char(out, '\n');
    }
}

struct table run_arrange(const struct run *run, struct table table)
{
    table.columns = columns_join(run->answer.arena, table.columns, run->label_columns);
    table_sort(&table, run->order);
    return table;
}

static void put_table(struct run *run, struct table table)
{
    const struct filter *filter = &run->asked.filter;
    table = run_arrange(run, table);
    if (run->options.output == OUTPUT_CSV) {
        render_csv(&run->output, &table, &run->look);
        return;
    }
    render_table(&run->output, &table, &run->look);
    if (table.rows.len == 0 && run->answer.notes.len == 0 && filter_narrows_pods(filter))
        answer_note(&run->answer, "no GPU pod matches the filters");
    /* Totals of whole nodes would not be those of the rows above them. */
    const struct look *look = &run->look;
    if (!filter_narrows_pods(filter) && !filter_narrows_cards(filter) &&
        (look->width || look->is_markdown) && !look->hides_headers && run->answer.view.nodes.len)
        render_footer(&run->output, &table, &run->answer.view, ask_supply(&run->answer), look);
}

/* The node exporter refuses a series that is in two files, so there each question names itself.
 * The views of the plain report all write the same series anyway. */
static struct str name_in_metrics(const struct run *run)
{
    const struct options *options = &run->options;
    struct str name = str_from(options->command->name);
    if (!options->output_file.len || !options->command->ask)
        return STR("");
    return options->command->candidates == CANDIDATES_GROUPINGS
               ? str_format(run->answer.arena, "%s %s", name.ptr,
                            str_join(run->answer.arena, options->arguments, " ").ptr)
               : name;
}

static enum form put_answer(struct run *run)
{
    const struct command_spec *command = run->options.command;
    enum output_format format = run->options.output;
    if (format == OUTPUT_PROMETHEUS) {
        prometheus_state(&run->output, &run->answer.view, name_in_metrics(run));
        command->metrics(run);
        return FORM_METRICS;
    }
    bool is_document = format == OUTPUT_JSON || format == OUTPUT_YAML;
    if (!is_document && format != OUTPUT_CSV && command->text && command->text(run))
        return FORM_TEXT;
    if (!is_document && command->table) {
        put_table(run, command->table(run));
        return FORM_TABLE;
    }
    const struct doc *document = command->document(run);
    if (doc_type(document) != DOC_ARRAY)
        put_document(run, document);
    else
        DOC_FOR_EACH (each, document)
            put_document(run, each);
    return FORM_DOCUMENT;
}

static struct str title_of(const struct run *run)
{
    struct arena *arena = run->answer.arena;
    const struct options *options = &run->options;
    struct buf title = {0};
    buf_add_text(&title, INVOCATION);
    if (options->command->name[0])
        buf_format(&title, " %s", options->command->name);
    FOR_EACH (const struct str, word, options->arguments)
        if (!command_takes_files(options->command))
            buf_format(&title, " %.*s", STR_ARG(*word));
    if (options->gpu_index.known)
        buf_format(&title, ":%s", format_amount(arena, options->gpu_index).ptr);
    FOR_EACH (const struct str, word, options->question_flags)
        buf_format(&title, " %.*s", STR_ARG(*word));
    return buf_finish(&title, arena);
}

static void begin_page(struct run *run)
{
    /* Of several saved snapshots, the oldest says how far the page can be trusted. */
    int64_t now = INT64_MAX;
    FOR_EACH (struct snapshot *const, snapshot, run->snapshots)
        now = MIN(now, (*snapshot)->now);
    markdown_title(&run->output, title_of(run), now);
    run->title_len = run->output.len;
    if (run->answer.view.is_partial)
        markdown_partial(&run->output);
}

static void end_page(struct run *run)
{
    markdown_remarks(&run->output, "Warnings",
                     remarks_warnings(&run->answer, run->options.wants_all_notes));
    markdown_remarks(&run->output, "Notes", run->answer.notes);
}

static void forget_answer(struct run *run)
{
    answer_free(&run->answer);
    clusters_free(run->answer.clusters);
    arena_reset(&run->answer_arena);
    run->output.len = 0;
}

void run_report(struct run *run)
{
    forget_answer(run);
    cluster_list clusters = clusters_account(&run->answer_arena, run->snapshots,
                                             run->asked.filter.node_names, &run->options.schemes);
    run->answer = ask_report(&run->answer_arena, clusters, &run->asked);
}

void run_answer(struct run *run)
{
    const struct command_spec *command = run->options.command;
    run_report(run);
    if (command->ask && !run->answer.failure.kind)
        command->ask(run);
    if (run->answer.failure.kind)
        return;
    bool is_page = run->look.is_markdown && !run->look.hides_headers;
    if (is_page)
        begin_page(run);
    enum form form = put_answer(run);
    if (command->notes)
        command->notes(run, form);
    if (is_page)
        end_page(run);
}

bool run_write(struct run *run, struct str text, bool is_last)
{
    struct err err;
    if (run->has_lost_output)
        return false;
    if (output_write(&run->destination, text, &err) &&
        (!is_last || output_commit(&run->destination, &err)))
        return true;
    run->has_lost_output = true;
    blame_destination(run, &err);
    console_error(&err);
    return false;
}

enum exit_status run_print(struct run *run)
{
    if (run->answer.failure.kind)
        return fail_with(&run->answer.failure);
    if (!run_write(run, buf_view(&run->output), true))
        return EXIT_NO_ANSWER;
    remarks_print(&run->answer, run->options.wants_all_notes);
    if (run->answer.is_negative)
        return EXIT_NEGATIVE;
    return run->answer.view.is_partial ? EXIT_PARTIAL : EXIT_ANSWERED;
}

void run_free(struct run *run)
{
    forget_answer(run);
    output_close(&run->destination);
    source_free(run->source);
    snapshots_free(&run->snapshots);
    clusters_free(run->baseline_clusters);
    snapshots_free(&run->baseline);
    buf_free(&run->output);
    arena_free(&run->answer_arena);
}
