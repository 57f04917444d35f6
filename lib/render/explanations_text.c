#include "render/node_lines.h"
#include "render/page.h"
#include "render/placement_text.h"

/* Unless the look is wide. */
#define MOST_PODS_NAMED 12
#define MOST_LINES_OF_OTHER_SCHEMES 2

static struct str prospect_text(struct arena *arena, const struct room *room,
                                const struct leaver *leaver)
{
    static const char *const texts[] = {
        [PROSPECT_UNKNOWN] = "may or may not fit elsewhere",
        [PROSPECT_NO_GPU] = "needs no GPU, and frees other resources",
        [PROSPECT_TERMINATING] = "is terminating already",
        [PROSPECT_ELSEWHERE] = "could move to another card of this node",
        [PROSPECT_NOWHERE] = "would fit nowhere else",
    };
    if (leaver->new_node.len && !str_equal(leaver->new_node, room->node))
        return str_format(arena, "would fit on %.*s", STR_ARG(leaver->new_node));
    return str_from(texts[leaver->prospect]);
}

static void say_room(struct page *page, size_t indent, const struct diagnosis *diagnosis,
                     const char *whom)
{
    struct arena *arena = &page->arena;
    const struct room *room = diagnosis->room;
    if (!room) {
        page_say(page, indent, STYLE_PLAIN,
                 "No set of pods was found whose leaving would make room.");
        return;
    }
    page_say(page, indent, STYLE_PLAIN,
             "To make room for %s on %.*s, %s would have to leave%s:", whom, STR_ARG(room->node),
             format_count(arena, room->leavers.len, "pod").ptr,
             room->is_fewest ? "" : " (fewer may do; not every choice was tried)");
    FOR_EACH (const struct leaver, leaver, room->leavers)
        page_say(page, indent + 2, STYLE_PLAIN, "%.*s%s %s", STR_ARG(leaver->pod->meta.key),
                 leaver->held_mib.value
                     ? str_format(arena, " (%s)", format_size(arena, leaver->held_mib).ptr).ptr
                     : "",
                 prospect_text(arena, room, leaver).ptr);
}

static bool is_of_another_scheme(const struct attempt *attempt)
{
    return attempt->obstacles & OBSTACLE_KIND && !attempt->ask && attempt->host->node->scheme;
}

static void say_nodes(struct page *page, const struct diagnosis *diagnosis)
{
    struct arena *arena = &page->arena;
    str_list others = {0};
    FOR_EACH (const struct attempt, attempt, diagnosis->attempts)
        if (is_of_another_scheme(attempt))
            VEC_PUSH(arena, &others, attempt->host->node->name);
    bool folds_others = others.len > MOST_LINES_OF_OTHER_SCHEMES && !page->look->is_wide;

    node_line_list lines = {0};
    FOR_EACH (const struct attempt, attempt, diagnosis->attempts) {
        if (folds_others && is_of_another_scheme(attempt))
            continue;
        struct str text = str_join(arena, attempt_reasons(diagnosis->placer, arena, attempt), "; ");
        VEC_PUSH(arena, &lines,
                 (struct node_line){attempt->host->node->name, attempt->obstacles,
                                    str_or(text, STR("it fits"))});
    }
    say_node_lines(page, lines);
    if (folds_others)
        page_say(page, 2, STYLE_PLAIN, "%zu nodes offer their GPUs in another way (%s)", others.len,
                 format_some(arena, others).ptr);
}

static void say_scheduler(struct page *page, const struct explanation *explanation)
{
    const struct condition *word = explanation->last_word;
    struct str opinion = explanation_opinion(&page->arena, explanation);
    if (word || opinion.len)
        page_skip_line(page);
    if (word) {
        page_say(page, 0, STYLE_PLAIN, "The scheduler last said:");
        page_say(page, 2, STYLE_FAINT, "%.*s", STR_ARG(str_or(word->message, word->reason)));
    }
    if (opinion.len)
        page_say(page, 0, STYLE_PLAIN, "%.*s", STR_ARG(opinion));
}

static void say_in_full(struct page *page, const struct explanation *explanation)
{
    const struct diagnosis *diagnosis = explanation->diagnosis;
    page_say(page, 0, STYLE_HEADING, "%.*s %.*s",
             STR_ARG(page_name(page, explanation->context, explanation->pod->meta.key)),
             STR_ARG(diagnosis->summary));
    page_say_all(page, 0, diagnosis->remarks);
    if (diagnosis->attempts.len && explanation->pod->node_name.len == 0) {
        page_skip_line(page);
        say_nodes(page, diagnosis);
    }
    if (diagnosis->verdict == VERDICT_NOT_NOW) {
        page_skip_line(page);
        say_room(page, 0, diagnosis, "it");
    }
    say_scheduler(page, explanation);
    page_skip_line(page);
    page_say_not_checked(page, 0, diagnosis->not_checked);
    page_say(page, 0, verdict_style(diagnosis->verdict), "Verdict: %s (%s)",
             verdict_name(diagnosis->verdict), diagnosis->cause);
}

static struct str names_of(struct page *page, explanation_list members)
{
    str_list names = {0};
    size_t shown = page->look->is_wide ? members.len : MIN(members.len, MOST_PODS_NAMED);
    for (size_t i = 0; i < shown; i++)
        VEC_PUSH(&page->arena, &names, members.items[i]->pod->meta.key);
    struct str text = str_join(&page->arena, names, ", ");
    if (shown < members.len)
        text = str_format(&page->arena, "%s and %zu more", text.ptr, members.len - shown);
    return page_name(page, members.items[0]->context, text);
}

static void say_in_brief(struct page *page, const struct cohort *cohort)
{
    const struct diagnosis *diagnosis = cohort->diagnosis;
    bool is_one = cohort->members.len == 1;
    struct str verdict = str_format(&page->arena, "%s:", verdict_name(diagnosis->verdict));
    page_write(page, (struct paragraph){2, verdict, verdict_style(diagnosis->verdict),
                                        names_of(page, cohort->members), STYLE_HEADING});
    page_say(page, 2, STYLE_PLAIN, "%s %.*s", is_one ? "It" : "Each", STR_ARG(diagnosis->summary));
    page_say_all(page, 2, diagnosis->remarks);
    if (page->look->is_wide)
        say_nodes(page, diagnosis);
    if (diagnosis->verdict == VERDICT_NOT_NOW)
        say_room(page, 2, diagnosis, is_one ? "it" : "one");
    page_say_not_checked(page, 2, diagnosis->not_checked);
}

void render_explanations(struct buf *out, const struct table *table, const struct look *look)
{
    struct page page = {out, look, .names_contexts = table->names_contexts};
    explanation_list explanations = {0};
    FOR_EACH (const struct row, row, table->rows)
        VEC_PUSH(&page.arena, &explanations, row->explanation);
    cohort_list cohorts = cohorts_of(&page.arena, explanations);
    FOR_EACH (const struct cohort, cohort, cohorts) {
        if (cohort != cohorts.items)
            page_skip_line(&page);
        if (explanations.len == 1)
            say_in_full(&page, explanations.items[0]);
        else
            say_in_brief(&page, cohort);
    }
    arena_free(&page.arena);
}
