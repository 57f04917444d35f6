#include "cli/inspection.h"

#include "base/version.h"
#include "cli/console.h"
#include "cli/live.h"
#include "cli/watch.h"
#include "codec/json_write.h"
#include "codec/yaml_write.h"
#include "render/csv.h"
#include "render/text_table.h"
#include "scheme/account.h"
#include "scheme/notices.h"
#include "usage/join.h"

/* More than this would push the report off the screen. */
#define WARNINGS_SHOWN 10

enum exit_status fail_with(const struct err *err)
{
    console_error(err);
    return err->kind == ERR_USAGE ? EXIT_USAGE : EXIT_NO_ANSWER;
}

void inspection_note(struct inspection *inspection, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str note = str_vformat(inspection->arena, format, args);
    va_end(args);
    VEC_PUSH(inspection->arena, &inspection->notes, note);
}

bool inspection_wants_document(const struct inspection *inspection)
{
    return inspection->options->output == OUTPUT_JSON || inspection->options->output == OUTPUT_YAML;
}

void inspection_put_document(struct inspection *inspection, const struct doc *document)
{
    struct buf *out = &inspection->output;
    if (inspection->options->output == OUTPUT_YAML) {
        buf_add_text(out, out->len ? "---\n" : "");
        yaml_write(out, document);
    } else {
        json_write(out, document,
                   inspection->options->source.watch ? JSON_ONE_LINE : JSON_INDENTED);
        buf_add_char(out, '\n');
    }
}

void inspection_put_table(struct inspection *inspection, struct table table)
{
    table_sort(inspection->arena, &table, inspection->order);
    if (inspection->options->output == OUTPUT_CSV) {
        render_csv(&inspection->output, &table, &inspection->look);
        return;
    }
    render_table(&inspection->output, &table, &inspection->look);
    if (table.rows.len == 0 && inspection->notes.len == 0 &&
        filter_narrows_pods(&inspection->filter))
        inspection_note(inspection, "no GPU pod matches the filters");
    /* Totals of whole nodes would not be those of the rows above them. */
    if (!filter_narrows_pods(&inspection->filter) && !filter_narrows_cards(&inspection->filter))
        render_footer(&inspection->output, &table, &inspection->ledger, &inspection->look);
}

static bool read_flags(struct arena *arena, struct inspection *inspection, struct err *err)
{
    const struct options *options = inspection->options;
    const struct command_spec *command = options->command;
    struct filter *filter = &inspection->filter;
    filter->scheme = options->scheme;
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
           (!command->columns ||
            sort_order_parse(*command->columns, options->sort_by, &inspection->order, err));
}

static void forget_answer(struct inspection *inspection)
{
    ledger_free(&inspection->ledger);
    arena_reset(inspection->arena);
    inspection->output.len = 0;
    inspection->notes = (str_list){0};
    inspection->is_negative = false;
    inspection->failure.kind = ERR_NONE;
}

void inspection_account(struct inspection *inspection, str_list node_names)
{
    const struct options *options = inspection->options;
    const snapshot_set *snapshots = &inspection->snapshots;
    forget_answer(inspection);
    inspection->ledger = (struct ledger){
        .names_contexts =
            snapshots->len > 1 || options->source.contexts.len || options->source.all_contexts,
    };
    for (size_t i = 0; i < snapshots->len; i++) {
        account(&inspection->ledger, snapshots->items[i], node_names, &options->schemes);
        usage_join(&inspection->ledger, snapshots->items[i]);
    }
}

static bool is_accounted(const struct ledger *ledger, struct str name)
{
    FOR_EACH (const struct gpu_node, node, ledger->nodes)
        if (str_equal(node->name, name))
            return true;
    return false;
}

/* "No GPUs" would say too much if a list that marks nodes could not be read. */
static const char *caveat(struct arena *arena, const struct snapshot *snapshot)
{
    const struct api_resource *list = missing_discovery(snapshot);
    return list ? str_format(arena, ", unless in %s, which could not be listed", list->resource).ptr
                : "";
}

/* Returns false if the node is known not to exist. */
static bool note_why_absent(struct inspection *inspection, struct str name)
{
    bool may_exist = false;
    for (size_t i = 0; i < inspection->snapshots.len; i++) {
        const struct snapshot *snapshot = inspection->snapshots.items[i];
        enum list_state nodes = snapshot_list(snapshot, NODE_LIST).state;
        may_exist |= snapshot->failure.len || (nodes != LIST_READ && nodes != LIST_UNREAD);
        if (snapshot_node(snapshot, name)) {
            inspection_note(inspection, "node %.*s has no GPUs%s", STR_ARG(name),
                            caveat(inspection->arena, snapshot));
            return true;
        }
    }
    if (may_exist)
        inspection_note(inspection, "no GPU pod is in sight on node %.*s", STR_ARG(name));
    return may_exist;
}

bool inspection_check_names(struct inspection *inspection, str_list node_names, struct err *err)
{
    struct arena *arena = inspection->arena;
    str_list missing = {0};
    FOR_EACH (const struct str, name, node_names)
        if (!is_accounted(&inspection->ledger, *name) && !note_why_absent(inspection, *name))
            VEC_PUSH(arena, &missing, str_format(arena, "\"%.*s\"", STR_ARG(*name)));
    if (missing.len == 0)
        return true;
    err_record(err, ERR_ABSENT, "node%s %s not found", missing.len > 1 ? "s" : "",
               str_join(arena, missing, ", ").ptr);
    return err_hint(err, "'" INVOCATION " nodes' lists the GPU nodes, and --help the commands");
}

static void note_if_no_gpus(struct inspection *inspection)
{
    size_t node_count = 0;
    const char *unless = "";
    for (size_t i = 0; i < inspection->snapshots.len; i++) {
        const struct snapshot *snapshot = inspection->snapshots.items[i];
        if (snapshot_list(snapshot, NODE_LIST).state != LIST_READ)
            return;
        node_count += snapshot->objects[KIND_NODE].len;
        unless = unless[0] ? unless : caveat(inspection->arena, snapshot);
    }
    if (inspection->ledger.nodes.len == 0)
        inspection_note(inspection, "no GPUs found: the cluster has %s, and no GPU nodes%s",
                        format_count(inspection->arena, node_count, "node").ptr, unless);
}

void inspection_filter(struct inspection *inspection)
{
    size_t before = inspection->ledger.nodes.len;
    bool is_unsure = false;
    FOR_EACH (const struct gpu_node, node, inspection->ledger.nodes) {
        if (!filter_may_miss_pods(&inspection->filter, node))
            continue;
        is_unsure = true;
        inspection_note(inspection,
                        "%.*s has pods whose card is not known, and may be this one; "
                        "'" INVOCATION " pods %.*s' lists them",
                        STR_ARG(node->name), STR_ARG(node->name));
    }
    filter_apply(&inspection->filter, &inspection->ledger);
    if (before && inspection->ledger.nodes.len == 0 && !is_unsure)
        inspection_note(inspection, "none of the %s matches the filters",
                        format_count(inspection->arena, before, "GPU node").ptr);
}

void inspection_answer(struct inspection *inspection, const struct inquiry *inquiry)
{
    inspection_account(inspection, inquiry->node_names);
    if (!inspection_check_names(inspection, inquiry->node_names, &inspection->failure))
        return;
    if (inquiry->node_names.len == 0)
        note_if_no_gpus(inspection);
    inspection_filter(inspection);
    inquiry->answer(inspection);
}

str_list inspection_warnings(const struct inspection *inspection)
{
    struct arena *arena = inspection->arena;
    const struct ledger *ledger = &inspection->ledger;
    str_list warnings = {0};
    size_t shown = 0, held_back = 0;
    FOR_EACH (const struct notice, notice, ledger->notices) {
        /* What could not be read is always told, since it qualifies every figure. */
        if (notice->code == NOTICE_UNREAD || shown++ < WARNINGS_SHOWN)
            VEC_PUSH(arena, &warnings, notice_text(arena, ledger, notice));
        else
            held_back++;
    }
    if (held_back)
        VEC_PUSH(arena, &warnings,
                 str_format(arena, "and %zu more; -o json lists them all", held_back));
    return warnings;
}

void inspection_print_remarks(const struct inspection *inspection)
{
    str_list warnings = inspection_warnings(inspection);
    FOR_EACH (const struct str, warning, warnings)
        console_warning(*warning);
    FOR_EACH (const struct str, note, inspection->notes)
        console_note(*note);
}

enum exit_status inspection_print(const struct inspection *inspection)
{
    if (inspection->failure.kind)
        return fail_with(&inspection->failure);
    if (inspection->has_lost_output || !console_print(buf_view(&inspection->output)))
        return EXIT_NO_ANSWER;
    inspection_print_remarks(inspection);
    if (inspection->is_negative)
        return EXIT_NEGATIVE;
    return inspection->ledger.is_partial ? EXIT_PARTIAL : EXIT_ANSWERED;
}

/* A long document goes out as it is written. By then nothing can fail but the writing. */
static void print_early(void *context, struct str bytes)
{
    struct inspection *inspection = context;
    inspection->has_lost_output = inspection->has_lost_output || !console_print(bytes);
}

static bool open_source(struct arena *arena, struct inspection *inspection, str_list node_names,
                        struct err *err)
{
    struct source_options options = inspection->options->source;
    options.node_names = node_names;
    options.log.write = console_log;
    options.progress = console_progress;
    console_progress_begin();
    inspection->source =
        source_open(arena, &options, &inspection->read_set, &inspection->snapshots, err);
    console_progress_end();
    return inspection->source;
}

static enum exit_status run(struct arena *arena, struct inspection *inspection,
                            const struct inquiry *inquiry)
{
    const struct options *options = inspection->options;
    struct err err;
    inspection->read_set.wants_node_groups = options->command->flag_groups & FLAGS_GROUPS;
    if (watch_is_live(options))
        live_widen(arena, &inspection->read_set);
    if (!read_flags(arena, inspection, &err) ||
        !open_source(arena, inspection, inquiry->node_names, &err))
        return fail_with(&err);
    if (options->source.watch)
        return watch_run(inspection, inquiry);
    inspection->output = (struct buf){.drain = print_early, .drain_context = inspection};
    inspection_answer(inspection, inquiry);
    return inspection_print(inspection);
}

enum exit_status inspect(struct arena *arena, const struct options *options,
                         const struct inquiry *inquiry)
{
    struct arena answer_arena = {0};
    struct inspection inspection = {
        .arena = &answer_arena,
        .options = options,
        .question = inquiry->question,
        .look = console_look(options),
        .read_set = schemes_read_set(arena),
    };
    if (inquiry->widen)
        inquiry->widen(arena, &inspection.read_set);
    enum exit_status status = run(arena, &inspection, inquiry);
    buf_free(&inspection.output);
    ledger_free(&inspection.ledger);
    source_free(inspection.source);
    snapshots_free(&inspection.snapshots);
    arena_free(&answer_arena);
    return status;
}
