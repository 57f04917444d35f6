#include "tui/remarks.h"

#include "advice/explain.h"
#include "check/check.h"

static struct cell get_label(const struct row *row)
{
    struct cell cell = cell_text(row->remark->label, row->remark->style);
    cell.rank = row->remark->rank;
    return cell;
}

static struct cell get_code(const struct row *row)
{
    return cell_text(row->remark->code, STYLE_PLAIN);
}

static struct cell get_text(const struct row *row)
{
    return cell_text(row->remark->text, STYLE_PLAIN);
}

static struct cell get_place(const struct row *row)
{
    return cell_text(subject_place(row->arena, &row->remark->subject), STYLE_PLAIN);
}

static struct cell get_pod(const struct row *row)
{
    return cell_text(subject_pod(row->arena, &row->remark->subject), STYLE_PLAIN);
}

static struct cell get_age(const struct row *row)
{
    struct amount age = amount_sub(amount_of(row->now), amount_of(row->remark->at));
    return cell_amount(row->remark->at ? amount_max(age, amount_of(0)) : AMOUNT_UNKNOWN);
}

static const struct column columns[] = {
    {"AGE", CELL_AGE, .get = get_age},
    {"POD", CELL_TEXT, IF_FILLED, .get = get_pod},
    {"NODE", CELL_TEXT, .get = get_place},
    {"WHERE", CELL_TEXT, .get = get_place},
    {"CODE", CELL_TEXT, .get = get_code},
    {"CHANGE", CELL_TEXT, .get = get_label},
    {"FITS", CELL_TEXT, .get = get_label},
    {"SEVERITY", CELL_TEXT, .get = get_label},
    {"VERDICT", CELL_TEXT, .get = get_label},
    {"SHARE", CELL_TEXT, .get = get_text},
    {"MESSAGE", CELL_TEXT, IS_PROSE, .get = get_text},
    {"WHY", CELL_TEXT, IS_PROSE, .get = get_text},
};

static struct table empty_table(bool names_contexts)
{
    return (struct table){{columns, COUNT_OF(columns)}, .names_contexts = names_contexts};
}

static void add_remark(struct arena *arena, struct table *table, int64_t now, struct remark remark)
{
    struct remark *kept = ARENA_NEW(arena, struct remark);
    *kept = remark;
    table_add_row(arena, table,
                  (struct row){.context = remark.subject.context, .now = now, .remark = kept});
}

struct table change_remarks(struct arena *arena, const struct world *world)
{
    const struct history *history = world->history;
    struct table table = empty_table(world->ledger->names_contexts);
    for (size_t age = 1; age <= MIN(history->changes.len, HISTORY_CHANGES); age++)
        add_remark(arena, &table, world->now, history->changes.items[history->changes.len - age]);
    return table;
}

struct table finding_remarks(struct arena *arena, const struct world *world)
{
    struct table table = empty_table(world->ledger->names_contexts);
    struct findings findings = findings_of(arena, world->ledger, *world->snapshots, world->schemes);
    findings_narrow(&findings, world->node_names, world->filter, world->ledger);
    FOR_EACH (const struct finding, finding, findings.list) {
        struct remark remark = {
            .subject =
                subject_of_row(&(struct row){.context = finding->context, .pod = finding->pod}),
            .label = str_from(severity_name(finding->severity)),
            .style = severity_style(finding->severity),
            .rank = (int)finding->severity,
            .code = str_from(finding_kinds[finding->code].name),
            .text = finding->message,
            .advice = str_from(finding_advice(finding)),
        };
        remark.subject.node = finding->node;
        remark.subject.topic = finding->message;
        add_remark(arena, &table, world->now, remark);
    }
    FOR_EACH (const struct str, gap, findings.not_checked)
        add_remark(
            arena, &table, world->now,
            (struct remark){.subject.topic = *gap, .code = STR("not checked"), .text = *gap});
    return table;
}

static struct cell verdict_cell(enum verdict verdict)
{
    return cell_text(str_from(verdict_name(verdict)), verdict_style(verdict));
}

/* The context is that of something in the ledger, so one of the snapshots has it. */
static struct placer *open_placer(const struct world *world, struct str context)
{
    struct snapshot **snapshot = world->snapshots->items;
    while (!str_equal((*snapshot)->context, context))
        snapshot++;
    return placer_open(*snapshot, world->schemes);
}

struct table waiting_remarks(struct arena *arena, const struct world *world)
{
    struct table table = empty_table(world->ledger->names_contexts);
    struct placer *placer = NULL;
    FOR_EACH (const struct waiting_pod, waiting, world->ledger->waiting) {
        if (!placer || !str_equal(placer->snapshot->context, waiting->context)) {
            placer_close(placer);
            placer = open_placer(world, waiting->context);
        }
        const struct diagnosis *diagnosis = explain(placer, waiting->pod)->diagnosis;
        struct cell verdict = verdict_cell(diagnosis->verdict);
        struct row pod = {.context = waiting->context, .pod = waiting->pod};
        add_remark(arena, &table, waiting->now,
                   (struct remark){
                       .subject = subject_of_row(&pod),
                       .label = verdict.text,
                       .style = verdict.style,
                       .text = str_copy(arena, diagnosis->summary),
                       .advice = str_join(arena, diagnosis->remarks, " "),
                       .at = waiting->pod->meta.created_at,
                   });
    }
    placer_close(placer);
    return table;
}

static void note_explanation(struct sheet *sheet, const struct explanation *explanation)
{
    struct arena *arena = &sheet->arena;
    const struct diagnosis *diagnosis = explanation->diagnosis;
    sheet_add_fact(sheet, "Verdict", CELL_TEXT, verdict_cell(diagnosis->verdict));
    sheet_add_note(sheet, str_format(arena, "It %.*s", STR_ARG(diagnosis->summary)), STYLE_PLAIN);
    sheet_add_note(sheet, str_join(arena, diagnosis->remarks, " "), STYLE_PLAIN);
    if (explanation->last_word)
        sheet_add_note(
            sheet,
            str_format(arena, "The scheduler: %.*s", STR_ARG(explanation->last_word->message)),
            STYLE_FAINT);
    sheet_add_note(sheet, explanation_opinion(arena, explanation), STYLE_FAINT);
    if (diagnosis->not_checked.len)
        sheet_add_note(sheet,
                       str_format(arena, "Not checked: %s.",
                                  str_join(arena, diagnosis->not_checked, "; ").ptr),
                       STYLE_FAINT);
}

struct table obstacle_remarks(struct sheet *sheet, struct str context, const struct pod *pod)
{
    struct arena *arena = &sheet->arena;
    struct table table = empty_table(false);
    struct placer *placer = open_placer(sheet->world, context);
    const struct explanation *explanation = explain(placer, pod);
    note_explanation(sheet, explanation);
    FOR_EACH (const struct attempt, attempt, explanation->diagnosis->attempts) {
        add_remark(arena, &table, sheet->world->now,
                   (struct remark){
                       .subject = {context, .node = attempt->host->node->name},
                       .label = !attempt->obstacles            ? STR("yes")
                                : attempt_is_in_doubt(attempt) ? STR("")
                                                               : STR("no"),
                       .style = attempt->obstacles ? STYLE_CAUTION : STYLE_GOOD,
                       .text = str_join(arena, attempt_reasons(placer, arena, attempt), "; "),
                   });
    }
    placer_close(placer);
    return table;
}
