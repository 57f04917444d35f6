#include "render/placement_text.h"

#include "render/node_lines.h"
#include "render/prose.h"
#include "render/text_table.h"

#include <inttypes.h>

#define MOST_PODS_NAMED 12

struct page {
    struct buf *out;
    const struct look *look;
    struct arena arena;
    bool names_contexts;
};

PRINTF_LIKE(4, 5)
static void say(struct page *page, size_t indent, enum style style, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str text = str_vformat(&page->arena, format, args);
    va_end(args);
    prose_write(page->out, page->look, (struct paragraph){indent, .text = text, .style = style});
}

static void skip_line(struct page *page)
{
    buf_add_char(page->out, '\n');
}

static struct str in_context(struct page *page, struct str context, struct str name)
{
    return page->names_contexts && context.len
               ? str_format(&page->arena, "%.*s (%.*s)", STR_ARG(name), STR_ARG(context))
               : name;
}

static void say_all(struct page *page, size_t indent, str_list sentences)
{
    FOR_EACH (const struct str, sentence, sentences)
        say(page, indent, STYLE_PLAIN, "%.*s", STR_ARG(*sentence));
}

static void say_not_checked(struct page *page, size_t indent, str_list gaps)
{
    if (gaps.len)
        say(page, indent, STYLE_FAINT, "Not checked: %s.", str_join(&page->arena, gaps, "; ").ptr);
}

static enum style style_of(enum verdict verdict)
{
    return verdict == VERDICT_FITS    ? STYLE_GOOD
           : verdict <= VERDICT_NEVER ? STYLE_BAD
                                      : STYLE_CAUTION;
}

static struct str prospect_text(struct arena *arena, const struct room *room,
                                const struct leaver *leaver)
{
    static const char *const texts[] = {
        [PROSPECT_UNKNOWN] = "may or may not fit elsewhere",
        [PROSPECT_NO_GPU] = "needs no GPU, and frees other resources",
        [PROSPECT_TERMINATING] = "is terminating already",
        [PROSPECT_ELSEWHERE] = "would fit on this node again",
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
        say(page, indent, STYLE_PLAIN, "No set of pods was found whose leaving would make room.");
        return;
    }
    say(page, indent, STYLE_PLAIN, "To make room for %s on %.*s, %s would have to leave%s:", whom,
        STR_ARG(room->node), format_count(arena, room->leavers.len, "pod").ptr,
        room->is_fewest ? "" : " (fewer may do; not every choice was tried)");
    FOR_EACH (const struct leaver, leaver, room->leavers)
        say(page, indent + 2, STYLE_PLAIN, "%.*s%s %s", STR_ARG(leaver->pod->meta.key),
            leaver->held_mib.value
                ? str_format(arena, " (%s)", format_size(arena, leaver->held_mib).ptr).ptr
                : "",
            prospect_text(arena, room, leaver).ptr);
}

static void say_nodes(struct page *page, const struct diagnosis *diagnosis)
{
    struct arena *arena = &page->arena;
    node_line_list lines = {0};
    FOR_EACH (const struct attempt, attempt, diagnosis->attempts) {
        struct str text = str_join(arena, attempt_reasons(diagnosis->placer, arena, attempt), "; ");
        VEC_PUSH(arena, &lines,
                 (struct node_line){attempt->host->node->name, attempt->obstacles,
                                    str_or(text, STR("it fits"))});
    }
    render_node_lines(page->out, arena, lines, page->look);
}

static void say_scheduler(struct page *page, const struct explanation *explanation)
{
    const struct condition *word = explanation->last_word;
    struct str opinion = explanation_opinion(&page->arena, explanation);
    if (word || opinion.len)
        skip_line(page);
    if (word) {
        say(page, 0, STYLE_PLAIN, "The scheduler last said:");
        say(page, 2, STYLE_FAINT, "%.*s", STR_ARG(str_or(word->message, word->reason)));
    }
    if (opinion.len)
        say(page, 0, STYLE_PLAIN, "%.*s", STR_ARG(opinion));
}

static void say_in_full(struct page *page, const struct explanation *explanation)
{
    const struct diagnosis *diagnosis = explanation->diagnosis;
    say(page, 0, STYLE_HEADING, "%.*s %.*s",
        STR_ARG(in_context(page, explanation->context, explanation->pod->meta.key)),
        STR_ARG(diagnosis->summary));
    say_all(page, 0, diagnosis->remarks);
    if (diagnosis->attempts.len && explanation->pod->node_name.len == 0) {
        skip_line(page);
        say_nodes(page, diagnosis);
    }
    if (diagnosis->verdict == VERDICT_NOT_NOW) {
        skip_line(page);
        say_room(page, 0, diagnosis, "it");
    }
    say_scheduler(page, explanation);
    skip_line(page);
    say_not_checked(page, 0, diagnosis->not_checked);
    say(page, 0, style_of(diagnosis->verdict), "Verdict: %s (%s)", verdict_name(diagnosis->verdict),
        diagnosis->cause);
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
    return in_context(page, members.items[0]->context, text);
}

static void say_in_brief(struct page *page, const struct cohort *cohort)
{
    const struct diagnosis *diagnosis = cohort->diagnosis;
    bool is_one = cohort->members.len == 1;
    struct str verdict = str_format(&page->arena, "%s:", verdict_name(diagnosis->verdict));
    prose_write(page->out, page->look,
                (struct paragraph){2, verdict, style_of(diagnosis->verdict),
                                   names_of(page, cohort->members), STYLE_HEADING});
    say(page, 2, STYLE_PLAIN, "%s %.*s", is_one ? "It" : "Each", STR_ARG(diagnosis->summary));
    say_all(page, 2, diagnosis->remarks);
    if (page->look->is_wide)
        say_nodes(page, diagnosis);
    if (diagnosis->verdict == VERDICT_NOT_NOW)
        say_room(page, 2, diagnosis, is_one ? "it" : "one");
    say_not_checked(page, 2, diagnosis->not_checked);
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
            skip_line(&page);
        if (explanations.len == 1)
            say_in_full(&page, explanations.items[0]);
        else
            say_in_brief(&page, cohort);
    }
    arena_free(&page.arena);
}

static struct str wish_text(struct arena *arena, const struct wish *wish)
{
    struct str gpus = wish->gpus == 1 ? STR("one GPU")
                                      : str_format(arena, "each of %" PRId64 " GPUs", wish->gpus);
    struct str memory = wish->mib.known ? format_size(arena, wish->mib) : STR("all memory");
    if (wish->cores.known)
        return str_format(arena, "%s and %" PRId64 "%% of compute on %s", memory.ptr,
                          wish->cores.value, gpus.ptr);
    return wish->mib.known ? str_format(arena, "%s on %s", memory.ptr, gpus.ptr)
                           : format_count(arena, (size_t)wish->gpus, "GPU");
}

static void say_count(struct page *page, const struct fit *fit)
{
    struct arena *arena = &page->arena;
    const struct fit_question *question = fit->question;
    struct str kind =
        question->manifest.pod
            ? str_format(arena, "%s %.*s",
                         str_starts_with(question->manifest.title, STR("Pod")) ? "like" : "of",
                         STR_ARG(question->manifest.title))
            : str_format(arena, "with %s", wish_text(arena, &question->wish).ptr);
    if (!fit->count.known) {
        say(page, 0, STYLE_CAUTION, "How many pods %s would fit cannot be told.", kind.ptr);
        return;
    }
    int64_t count = fit->count.value, requested = question->requested;
    struct str pods = count ? format_count(arena, (size_t)count, "pod") : STR("No pod");
    struct str outcome =
        requested <= 1 ? STR("")
                       : str_format(arena,
                                    count >= requested ? ": enough for the %" PRId64 " wanted"
                                                       : ": too few for the %" PRId64 " wanted",
                                    requested);
    say(page, 0, count >= requested ? STYLE_GOOD : STYLE_BAD, "%s%s %s %s%s.",
        fit->may_be_more && count ? "At least " : "", pods.ptr, kind.ptr,
        fit->may_be_more && !count ? "is known to fit" : "would fit", count ? outcome.ptr : "");
}

static void say_no_room(struct page *page, const struct fit *fit, const char *heading,
                        bool is_known)
{
    struct arena *arena = &page->arena;
    node_line_list lines = {0};
    FOR_EACH (const struct fit_node, node, fit->nodes)
        if (node->count.value == 0 && node->count.known == is_known)
            VEC_PUSH(arena, &lines,
                     (struct node_line){in_context(page, node->context, node->name),
                                        node->obstacles, str_join(arena, node->reasons, "; ")});
    if (lines.len == 0)
        return;
    skip_line(page);
    say(page, 0, STYLE_PLAIN, "%s", heading);
    render_node_lines(page->out, arena, lines, page->look);
}

/* It is never wrapped, since it is there to be copied. */
static void say_recipe(struct page *page, const struct fit_option *option)
{
    struct arena *arena = &page->arena;
    const struct recipe *recipe = &option->recipe;
    struct str nodes = format_some(arena, attempts_fitting(arena, option->attempts));
    skip_line(page);
    say(page, 0, STYLE_PLAIN, "For %.*s, write (%s%s%.*s):",
        STR_ARG(in_context(page, option->attempts.items[0].host->node->context, nodes)),
        recipe->scheme, recipe->remark.len ? ", " : "", STR_ARG(recipe->remark));
    str_list lines = str_split(arena, str_trim(recipe->text), '\n');
    FOR_EACH (const struct str, line, lines)
        prose_write(page->out, page->look,
                    (struct paragraph){.lead = str_format(arena, "  %.*s", STR_ARG(*line))});
}

void render_fit(struct buf *out, const struct fit *fit, struct table table, const struct look *look)
{
    struct page page = {out, look, .names_contexts = table.names_contexts};
    VEC_KEEP(struct row, row, &table.rows, row->fit->count.value > 0);
    if (look->hides_headers) {
        render_table(out, &table, look);
        return;
    }
    say_count(&page, fit);
    say_all(&page, 0, fit->remarks);
    if (table.rows.len) {
        skip_line(&page);
        render_table(out, &table, look);
    }
    say_no_room(&page, fit, "No room on:", true);
    say_no_room(&page, fit, "Not known for:", false);
    for (size_t i = 0; i < fit->options.len; i++)
        if (fit->options.items[i]->recipe.text.len && fit->options.items[i]->count)
            say_recipe(&page, fit->options.items[i]);

    if (fit->stranded_mib.value || fit->not_checked.len)
        skip_line(&page);
    if (fit->stranded_mib.value)
        say(&page, 0, STYLE_PLAIN, "%s %s stranded in pieces too small for such a pod.",
            format_size(&page.arena, fit->stranded_mib).ptr,
            table.rows.len ? "would be left" : "is free, but");
    say_not_checked(&page, 0, fit->not_checked);
    arena_free(&page.arena);
}
