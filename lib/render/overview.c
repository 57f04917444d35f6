#include "render/overview.h"

#include "account/portion.h"
#include "render/prose.h"
#include "render/text_table.h"

/* Of the longest lead, and its gap. */
#define INDENT (sizeof "Waiting: " - 1)

static const struct wording {
    const char *noun, *state;
} wordings[TROUBLE_COUNT] = {
    [TROUBLE_NOT_READY] = {"node", " not ready"},
    [TROUBLE_GPUS_DOWN] = {"node", " with GPUs down"},
    [TROUBLE_FAILING] = {"failing node", ""},
    [TROUBLE_FAILED_CARD] = {"failed card", ""},
    [TROUBLE_OVERFULL] = {"overfull node", ""},
    [TROUBLE_STUCK_POD] = {"stuck pod", ""},
    [TROUBLE_OTHER] = {"warning", ""},
};

static const char *in_brackets(struct arena *arena, str_list names, bool has_names)
{
    return has_names && names.len ? str_format(arena, " (%s)", format_some(arena, names).ptr).ptr
                                  : "";
}

static struct str waiting_text(struct arena *arena, const struct overview *overview,
                               const struct ledger *ledger, bool has_names)
{
    size_t pods = overview->models.waiting_pods.len;
    struct amount wanted = portion_thousandths(sum_amount(overview->wanted));
    str_list parts = {0};
    if (pods)
        str_list_add(arena, &parts, "%s%s%s%s%s", format_count(arena, pods, "pod").ptr,
                     wanted.value ? " for " : "",
                     wanted.value && overview->wanted.has_gaps ? "at least " : "",
                     wanted.value ? format_gpus(arena, wanted).ptr : "",
                     in_brackets(arena, overview->waiting_jobs, has_names));
    if (overview->queued_jobs)
        str_list_add(arena, &parts, "%s in queues",
                     format_count(arena, (size_t)overview->queued_jobs, "job").ptr);
    return str_or(str_join(arena, parts, "; "),
                  ledger->more_may_wait
                      ? STR("no GPU pod in sight")
                      : STR("no GPU pod; jobs that have no pods are not counted here"));
}

/* Empty if there is none. */
static struct str trouble_text(struct arena *arena, const struct overview *overview, bool has_names)
{
    str_list parts = {0};
    for (enum trouble each = 0; each < TROUBLE_COUNT; each++) {
        const struct troubled *troubled = &overview->troubles[each];
        if (troubled->count)
            str_list_add(arena, &parts, "%s%s%s",
                         format_count(arena, troubled->count, wordings[each].noun).ptr,
                         wordings[each].state, in_brackets(arena, troubled->names, has_names));
    }
    return str_join(arena, parts, ", ");
}

/* The names are the first thing to give way. The readers of a page cannot run a command. */
static void say(struct prose *prose, struct paragraph line, struct str without_names,
                const char *command)
{
    line.indent = INDENT;
    if (prose_line_count(prose, line) > 1 && !prose->look->is_markdown)
        line.text = without_names;
    prose_write(prose, line);
    if (prose->look->is_markdown)
        return;
    struct str text = follow_up_command(
        &prose->arena, (struct follow_up){.words = str_from(command)}, prose->look->source_flags);
    prose_write(prose, (struct paragraph){INDENT, .text = text, STYLE_FAINT, ROLE_CODE});
}

void render_overview(struct buf *out, const struct overview *overview, const struct ledger *ledger,
                     const struct look *look)
{
    struct prose prose = {.out = out, .look = look};
    struct arena *arena = &prose.arena;
    prose_skip_line(&prose);

    struct model total = models_total(overview->models.rows);
    struct str supply = supply_text(arena, &total, ledger->nodes.len);
    say(&prose, (struct paragraph){.lead = STR("In all:"), STYLE_HEADING, supply}, supply, "nodes");

    bool waits = overview->models.waiting_pods.len || overview->queued_jobs;
    say(&prose,
        (struct paragraph){.lead = STR("Waiting:"),
                           waits ? STYLE_CAUTION : STYLE_HEADING,
                           waiting_text(arena, overview, ledger, true)},
        waiting_text(arena, overview, ledger, false), "jobs");

    struct str trouble = trouble_text(arena, overview, true);
    say(&prose,
        (struct paragraph){.lead = STR("Broken:"),
                           trouble.len ? STYLE_BAD : STYLE_HEADING,
                           str_or(trouble, STR("nothing at first sight"))},
        trouble_text(arena, overview, false), "check");
    arena_free(arena);
}
