#include "advice/cause.h"
#include "advice/opinion.h"
#include "advice/room_text.h"
#include "base/version.h"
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
    if (message.len) {
        prose_say(prose, 0, STYLE_PLAIN, "The scheduler last said:");
        prose_say(prose, 2, STYLE_FAINT, "%.*s", STR_ARG(message));
    }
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
    struct paragraph verdict = {indent, verdict_of(arena, diagnosis),
                                verdict_style(diagnosis->verdict),
                                names_of(prose, pod_class->members), STYLE_HEADING};
    struct paragraph summary = {
        indent, .text = str_format(arena, "%s %.*s", pod_class->members.len == 1 ? "It" : "Each",
                                   STR_ARG(diagnosis->summary))};
    struct paragraph remedy = {
        indent, .text = str_format(arena, "To do: %s", diagnosis_remedy(arena, diagnosis).ptr)};
    /* Names from the cluster can make a summary of any length. */
    bool is_long = pod_class->members.len == 1 && prose_line_count(prose, verdict) +
                                                          prose_line_count(prose, summary) +
                                                          prose_line_count(prose, remedy) >
                                                      LINES_OF_ANSWER;
    prose_write(prose, verdict);
    prose_write(prose, is_long ? remedy : summary);
    prose_write(prose, is_long ? summary : remedy);
}

static void say_in_full(struct prose *prose, const struct pod_class *pod_class)
{
    const struct diagnosis *diagnosis = pod_class->diagnosis;
    say_answer(prose, 0, pod_class);
    if (diagnosis->attempts.len && diagnosis->info->pod->node_name.len == 0) {
        prose_skip_line(prose);
        say_nodes(prose, diagnosis);
    }
    say_room(prose, diagnosis);
    prose_say_all(prose, 0, diagnosis->remarks);
    if (pod_class->members.len == 1)
        say_scheduler(prose, pod_class->members.items[0]);
    if (diagnosis->not_checked.len)
        prose_skip_line(prose);
    prose_say_not_checked(prose, 0, diagnosis->not_checked);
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

static void say_in_brief(struct prose *prose, pod_class_list classes, size_t pod_count)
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
    prose_say(prose, 0, STYLE_FAINT, "%zu pods wait. Name one to see its nodes, or add -d for all.",
              pod_count);
}

/* A pod that was named may be in several clusters. */
static bool is_of_one_pod(explanation_list explanations)
{
    for (size_t i = 1; i < explanations.len; i++)
        if (!str_equal(explanations.items[i]->pod->meta.key, explanations.items[0]->pod->meta.key))
            return false;
    return true;
}

void render_explanations(struct buf *out, const struct table *table, const struct look *look)
{
    struct arena arena = {0};
    struct prose prose = {out, look, .names_contexts = table->names_contexts};
    explanation_list explanations = {0};
    FOR_EACH (const struct row, row, table->rows)
        VEC_PUSH(&arena, &explanations, row->explanation);
    pod_class_list classes = explanations_by_diagnosis(&arena, explanations);

    bool is_brief = !look->is_wide && !is_of_one_pod(explanations);
    if (is_brief)
        say_in_brief(&prose, classes, explanations.len);
    for (size_t i = 0; !is_brief && i < classes.len; i++) {
        if (i)
            prose_skip_line(&prose);
        say_in_full(&prose, &classes.items[i]);
        arena_reset(&prose.arena);
        buf_checkpoint(out);
    }
    arena_free(&prose.arena);
    arena_free(&arena);
}
