/* The answers of `why` as remarks. Nothing else in the live view knows how pods are placed. */
#include "advice/cause.h"
#include "advice/opinion.h"
#include "advice/room_text.h"
#include "question/why.h"
#include "tui/remarks.h"

static struct cell verdict_cell(enum verdict verdict)
{
    return cell_text(str_from(verdict_name(verdict)), verdict_style(verdict));
}

/* The remedy, the room, and the remarks with growth among them. */
static struct str advice_text(const struct sheet *sheet, struct arena *arena,
                              const struct diagnosis *diagnosis)
{
    str_list sentences = {0};
    struct room_text room = room_text(arena, diagnosis);
    VEC_PUSH(arena, &sentences, diagnosis_remedy(arena, diagnosis));
    if (room.heading.len)
        str_list_add(arena, &sentences, "%s %s.", room.heading.ptr,
                     str_join(arena, room.moves, "; ").ptr);
    VEC_PUSH_ALL(arena, &sentences, room.notes);
    VEC_PUSH_ALL(arena, &sentences, diagnosis->remarks);
    if (room.follow_up.words.len)
        VEC_PUSH(arena, &sentences, sheet_follow_up(sheet, arena, room.follow_up));
    return str_join(arena, sentences, " ");
}

void ask_waiting_remarks(struct sheet *sheet, const struct subject *about)
{
    (void)about;
    struct arena scratch = {0};
    struct answer answer = sheet_ask(sheet, &scratch);
    explanation_list explanations = ask_why(&answer, (struct job_name){0}).pods;
    for (size_t i = 0; i < explanations.len; i++) {
        const struct explanation *explanation = explanations.items[i];
        const struct diagnosis *diagnosis = explanation->diagnosis;
        struct cell verdict = verdict_cell(diagnosis->verdict);
        struct row pod = {.context = explanation->context, .pod = explanation->pod};
        remarks_add(&sheet->arena, &sheet->table, diagnosis->whatif->snapshot->now,
                    (struct remark){
                        .subject = subject_of_row(&pod),
                        .label = verdict.text,
                        .style = verdict.style,
                        .text = diagnosis->summary,
                        .advice = advice_text(sheet, &scratch, diagnosis),
                        .at = explanation->pod->meta.created_at,
                    });
    }
    answer_free(&answer);
    arena_free(&scratch);
}

static void note_explanation(struct sheet *sheet, const struct explanation *explanation)
{
    struct arena *arena = &sheet->arena;
    const struct diagnosis *diagnosis = explanation->diagnosis;
    sheet_add_fact(sheet, "Verdict", CELL_TEXT, verdict_cell(diagnosis->verdict));
    sheet_add_note(sheet, str_format(arena, "It %.*s", STR_ARG(diagnosis->summary)), STYLE_PLAIN);
    sheet_add_note(sheet, advice_text(sheet, arena, diagnosis), STYLE_PLAIN);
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

static void add_obstacles(struct sheet *sheet, struct arena *scratch,
                          const struct explanation *explanation)
{
    const struct diagnosis *diagnosis = explanation->diagnosis;
    attempt_list attempts = diagnosis_attempts(&sheet->arena, diagnosis);
    FOR_EACH (const struct attempt, attempt, attempts) {
        str_list reasons = schedule_reasons(diagnosis->whatif, scratch, attempt);
        remarks_add(&sheet->arena, &sheet->table, sheet->world->now,
                    (struct remark){
                        .subject = {explanation->context, .node = attempt->node->name},
                        .label = !attempt->obstacles                           ? STR("yes")
                                 : attempt_outcome(attempt) == OUTCOME_UNKNOWN ? STR("")
                                                                               : STR("no"),
                        .style = attempt->obstacles ? STYLE_CAUTION : STYLE_GOOD,
                        .text = str_join(scratch, reasons, "; "),
                    });
    }
}

void ask_obstacle_remarks(struct sheet *sheet, const struct subject *about)
{
    struct arena scratch = {0};
    struct answer answer = sheet_ask(sheet, &scratch);
    explanation_list explanations =
        ask_why(&answer, (struct job_name){about->namespace, STR("pod"), about->pod}).pods;
    /* Another cluster may have a pod of the same name. */
    VEC_KEEP(const struct explanation *, each, &explanations,
             str_equal((*each)->context, about->context));
    if (explanations.len) {
        note_explanation(sheet, explanations.items[0]);
        add_obstacles(sheet, &scratch, explanations.items[0]);
    }
    answer_free(&answer);
    arena_free(&scratch);
}
