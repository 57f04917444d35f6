#include "question/idle.h"
#include "cli/run.h"
#include "report/document.h"
#include "report/views.h"

static bool refuse_without_source(struct err *err)
{
    err_record(err, ERR_USAGE, "idle needs a source of real usage");
    return err_hint(err, USAGE_SOURCES_HINT);
}

static bool prepare(struct run *run, struct err *err)
{
    struct source_options *source = &run->options.source;
    source->usage.from_exporters |= source->demo && !usage_is_asked_for(source);
    /* A saved snapshot may bring its own usage. */
    return usage_is_asked_for(source) || source->files.len || refuse_without_source(err);
}

static void ask(struct run *run)
{
    if (run->answer.view.has_usage || refuse_without_source(&run->answer.failure))
        *(struct idleness *)run->options.own = ask_idle(&run->answer);
}

static struct doc *document(struct run *run)
{
    return document_idle(run->answer.arena, &run->answer.view, run->options.own);
}

static struct table table(struct run *run)
{
    return idle_table(run->answer.arena, &run->answer.view, run->options.own);
}

static void notes(struct run *run, enum form form)
{
    (void)form;
    const struct idleness *idleness = run->options.own;
    struct answer *answer = &run->answer;
    struct arena *arena = run->answer.arena;
    enum memory_unit unit = run->look.unit;
    int64_t peak_seconds = answer->view.peak_seconds;
    if (idleness->unused_mib.known)
        answer_note(answer, "%s %s is held and unused, and could be given back",
                    format_memory(arena, idleness->unused_mib, unit).ptr, unit_name(unit));
    if (idleness->overrun_count)
        answer_note(answer, "over their share, where UNUSED is negative: %s",
                    format_count(arena, idleness->overrun_count, "pod").ptr);
    if (idleness->pods.len && peak_seconds)
        answer_note(answer, "this rests on each pod's peak over %s",
                    format_duration(arena, peak_seconds).ptr);
    else if (idleness->pods.len)
        answer_note(answer,
                    "this rests on a single sample; --prometheus with --since takes the peak");
    if (idleness->unmeasured_count)
        answer_note(answer, "left out: %s whose own use is not measured",
                    format_count(arena, idleness->unmeasured_count, "pod").ptr);
}

const struct command_spec command_idle = {
    .name = "idle",
    TAKES_NODES,
    .summary = "Rank pods by the memory they hold and do not use.",
    .examples = PATTERNS("idle --usage", "as it is now", "idle --prometheus URL --since 24h",
                         "by a day's peak"),
    .flag_groups = PRINTS_A_VIEW | FLAGS_USAGE,
    .columns = &idle_columns,
    .lists_pods = true,
    .own_size = sizeof(struct idleness),
    .prepare = prepare,
    .ask = ask,
    .document = document,
    .table = table,
    .notes = notes,
};
