/* The idle command. */
#include "usage/idle.h"
#include "cli/inspection.h"
#include "report/document.h"
#include "report/views.h"

static bool refuse_without_source(struct err *err)
{
    err_record(err, ERR_USAGE, "idle needs a source of real usage");
    return err_hint(err, USAGE_SOURCES_HINT);
}

/* With no sample at all, an empty table would pass for a cluster where nothing is idle. */
static bool check_samples(const struct inspection *inspection, struct err *err)
{
    if (!inspection->ledger.has_usage)
        return refuse_without_source(err);
    const struct usage_gap *gap = NULL;
    for (size_t i = 0; i < inspection->snapshots.len; i++) {
        const struct usage_record *usage = &inspection->snapshots.items[i]->usage;
        if (usage->samples.len)
            return true;
        gap = !gap && usage->gaps.len ? usage->gaps.items : gap;
    }
    return gap ? err_set(err, ERR_ABSENT, "%.*s", STR_ARG(gap->reason))
               : err_set(err, ERR_ABSENT,
                         "the source has no GPU metrics of vgpu-monitor or dcgm-exporter");
}

static void note_basis(struct inspection *inspection, const struct idleness *idleness)
{
    struct arena *arena = inspection->arena;
    enum memory_unit unit = inspection->look.unit;
    int64_t peak_seconds = inspection->ledger.peak_seconds;
    if (idleness->unused_mib.known)
        inspection_note(inspection, "%s %s is held and unused, and could be given back",
                        format_memory(arena, idleness->unused_mib, unit).ptr, unit_name(unit));
    if (idleness->overrun_count)
        inspection_note(inspection, "over their share, where UNUSED is negative: %s",
                        format_count(arena, idleness->overrun_count, "pod").ptr);
    if (idleness->pods.len && peak_seconds)
        inspection_note(inspection, "this rests on each pod's peak over %s",
                        format_duration(arena, peak_seconds).ptr);
    else if (idleness->pods.len)
        inspection_note(inspection,
                        "this rests on a single sample; --prometheus with --since takes the peak");
    if (idleness->unmeasured_count)
        inspection_note(inspection, "left out: %s whose own use is not measured",
                        format_count(arena, idleness->unmeasured_count, "pod").ptr);
}

static void answer(struct inspection *inspection)
{
    struct arena *arena = inspection->arena;
    const struct ledger *ledger = &inspection->ledger;
    if (!check_samples(inspection, &inspection->failure))
        return;
    struct idleness idleness = idleness_of(arena, ledger);
    if (inspection_wants_document(inspection))
        inspection_put_document(inspection, document_idle(arena, ledger, &idleness));
    else
        inspection_put_table(inspection, idle_table(arena, ledger, &idleness));
    note_basis(inspection, &idleness);
}

static enum exit_status run_idle(struct arena *arena, const struct options *given)
{
    struct options options = *given;
    options.source.usage.from_exporters |=
        given->source.demo && !usage_is_asked_for(&given->source);
    /* A saved snapshot may bring its own usage. */
    struct err err;
    if (!usage_is_asked_for(&options.source) && !options.source.files.len &&
        !refuse_without_source(&err))
        return fail_with(&err);
    return inspect(arena, &options, &(struct inquiry){options.arguments, .answer = answer});
}

const struct command_spec command_idle = {
    .name = "idle",
    .arguments = "[NODE...]",
    .summary = "Rank pods by the memory they hold and do not use.",
    .examples = PATTERNS("idle --usage", "as it is now", "idle --prometheus URL --since 24h",
                         "by a day's peak"),
    .flag_groups = PRINTS_A_VIEW | FLAGS_USAGE,
    .lacked_formats = FORMAT_BIT(OUTPUT_PROMETHEUS),
    .most_arguments = SIZE_MAX,
    .candidates = CANDIDATES_NODES,
    .columns = &idle_columns,
    .lists_pods = true,
    .run = run_idle,
};
