/* The answers of `jobs` and `queues`, and of `why` for one job, as sheets. */
#include "report/jobs.h"
#include "health/reason.h"
#include "judge/story.h"
#include "question/queues.h"
#include "question/why.h"
#include "report/queues.h"
#include "tui/remarks.h"

/* Thousands of stories would take too long, and only the row at the cursor shows one. */
#define MOST_STORIES 500
_Static_assert(MOST_STORIES <= MOST_JOBS_IN_FULL, "an abridged judgement has no story");

static struct remark remark_on_job(struct arena *arena, const struct judgement *judgement,
                                   bool has_story)
{
    const struct job *job = judgement->job;
    struct story story = has_story ? judgement_story(arena, judgement) : (struct story){0};
    struct str name = job_short_key(arena, job);
    return (struct remark){
        .subject = {job->snapshot->context, .namespace = job->namespace, .topic = name},
        .text = has_story ? str_format(arena, "%s %.*s", name.ptr, STR_ARG(story.summary))
                          : STR("Enter tells more."),
        .advice = story.remedy,
    };
}

void ask_job_rows(struct sheet *sheet, const struct subject *about)
{
    (void)about;
    struct arena scratch = {0};
    struct answer answer = sheet_ask(sheet, &scratch);
    judgement_list jobs = ask_jobs(&answer);
    struct table table = jobs_table(&scratch, &answer.view, jobs);
    table.columns = sheet->world->job_columns;
    sheet->table = table_freeze(&sheet->arena, &table);
    for (size_t i = 0; i < jobs.len; i++)
        remark_attach(&sheet->arena, &sheet->table.rows.items[i],
                      remark_on_job(&scratch, jobs.items[i], jobs.len <= MOST_STORIES));
    sheet_add_warnings(sheet, &answer);
    answer_free(&answer);
    arena_free(&scratch);
}

void ask_queue_rows(struct sheet *sheet, const struct subject *about)
{
    (void)about;
    struct arena scratch = {0};
    struct answer answer = sheet_ask(sheet, &scratch);
    struct table table = queues_table(&scratch, &answer.view, ask_queues(&answer), QUEUES_AS_TREE);
    sheet->table = table_freeze(&sheet->arena, &table);
    /* Queues seldom come or go, so a row's place is enough to keep the cursor on it. */
    FOR_EACH (struct row, row, sheet->table.rows)
        remark_attach(
            &sheet->arena, row,
            (struct remark){.subject.topic = str_format(&scratch, "%020zu", row->position)});
    sheet_add_warnings(sheet, &answer);
    answer_free(&answer);
    arena_free(&scratch);
}

static void note_story(struct sheet *sheet, struct arena *scratch,
                       const struct judgement *judgement)
{
    struct arena *arena = &sheet->arena;
    struct story story = judgement_story(scratch, judgement);
    sheet_add_note(sheet, str_format(arena, "It %.*s", STR_ARG(story.summary)), STYLE_PLAIN);
    sheet_add_note(sheet, str_copy(arena, story.remedy), STYLE_PLAIN);
    sheet_add_note(sheet, str_join(arena, story.remarks, " "), STYLE_PLAIN);
    sheet_add_note(sheet, sheet_follow_up(sheet, arena, story.follow_up), STYLE_PLAIN);
    if (story.message.len)
        sheet_add_note(sheet, str_format(arena, "Its queue: %.*s", STR_ARG(story.message)),
                       STYLE_FAINT);
}

static void add_job(struct sheet *sheet, struct answer *answer, struct judgement *judgement)
{
    const struct job *job = judgement->job;
    struct table one = jobs_table(answer->arena, &answer->view, (judgement_list){&judgement, 1});
    sheet_add_facts(
        sheet, job_columns, table_freeze(&sheet->arena, &one).rows.items[0],
        PATTERNS("State", "Verdict", "Cause", "Queue", "Pos", "Pods", "GPUs", "Model", "Age"));
    note_story(sheet, answer->arena, judgement);
    FOR_EACH (const struct pod *const, pod, job->pods) {
        struct remark remark = {
            .subject =
                subject_of_row(&(struct row){.context = job->snapshot->context, .pod = *pod}),
            .text = (*pod)->node_name.len ? pod_status(answer->arena, *pod) : STR("Waiting"),
            .at = (*pod)->meta.created_at,
        };
        remark.subject.node = (*pod)->node_name;
        remarks_add(&sheet->arena, &sheet->table, job->snapshot->now, remark);
    }
}

void ask_job_story(struct sheet *sheet, const struct subject *about)
{
    struct arena scratch = {0};
    struct answer answer = sheet_ask(sheet, &scratch);
    struct job_name name = {.namespace = about->namespace};
    str_cut(about->topic, '/', &name.kind, &name.name);
    judgement_list jobs = ask_why(&answer, name).jobs;
    /* Another cluster may have a job of the same name. */
    VEC_KEEP(struct judgement *, each, &jobs,
             str_equal((*each)->job->snapshot->context, about->context));
    if (jobs.len)
        add_job(sheet, &answer, jobs.items[0]);
    else
        sheet_add_note(sheet, STR("This job has finished, or is gone."), STYLE_CAUTION);
    answer_free(&answer);
    arena_free(&scratch);
}
