#include "render/node_lines.h"
#include "render/placement_text.h"
#include "render/prose.h"

/* Unless the look is wide. */
#define MOST_PODS_NAMED 12
#define MOST_LINES_OF_OTHER_SCHEMES 2

static struct str outcome_text(struct arena *arena, const struct room *room,
                               const struct move *move)
{
    static const char *const texts[] = {
        [MOVE_UNKNOWN] = "may or may not fit elsewhere",
        [MOVE_NO_GPU] = "needs no GPU, and frees other resources",
        [MOVE_TERMINATING] = "is terminating already",
        [MOVE_FITS] = "could move to another card of this node",
        [MOVE_NOWHERE] = "would fit nowhere else",
    };
    if (move->new_node.len && !str_equal(move->new_node, room->node))
        return str_format(arena, "would fit on %.*s", STR_ARG(move->new_node));
    return str_from(texts[move->outcome]);
}

str_list room_lines(struct arena *arena, const struct diagnosis *diagnosis, const char *whom)
{
    str_list lines = {0};
    const struct room *room = diagnosis->room;
    if (!room) {
        if (diagnosis->verdict == VERDICT_NOT_NOW)
            VEC_PUSH(arena, &lines, STR("No set of pods was found whose leaving would make room."));
        return lines;
    }
    str_list_add(arena, &lines, "To make room for %s on %.*s, %s would have to leave%s:", whom,
                 STR_ARG(room->node), format_count(arena, room->moves.len, "pod").ptr,
                 room->is_fewest ? "" : " (fewer may do; not every choice was tried)");
    FOR_EACH (const struct move, move, room->moves)
        str_list_add(arena, &lines, "%.*s%s %s", STR_ARG(move->pod->meta.key),
                     move->held_mib.value
                         ? str_format(arena, " (%s)", format_size(arena, move->held_mib).ptr).ptr
                         : "",
                     outcome_text(arena, room, move).ptr);
    return lines;
}

static void say_room(struct prose *prose, size_t indent, const struct diagnosis *diagnosis,
                     const char *whom)
{
    str_list lines = room_lines(&prose->arena, diagnosis, whom);
    for (size_t i = 0; i < lines.len; i++)
        prose_say(prose, i ? indent + 2 : indent, STYLE_PLAIN, "%s", lines.items[i].ptr);
}

static bool is_of_another_scheme(const struct attempt *attempt)
{
    return attempt->obstacles & OBSTACLE_KIND && !attempt->request && attempt->node->gpus->scheme;
}

static void say_nodes(struct prose *prose, const struct diagnosis *diagnosis)
{
    struct arena *arena = &prose->arena;
    str_list others = {0};
    FOR_EACH (const struct attempt, attempt, diagnosis->attempts)
        if (is_of_another_scheme(attempt))
            VEC_PUSH(arena, &others, attempt->node->name);
    bool folds_others = others.len > MOST_LINES_OF_OTHER_SCHEMES && !prose->look->is_wide;

    node_line_list lines = {0};
    FOR_EACH (const struct attempt, attempt, diagnosis->attempts) {
        if (folds_others && is_of_another_scheme(attempt))
            continue;
        struct str text =
            str_join(arena, schedule_reasons(diagnosis->whatif, arena, attempt), "; ");
        VEC_PUSH(arena, &lines,
                 (struct node_line){attempt->node->name, attempt->obstacles,
                                    str_or(text, STR("it fits"))});
    }
    say_node_lines(prose, lines);
    if (folds_others)
        prose_say(prose, 2, STYLE_PLAIN, "%zu nodes offer their GPUs in another way (%s)",
                  others.len, format_some(arena, others).ptr);
}

static void say_scheduler(struct prose *prose, const struct explanation *explanation)
{
    const struct condition *condition = explanation->condition;
    struct str opinion = explanation_opinion(&prose->arena, explanation);
    if (condition || opinion.len)
        prose_skip_line(prose);
    if (condition) {
        prose_say(prose, 0, STYLE_PLAIN, "The scheduler last said:");
        prose_say(prose, 2, STYLE_FAINT, "%.*s",
                  STR_ARG(str_or(condition->message, condition->reason)));
    }
    if (opinion.len)
        prose_say(prose, 0, STYLE_PLAIN, "%.*s", STR_ARG(opinion));
}

static void say_in_full(struct prose *prose, const struct explanation *explanation)
{
    const struct diagnosis *diagnosis = explanation->diagnosis;
    prose_say(prose, 0, STYLE_HEADING, "%.*s %.*s",
              STR_ARG(prose_name(prose, explanation->context, explanation->pod->meta.key)),
              STR_ARG(diagnosis->summary));
    prose_say_all(prose, 0, diagnosis->remarks);
    if (diagnosis->attempts.len && explanation->pod->node_name.len == 0) {
        prose_skip_line(prose);
        say_nodes(prose, diagnosis);
    }
    if (diagnosis->verdict == VERDICT_NOT_NOW) {
        prose_skip_line(prose);
        say_room(prose, 0, diagnosis, "it");
    }
    say_scheduler(prose, explanation);
    prose_skip_line(prose);
    prose_say_not_checked(prose, 0, diagnosis->not_checked);
    prose_say(prose, 0, verdict_style(diagnosis->verdict), "Verdict: %s (%s)",
              verdict_name(diagnosis->verdict), diagnosis->cause);
}

static struct str names_of(struct prose *prose, explanation_list members)
{
    str_list names = {0};
    size_t shown = prose->look->is_wide ? members.len : MIN(members.len, MOST_PODS_NAMED);
    for (size_t i = 0; i < shown; i++)
        VEC_PUSH(&prose->arena, &names, members.items[i]->pod->meta.key);
    struct str text = str_join(&prose->arena, names, ", ");
    if (shown < members.len)
        text = str_format(&prose->arena, "%s and %zu more", text.ptr, members.len - shown);
    return prose_name(prose, members.items[0]->context, text);
}

static void say_in_brief(struct prose *prose, const struct pod_class *pod_class)
{
    const struct diagnosis *diagnosis = pod_class->diagnosis;
    bool is_one = pod_class->members.len == 1;
    struct str verdict = str_format(&prose->arena, "%s:", verdict_name(diagnosis->verdict));
    prose_write(prose, (struct paragraph){2, verdict, verdict_style(diagnosis->verdict),
                                          names_of(prose, pod_class->members), STYLE_HEADING});
    prose_say(prose, 2, STYLE_PLAIN, "%s %.*s", is_one ? "It" : "Each",
              STR_ARG(diagnosis->summary));
    prose_say_all(prose, 2, diagnosis->remarks);
    if (prose->look->is_wide)
        say_nodes(prose, diagnosis);
    say_room(prose, 2, diagnosis, is_one ? "it" : "one");
    prose_say_not_checked(prose, 2, diagnosis->not_checked);
}

void render_explanations(struct buf *out, const struct table *table, const struct look *look)
{
    struct prose prose = {out, look, .names_contexts = table->names_contexts};
    explanation_list explanations = {0};
    FOR_EACH (const struct row, row, table->rows)
        VEC_PUSH(&prose.arena, &explanations, row->explanation);
    pod_class_list classes = explanations_by_diagnosis(&prose.arena, explanations);
    FOR_EACH (const struct pod_class, pod_class, classes) {
        if (pod_class != classes.items)
            prose_skip_line(&prose);
        if (explanations.len == 1)
            say_in_full(&prose, explanations.items[0]);
        else
            say_in_brief(&prose, pod_class);
    }
    arena_free(&prose.arena);
}
