/* The answers of `why` as remarks. Nothing else in the live view knows how pods are placed. */
#include "advice/cause.h"
#include "advice/opinion.h"
#include "question/why.h"
#include "render/placement_text.h"
#include "tui/remarks.h"

static struct cell verdict_cell(enum verdict verdict)
{
    return cell_text(str_from(verdict_name(verdict)), verdict_style(verdict));
}

/* The remedy, the room, and the remarks with growth among them. */
static struct str advice_text(struct arena *arena, const struct diagnosis *diagnosis)
{
    str_list sentences = {0}, room = room_lines(arena, diagnosis, "it");
    VEC_PUSH(arena, &sentences, diagnosis_remedy(arena, diagnosis));
    for (size_t i = 0; i < room.len; i++)
        str_list_add(arena, &sentences, "%s%s", room.items[i].ptr,
                     !i                 ? ""
                     : i + 1 < room.len ? ";"
                                        : ".");
    FOR_EACH (const struct str, remark, diagnosis->remarks)
        VEC_PUSH(arena, &sentences, *remark);
    return str_join(arena, sentences, " ");
}

struct table waiting_remarks(struct sheet *sheet)
{
    struct arena *arena = &sheet->arena;
    struct answer answer = sheet_ask(sheet);
    struct table table = remarks_table(answer.view.names_contexts);
    explanation_list explanations = ask_why(&answer, (struct pod_name){0});
    for (size_t i = 0; i < explanations.len; i++) {
        const struct explanation *explanation = explanations.items[i];
        const struct diagnosis *diagnosis = explanation->diagnosis;
        struct cell verdict = verdict_cell(diagnosis->verdict);
        struct row pod = {.context = explanation->context, .pod = explanation->pod};
        remarks_add(arena, &table, diagnosis->whatif->snapshot->now,
                    (struct remark){
                        .subject = subject_of_row(&pod),
                        .label = verdict.text,
                        .style = verdict.style,
                        .text = str_copy(arena, diagnosis->summary),
                        .advice = advice_text(arena, diagnosis),
                        .at = explanation->pod->meta.created_at,
                    });
    }
    answer_free(&answer);
    return table;
}

static void note_explanation(struct sheet *sheet, const struct explanation *explanation)
{
    struct arena *arena = &sheet->arena;
    const struct diagnosis *diagnosis = explanation->diagnosis;
    sheet_add_fact(sheet, "Verdict", CELL_TEXT, verdict_cell(diagnosis->verdict));
    sheet_add_note(sheet, str_format(arena, "It %.*s", STR_ARG(diagnosis->summary)), STYLE_PLAIN);
    sheet_add_note(sheet, advice_text(arena, diagnosis), STYLE_PLAIN);
    struct str said = opinion_message(explanation);
    if (said.len)
        sheet_add_note(sheet, str_format(arena, "The scheduler: %.*s", STR_ARG(said)), STYLE_FAINT);
    sheet_add_note(sheet, opinion_comment(arena, explanation), STYLE_FAINT);
    if (diagnosis->not_checked.len)
        sheet_add_note(sheet,
                       str_format(arena, "Not checked: %s.",
                                  str_join(arena, diagnosis->not_checked, "; ").ptr),
                       STYLE_FAINT);
}

struct table obstacle_remarks(struct sheet *sheet, struct str context, const struct pod *pod)
{
    struct arena *arena = &sheet->arena;
    struct table table = remarks_table(false);
    struct answer answer = sheet_ask(sheet);
    explanation_list explanations =
        ask_why(&answer, (struct pod_name){pod->meta.namespace, pod->meta.name});
    /* Another cluster may have a pod of the same name. */
    VEC_KEEP(const struct explanation *, each, &explanations, (*each)->pod == pod);
    const struct explanation *explanation = explanations.items[0];
    note_explanation(sheet, explanation);
    FOR_EACH (const struct attempt, attempt, explanation->diagnosis->attempts) {
        remarks_add(
            arena, &table, sheet->world->now,
            (struct remark){
                .subject = {context, .node = attempt->node->name},
                .label = !attempt->obstacles                           ? STR("yes")
                         : attempt_outcome(attempt) == OUTCOME_UNKNOWN ? STR("")
                                                                       : STR("no"),
                .style = attempt->obstacles ? STYLE_CAUTION : STYLE_GOOD,
                .text = str_join(
                    arena, schedule_reasons(explanation->diagnosis->whatif, arena, attempt), "; "),
            });
    }
    answer_free(&answer);
    return table;
}
