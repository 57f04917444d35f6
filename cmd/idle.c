#include "question/idle.h"
#include "cli/run.h"
#include "render/prose.h"
#include "render/text_table.h"
#include "report/document.h"
#include "report/views.h"

struct own {
    int64_t for_ms;
    struct idleness idleness;
};

static const struct flag flags[] = {
    {"for", 0, 0, FLAG_DURATION, offsetof(struct own, for_ms), "DURATION",
     .help = "only pods that have been idle for that long"},
};

static bool refuse_without_source(struct err *err)
{
    err_record(err, ERR_USAGE, "idle needs a source of real usage");
    return err_hint(err, USAGE_SOURCES_HINT);
}

static bool prepare(struct run *run, struct err *err)
{
    const struct own *own = run->options.own;
    struct source_options *source = &run->options.source;
    source->usage.from_exporters |= source->demo && !usage_is_asked_for(source);
    source->usage.tenures = TENURES_IN_FULL;
    if (prometheus_is_named(&source->usage.prometheus))
        source->usage.since_ms = MAX(source->usage.since_ms, own->for_ms);
    /* A saved snapshot may bring its own usage. */
    return usage_is_asked_for(source) || source->files.len || refuse_without_source(err);
}

static void ask(struct run *run)
{
    struct own *own = run->options.own;
    if (run->answer.view.has_usage || refuse_without_source(&run->answer.failure))
        own->idleness = ask_idle(&run->answer, (own->for_ms + 999) / 1000);
}

static const struct idleness *result_of(const struct run *run)
{
    return &((const struct own *)run->options.own)->idleness;
}

static struct doc *document(struct run *run)
{
    return document_idle(run->answer.arena, &run->answer.view, result_of(run));
}

static struct table table(struct run *run)
{
    return idle_table(run->answer.arena, &run->answer.view, result_of(run));
}

static bool has_footer(const struct look *look)
{
    return (look->width || look->is_markdown) && !look->hides_headers;
}

static str_list summary(struct run *run)
{
    return idle_summary(&run->answer, result_of(run), run->look.unit);
}

static bool text(struct run *run)
{
    struct table sorted = run_arrange(run, table(run));
    render_table(&run->output, &sorted, &run->look);
    if (has_footer(&run->look)) {
        struct prose prose = {&run->output, .look = &run->look};
        if (sorted.rows.len && !run->look.is_markdown)
            prose_skip_line(&prose);
        prose_say_all(&prose, 0, summary(run));
        arena_free(&prose.arena);
    }
    return true;
}

static void notes(struct run *run, enum form form)
{
    str_list sentences = form == FORM_TEXT && has_footer(&run->look) ? (str_list){0} : summary(run);
    FOR_EACH (const struct str, sentence, sentences)
        answer_note(&run->answer, "%.*s", STR_ARG(*sentence));
    idle_add_note(&run->answer, result_of(run));
}

const struct command_spec command_idle = {
    .name = "idle",
    TAKES_NODES,
    .summary = "Rank pods by the GPU memory they could give back.",
    .examples = PATTERNS("idle --usage", "as it is now", "idle --prometheus URL --since 24h",
                         "over a day", "idle --prometheus URL --for 6h", "idle that long"),
    .own_flags = {flags, COUNT_OF(flags)},
    .flag_groups = PRINTS_A_VIEW | FLAGS_LABELS | FLAGS_USAGE,
    .columns = &idle_columns,
    .lists_pods = true,
    .own_size = sizeof(struct own),
    .prepare = prepare,
    .ask = ask,
    .document = document,
    .table = table,
    .text = text,
    .notes = notes,
};
