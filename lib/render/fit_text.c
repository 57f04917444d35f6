#include "render/node_lines.h"
#include "render/placement_text.h"
#include "render/prose.h"
#include "render/text_table.h"

#include <inttypes.h>

/* More would push the answer off a screen. */
#define MOST_RECIPES 2

static void say_count(struct prose *prose, const struct fit *fit)
{
    struct arena *arena = &prose->arena;
    const struct fit_question *question = fit->question;
    struct str kind =
        question->manifest
            ? fit->subject
            : str_format(arena, "with %s", gpu_request_text(arena, &question->wanted).ptr);
    if (!fit->count.known) {
        prose_say(prose, 0, STYLE_CAUTION, "How many pods %s would fit cannot be told.", kind.ptr);
        return;
    }
    int64_t count = fit->count.value, requested = fit->requested.value;
    struct str pods = count ? format_count(arena, (size_t)count, "pod") : STR("No pod");
    const char *judgement = count >= requested ? "enough"
                            : fit->may_be_more ? "perhaps too few"
                                               : "too few";
    struct str outcome =
        requested > 1 && count
            ? str_format(arena, ": %s for the %" PRId64 " wanted", judgement, requested)
            : STR("");
    prose_say(prose, 0, count >= requested ? STYLE_GOOD : STYLE_BAD, "%s%s %s %s%s.",
              fit->may_be_more && count ? "At least " : "", pods.ptr, kind.ptr,
              fit->may_be_more && !count ? "is known to fit" : "would fit", outcome.ptr);
}

/* Whether the count of pods tells the whole answer. It knows nothing of a queue's quota. */
static bool is_plain(const struct fit *fit)
{
    bool is = fit->is_counted && fit->workloads.len <= fit->totals.len &&
              (fit->outcome == OUTCOME_FITS) == (fit_outcome_by_count(fit) == OUTCOME_FITS);
    FOR_EACH (const struct fit_workload, workload, fit->workloads)
        is &= workload->rollout.len == 0 && workload->queue.len == 0 &&
              (workload->is_plain || workload->outcome == OUTCOME_FITS);
    return is;
}

/* In a fleet, the clusters that would take all of it. */
static struct str where_it_fits(struct prose *prose, const struct fit *fit)
{
    str_list contexts = {0};
    FOR_EACH (const struct fit_total, total, fit->totals)
        if (prose->names_contexts && total->context.len && total->outcome == OUTCOME_FITS)
            VEC_PUSH(&prose->arena, &contexts, total->context);
    return str_format(&prose->arena, "%s%.*s", contexts.len ? " in " : "",
                      STR_ARG(format_some(&prose->arena, contexts)));
}

/* A lone workload is named, and its reason follows at once. */
static void say_outcome(struct prose *prose, const struct fit *fit)
{
    struct arena *arena = &prose->arena;
    const struct fit_workload *lone =
        fit->workloads.len == 1 && fit->totals.len == 1 ? fit->workloads.items : NULL;
    struct str title = lone                              ? lone->title
                       : fit->outcome == OUTCOME_UNKNOWN ? STR("the manifest")
                                                         : STR("The manifest");
    struct str reason = lone ? str_format(arena, ": %.*s", STR_ARG(lone->reason)) : STR("");
    if (fit->outcome == OUTCOME_UNKNOWN)
        prose_say(prose, 0, STYLE_CAUTION, "Whether %.*s would fit cannot be told%s.",
                  STR_ARG(title), reason.ptr);
    else if (fit->outcome == OUTCOME_REFUSED)
        prose_say(prose, 0, STYLE_BAD, "%.*s would not fit%s.", STR_ARG(title),
                  fit->totals.len > 1 ? " in any of the clusters" : reason.ptr);
    else if (fit->workloads.len == 0)
        prose_say(prose, 0, STYLE_GOOD, "The manifest needs no GPU.");
    else
        prose_say(prose, 0, STYLE_GOOD, "%.*s would fit%s, with its %s.", STR_ARG(title),
                  where_it_fits(prose, fit).ptr,
                  format_count(arena, (size_t)fit->requested.value, "GPU pod").ptr);
}

/* Those that settle the answer in their cluster, each once with all that share it. */
static void say_reasons(struct prose *prose, const struct fit_total *total)
{
    struct arena *arena = &prose->arena;
    str_list said = {0};
    FOR_EACH (const struct fit_workload, workload, total->workloads) {
        if (workload->outcome != total->outcome || !workload->reason.len ||
            str_list_has(said, workload->reason))
            continue;
        str_list titles = {0};
        FOR_EACH (const struct fit_workload, other, total->workloads)
            if (other != workload && str_equal(other->reason, workload->reason))
                VEC_PUSH(arena, &titles, other->title);
        VEC_PUSH(arena, &said, workload->reason);
        struct str others = titles.len
                                ? str_format(arena, " Likewise %s.", format_some(arena, titles).ptr)
                                : STR("");
        prose_say(prose, 0, STYLE_PLAIN, "%.*s: %.*s.%s",
                  STR_ARG(prose_name(prose, total->context, workload->title)),
                  STR_ARG(workload->reason), others.ptr);
    }
}

static void say_workloads(struct prose *prose, const struct fit *fit)
{
    say_outcome(prose, fit);
    FOR_EACH (const struct fit_total, total, fit->totals)
        if (fit->workloads.len > 1 || fit->totals.len > 1)
            say_reasons(prose, total);
    prose_say_all(prose, 0, fit->remarks);
    if (fit->workloads.len == 0)
        return;
    struct table table = fit_workloads_table(&prose->arena, prose->names_contexts, fit);
    prose_skip_line(prose);
    render_table(prose->out, &table, prose->look);
}

static void say_no_room(struct prose *prose, const struct fit *fit, const char *heading,
                        bool is_known)
{
    struct arena *arena = &prose->arena;
    node_line_list lines = {0};
    FOR_EACH (const struct fit_node, node, fit->nodes)
        if (node->count.value == 0 && node->count.known == is_known && !node->is_told)
            VEC_PUSH(arena, &lines,
                     (struct node_line){prose_name(prose, node->context, node->name),
                                        node->obstacles,
                                        .text = str_join(arena, node->reasons, "; ")});
    if (lines.len == 0)
        return;
    prose_skip_line(prose);
    prose_say(prose, 0, STYLE_PLAIN, "%s", heading);
    say_node_lines(prose, lines);
}

static void say_recipe(struct prose *prose, const struct fit_option *option)
{
    struct arena *arena = &prose->arena;
    const struct recipe *recipe = option->recipe;
    struct str nodes = format_some(arena, attempts_fitting(arena, option->attempts));
    prose_skip_line(prose);
    prose_say(prose, 0, STYLE_PLAIN, "For %.*s, write (%s%s%.*s):",
              STR_ARG(prose_name(prose, option->attempts.items[0].node->gpus->context, nodes)),
              recipe->handle->scheme->name, recipe->remark.len ? ", " : "",
              STR_ARG(recipe->remark));
    str_list lines = str_split(arena, str_trim(recipe->text), '\n');
    FOR_EACH (const struct str, line, lines)
        prose_write(prose, (struct paragraph){2, .text = *line, .role = ROLE_CODE});
}

static void say_recipes(struct prose *prose, const struct fit *fit)
{
    size_t count = 0;
    FOR_EACH (struct fit_option *const, option, fit->options)
        count += fit_option_has_recipe(*option);
    if (count > MOST_RECIPES && !prose->look->is_wide && !prose->look->is_markdown) {
        prose_skip_line(prose);
        prose_say(prose, 0, STYLE_PLAIN,
                  "These nodes take %zu different specs; -o wide shows what to write for each.",
                  count);
        return;
    }
    FOR_EACH (struct fit_option *const, option, fit->options)
        if (fit_option_has_recipe(*option))
            say_recipe(prose, *option);
}

static void say_nodes(struct prose *prose, const struct fit *fit, const struct table *table)
{
    say_count(prose, fit);
    prose_say_all(prose, 0, fit->remarks);
    if (table->rows.len) {
        prose_skip_line(prose);
        render_table(prose->out, table, prose->look);
    }
    say_no_room(prose, fit, "No room on:", true);
    say_no_room(prose, fit, "Not known for:", false);
    say_recipes(prose, fit);
}

void render_fit(struct buf *out, const struct fit *fit, struct table table, const struct look *look)
{
    struct prose prose = {out, look, .names_contexts = table.names_contexts};
    VEC_KEEP(struct row, row, &table.rows, !fit->is_counted || row->fit->count.value > 0);
    if (look->hides_headers) {
        render_table(out, &table, look);
        return;
    }
    bool tells_stranded = is_plain(fit) && fit->stranded_mib.value;
    if (is_plain(fit))
        say_nodes(&prose, fit, &table);
    else
        say_workloads(&prose, fit);

    if (tells_stranded || fit->passed_over.len || fit->not_checked.len)
        prose_skip_line(&prose);
    if (tells_stranded)
        prose_say(&prose, 0, STYLE_PLAIN, "%s %s stranded in pieces too small for such a pod.",
                  format_size(&prose.arena, fit->stranded_mib).ptr,
                  table.rows.len ? "would be left" : "is free, but");
    if (fit->passed_over.len)
        prose_say(&prose, 0, STYLE_FAINT, "Passed over: %s.",
                  (look->is_wide ? str_join(&prose.arena, fit->passed_over, ", ")
                                 : format_some(&prose.arena, fit->passed_over))
                      .ptr);
    prose_say_not_checked(&prose, 0, fit->not_checked);
    arena_free(&prose.arena);
}
