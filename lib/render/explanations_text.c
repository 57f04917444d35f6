#include "advice/cause.h"
#include "advice/opinion.h"
#include "advice/room_text.h"
#include "judge/story.h"
#include "render/node_lines.h"
#include "render/placement_text.h"
#include "render/prose.h"

/* The verdict, its cause and the remedy come within so many lines. */
#define LINES_OF_ANSWER 5

/* With more different answers than these, each cause is told of only once. */
#define MOST_PARAGRAPHS 6

static void say_room(struct prose *prose, const struct diagnosis *diagnosis)
{
    struct room_text text = room_text(&prose->arena, diagnosis);
    if (text.heading.len || text.notes.len || diagnosis->remarks.len)
        prose_skip_line(prose);
    if (text.heading.len)
        prose_say(prose, 0, STYLE_PLAIN, "%s", text.heading.ptr);
    prose_say_all(prose, 2, text.moves);
    prose_say_all(prose, 0, text.notes);
    prose_suggest(prose, text.follow_up);
}

/* The node where room can be made comes first, and then those that have the most left. */
static int64_t nearness_of(const struct diagnosis *diagnosis, const struct attempt *attempt)
{
    const struct gpu_node *node = attempt->node->gpus;
    if (diagnosis->room && str_equal(diagnosis->room->node, attempt->node->name))
        return INT64_MAX;
    return attempt->obstacles == OBSTACLE_FULL ? node->largest_free_mib.value : 0;
}

static void say_nodes(struct prose *prose, const struct diagnosis *diagnosis)
{
    struct arena *arena = &prose->arena;
    node_line_list lines = {0};
    attempt_list attempts = diagnosis_attempts(arena, diagnosis);
    FOR_EACH (const struct attempt, attempt, attempts) {
        struct str text =
            str_join(arena, schedule_reasons(diagnosis->whatif, arena, attempt), "; ");
        VEC_PUSH(arena, &lines,
                 (struct node_line){attempt->node->name, attempt->obstacles,
                                    str_or(text, STR("the pod fits")),
                                    nearness_of(diagnosis, attempt)});
    }
    say_node_lines(prose, lines);
}

static void say_scheduler(struct prose *prose, const struct explanation *explanation)
{
    struct str message = opinion_message(explanation);
    struct str comment = opinion_comment(&prose->arena, explanation);
    if (message.len || comment.len)
        prose_skip_line(prose);
    if (message.len)
        prose_quote(prose, "The scheduler last said:", message);
    if (comment.len)
        prose_say(prose, 0, STYLE_PLAIN, "%.*s", STR_ARG(comment));
}

static struct str names_of(struct prose *prose, explanation_list members)
{
    struct arena *arena = &prose->arena;
    str_list names = {0};
    for (size_t i = 0; i < members.len; i++)
        VEC_PUSH(arena, &names,
                 prose_name(prose, members.items[i]->context, members.items[i]->pod->meta.key));
    return prose->look->is_wide ? str_join(arena, names, ", ") : format_some(arena, names);
}

static struct str verdict_of(struct arena *arena, const struct diagnosis *diagnosis)
{
    return str_format(arena, "%s (%s):", verdict_name(diagnosis->verdict), diagnosis->cause);
}

static void say_answer(struct prose *prose, size_t indent, const struct pod_class *pod_class)
{
    struct arena *arena = &prose->arena;
    const struct diagnosis *diagnosis = pod_class->diagnosis;
    struct paragraph verdict = {indent,
                                verdict_of(arena, diagnosis),
                                verdict_style(diagnosis->verdict),
                                names_of(prose, pod_class->members),
                                STYLE_HEADING,
                                ROLE_HEADING};
    struct paragraph summary = {
        indent, .text = str_format(arena, "%s %.*s", pod_class->members.len == 1 ? "It" : "Each",
                                   STR_ARG(diagnosis->summary))};
    struct paragraph remedy = {
        indent, .text = str_format(arena, "To do: %s", diagnosis_remedy(arena, diagnosis).ptr)};
    /* Names from the cluster can make a summary of any length. */
    bool is_long = !prose->look->is_markdown && pod_class->members.len == 1 &&
                   prose_line_count(prose, verdict) + prose_line_count(prose, summary) +
                           prose_line_count(prose, remedy) >
                       LINES_OF_ANSWER;
    prose_write(prose, verdict);
    prose_write(prose, is_long ? remedy : summary);
    prose_write(prose, is_long ? summary : remedy);
}

/* The explanation is NULL unless there is just one pod. */
static void say_details(struct prose *prose, const struct diagnosis *diagnosis,
                        const struct explanation *explanation)
{
    if (diagnosis->attempts.len && diagnosis->info->pod->node_name.len == 0) {
        prose_skip_line(prose);
        say_nodes(prose, diagnosis);
    }
    say_room(prose, diagnosis);
    prose_say_all(prose, 0, diagnosis->remarks);
    if (explanation)
        say_scheduler(prose, explanation);
    if (diagnosis->not_checked.len)
        prose_skip_line(prose);
    prose_say_not_checked(prose, 0, diagnosis->not_checked);
}

static void say_in_full(struct prose *prose, const struct pod_class *pod_class)
{
    say_answer(prose, 0, pod_class);
    say_details(prose, pod_class->diagnosis,
                pod_class->members.len == 1 ? pod_class->members.items[0] : NULL);
}

static struct story say_job_answer(struct prose *prose, size_t indent,
                                   const struct judgement *judgement)
{
    struct arena *arena = &prose->arena;
    const struct job *job = judgement->job;
    struct story story = judgement_story(arena, judgement);
    bool runs = judgement->hold == HOLD_NONE;
    prose_write(prose, (struct paragraph){
                           indent,
                           runs ? STR("running:")
                                : str_format(arena, "%s (%s):", verdict_name(judgement->verdict),
                                             judgement->cause),
                           runs ? STYLE_GOOD : verdict_style(judgement->verdict),
                           prose_name(prose, job->snapshot->context, job_key(arena, job)),
                           STYLE_HEADING, ROLE_HEADING});
    prose_say(prose, indent, STYLE_PLAIN, "It %.*s", STR_ARG(story.summary));
    if (story.remedy.len)
        prose_say(prose, indent, STYLE_PLAIN, "To do: %.*s", STR_ARG(story.remedy));
    return story;
}

static void say_job_in_full(struct prose *prose, const struct judgement *judgement)
{
    struct story story = say_job_answer(prose, 0, judgement);
    if (story.remarks.len || story.follow_up.words.len)
        prose_skip_line(prose);
    prose_say_all(prose, 0, story.remarks);
    prose_suggest(prose, story.follow_up);
    if (story.message.len) {
        prose_skip_line(prose);
        prose_quote(prose, "Its queue last said:", story.message);
    }
    const struct specimen *next = judgement->next;
    if (judgement->hold == HOLD_POD) {
        say_details(prose, next->diagnosis, next->explanation);
    } else if (next && next->explanation && !pod_constraints(next->explanation->pod)->gates.len) {
        /* What it says is of the whole job, with which the pod's own verdict has nothing to do. */
        struct explanation heard = *next->explanation;
        heard.agreement = AGREEMENT_NONE;
        if (!str_equal(opinion_message(&heard), story.message))
            say_scheduler(prose, &heard);
    }
}

/* With many jobs, one is told of for each cause, and the others are named. */
static void say_jobs_in_brief(struct prose *prose, judgement_list jobs)
{
    bool *is_told = arena_array(&prose->arena, jobs.len, sizeof(bool));
    for (size_t i = 0; i < jobs.len; i++) {
        const struct judgement *told = jobs.items[i];
        if (is_told[i])
            continue;
        say_job_answer(prose, 2, told);
        str_list others = {0};
        for (size_t j = i + 1; jobs.len > MOST_PARAGRAPHS && j < jobs.len; j++) {
            const struct judgement *other = jobs.items[j];
            if (other->verdict != told->verdict || !str_is(str_from(other->cause), told->cause))
                continue;
            is_told[j] = true;
            VEC_PUSH(&prose->arena, &others,
                     prose_name(prose, other->job->snapshot->context,
                                job_key(&prose->arena, other->job)));
        }
        if (others.len)
            prose_say(prose, 2, STYLE_PLAIN, "The same cause holds up %s: %s.",
                      format_count(&prose->arena, others.len, "other job").ptr,
                      format_some(&prose->arena, others).ptr);
        prose_skip_line(prose);
    }
}

/* A class, and the pods of other classes that are only counted with it. */
struct topic {
    const struct pod_class *told;
    explanation_list others;
};

typedef VEC(struct topic) topic_list;

static struct topic *topic_of_cause(topic_list topics, const struct diagnosis *diagnosis)
{
    FOR_EACH (struct topic, topic, topics)
        if (str_is(str_from(topic->told->diagnosis->cause), diagnosis->cause))
            return topic;
    return NULL;
}

static topic_list choose_topics(struct arena *arena, pod_class_list classes)
{
    topic_list topics = {0};
    FOR_EACH (const struct pod_class, pod_class, classes) {
        struct topic *topic =
            classes.len > MOST_PARAGRAPHS ? topic_of_cause(topics, pod_class->diagnosis) : NULL;
        if (!topic)
            VEC_PUSH(arena, &topics, (struct topic){.told = pod_class});
        for (size_t i = 0; topic && i < pod_class->members.len; i++)
            VEC_PUSH(arena, &topic->others, pod_class->members.items[i]);
    }
    return topics;
}

static void say_in_brief(struct prose *prose, pod_class_list classes)
{
    topic_list topics = choose_topics(&prose->arena, classes);
    FOR_EACH (const struct topic, topic, topics) {
        const struct diagnosis *diagnosis = topic->told->diagnosis;
        say_answer(prose, 2, topic->told);
        if (diagnosis->verdict == VERDICT_FITS)
            prose_say_not_checked(prose, 2, diagnosis->not_checked);
        if (topic->others.len)
            prose_say(prose, 2, STYLE_PLAIN, "The same cause holds up %s: %s.",
                      format_count(&prose->arena, topic->others.len, "other pod").ptr,
                      names_of(prose, topic->others).ptr);
        prose_skip_line(prose);
    }
}

/* The pods of any other job tell all that there is to it. */
static bool is_told_as_a_job(const struct reasons *reasons, const struct judgement *judgement)
{
    if (reasons->scope != OF_ALL)
        return reasons->scope == OF_A_JOB;
    bool has_waiting_pod = judgement->next && judgement->next->explanation;
    return !has_waiting_pod || (judgement->hold != HOLD_POD && judgement->hold != HOLD_DOUBT);
}

/* Those of the table that no job is told of for. */
static explanation_list pods_to_tell(struct arena *arena, const struct table *table,
                                     judgement_list told)
{
    struct map covered = {0};
    FOR_EACH (struct judgement *const, judgement, told)
        FOR_EACH (const struct pod *const, pod, (*judgement)->job->pods)
            map_put(&covered, pointer_key(pod), *judgement);
    explanation_list explanations = {0};
    FOR_EACH (const struct row, row, table->rows)
        if (row->pod && !map_get(&covered, pointer_key(&row->pod)))
            VEC_PUSH(arena, &explanations, row->explanation);
    map_free(&covered);
    return explanations;
}

static void say_how_many(struct prose *prose, size_t jobs, size_t pods)
{
    struct arena *arena = &prose->arena;
    if (jobs == 0)
        prose_say(prose, 0, STYLE_FAINT,
                  "%zu pods wait. Name one to see its nodes, or add -d for all.", pods);
    else
        prose_say(prose, 0, STYLE_FAINT, "%s%s%s wait. Name one to see more, or add -d for all.",
                  format_count(arena, jobs, "job").ptr, pods ? " and " : "",
                  pods ? format_count(arena, pods, "other pod").ptr : "");
}

static void say_all_in_full(struct prose *prose, judgement_list jobs, pod_class_list classes)
{
    for (size_t i = 0; i < jobs.len + classes.len; i++) {
        if (i)
            prose_skip_line(prose);
        if (i < jobs.len)
            say_job_in_full(prose, jobs.items[i]);
        else
            say_in_full(prose, &classes.items[i - jobs.len]);
        arena_reset(&prose->arena);
        buf_checkpoint(prose->out);
    }
}

void render_explanations(struct buf *out, const struct reasons *reasons, const struct table *table,
                         const struct look *look)
{
    struct arena arena = {0};
    struct prose prose = {out, look, .names_contexts = table->names_contexts};
    judgement_list jobs = {0};
    FOR_EACH (struct judgement *const, judgement, reasons->jobs)
        if (is_told_as_a_job(reasons, *judgement))
            VEC_PUSH(&arena, &jobs, *judgement);
    explanation_list pods = pods_to_tell(&arena, table, jobs);
    pod_class_list classes = explanations_by_diagnosis(&arena, pods);

    if (look->is_wide || reasons->scope != OF_ALL || jobs.len + pods.len <= 1) {
        say_all_in_full(&prose, jobs, classes);
    } else {
        say_jobs_in_brief(&prose, jobs);
        say_in_brief(&prose, classes);
        if (!look->is_markdown)
            say_how_many(&prose, jobs.len, pods.len);
    }
    arena_free(&prose.arena);
    arena_free(&arena);
}
