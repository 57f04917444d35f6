#include "render/findings_text.h"

#include "render/prose.h"

#include <string.h>

/* Findings end up in mail and tickets, so they are broken into lines even there. */
#define PIPE_WIDTH 80

/* Of one group, unless the look is wide or a page. */
#define ENTRIES_SHOWN 5

/* Its further lines start where its first does, after the lead. */
static void write_led(struct prose *prose, enum paragraph_role role, const char *lead,
                      struct str text, enum style style)
{
    prose_write(prose, (struct paragraph){strlen(lead) + 1, str_from(lead), STYLE_FAINT, text,
                                          style, role});
}

static void write_item(struct prose *prose, struct str text)
{
    write_led(prose, ROLE_ITEM, "  -", text, STYLE_PLAIN);
}

static void write_heading(struct prose *prose, struct str text, enum style style)
{
    prose_write(prose, (struct paragraph){.text = text, style, ROLE_HEADING});
}

static struct str in_context(struct prose *prose, struct str context, struct str text)
{
    return prose->names_contexts && context.len
               ? str_format(&prose->arena, "[%.*s] %.*s", STR_ARG(context), STR_ARG(text))
               : text;
}

/* Findings of which the same is said. */
struct entry {
    const struct finding *first;
    str_list subjects;
};

typedef VEC(struct entry *) entry_list;

static struct str subject_of(struct arena *arena, const struct finding *finding)
{
    if (!finding->pod || finding->node.len == 0)
        return str_or(finding_pod_name(finding), finding->node);
    return str_format(arena, "%.*s on %.*s", STR_ARG(finding_pod_name(finding)),
                      STR_ARG(finding->node));
}

static entry_list gather(struct prose *prose, finding_list group)
{
    struct arena *arena = &prose->arena;
    entry_list entries = {0};
    struct map by_text = {0};
    FOR_EACH (const struct finding, finding, group) {
        struct str key = str_format(arena, "%d %.*s %.*s", !finding->pod, STR_ARG(finding->context),
                                    STR_ARG(finding->message));
        struct entry *entry = prose->look->is_wide ? NULL : map_get(&by_text, key);
        if (!entry) {
            entry = *VEC_PUSH(arena, &entries, ARENA_NEW(arena, struct entry));
            entry->first = finding;
            map_put(&by_text, key, entry);
        }
        VEC_PUSH(arena, &entry->subjects, subject_of(arena, finding));
    }
    map_free(&by_text);
    return entries;
}

static void write_entry(struct prose *prose, const struct entry *entry)
{
    const struct finding *first = entry->first;
    struct str text = first->message;
    if (first->pod || first->node.len)
        text = str_format(&prose->arena, "%s%s %s: %.*s", entry->subjects.len > 1 ? "each of " : "",
                          entry->subjects.len > 1 ? (first->pod ? "the pods" : "the nodes")
                                                  : (first->pod ? "pod" : "node"),
                          format_some(&prose->arena, entry->subjects).ptr, STR_ARG(text));
    write_item(prose, in_context(prose, first->context, text));
}

static void write_group(struct prose *prose, finding_list group)
{
    const struct finding *first = group.items;
    const struct finding_kind *kind = &finding_kinds[first->code];
    write_heading(prose,
                  str_format(&prose->arena, "%s: %s [%s]", severity_name(first->severity),
                             kind->title, kind->name),
                  severity_style(first->severity));

    entry_list entries = gather(prose, group);
    size_t left = group.len;
    bool shows_all = prose->look->is_wide || prose->look->is_markdown;
    for (size_t i = 0; i < entries.len && (shows_all || i < ENTRIES_SHOWN); i++) {
        write_entry(prose, entries.items[i]);
        left -= entries.items[i]->subjects.len;
    }
    if (left)
        write_item(prose, str_format(&prose->arena, "and %zu more; -o wide lists them all", left));
    write_led(prose, ROLE_TEXT, "  To do:", str_from(finding_advice(first)), STYLE_PLAIN);
    prose_skip_line(prose);
}

/* Findings of one kind are apart only if they call for different things. */
static void write_kind(struct prose *prose, finding_list kind)
{
    while (kind.len) {
        const char *advice = finding_advice(kind.items);
        finding_list alike = {0}, rest = {0};
        VEC_PUSH(&prose->arena, &alike, kind.items[0]);
        for (size_t i = 1; i < kind.len; i++) {
            finding_list *list = finding_advice(&kind.items[i]) == advice ? &alike : &rest;
            VEC_PUSH(&prose->arena, list, kind.items[i]);
        }
        write_group(prose, alike);
        kind = rest;
    }
}

static void write_groups(struct prose *prose, finding_list list)
{
    for (size_t start = 0, end = 0; start < list.len; start = end) {
        struct finding *first = &list.items[start];
        while (end < list.len && list.items[end].code == first->code &&
               list.items[end].severity == first->severity)
            end++;
        write_kind(prose, (finding_list){first, end - start});
    }
}

static void write_setup(struct prose *prose, const struct plugin_setup *setup)
{
    struct arena *arena = &prose->arena;
    struct str heading =
        str_format(arena, "%s, %.*s, on %s", setup->plugin->name, STR_ARG(setup->owner),
                   format_some(arena, setup->node_names).ptr);
    write_item(prose, in_context(prose, setup->context, heading));
    FOR_EACH (const struct plugin_setting, setting, setup->settings) {
        struct str lead = str_format(arena, "      --%-23.*s", STR_ARG(setting->name));
        if (setting->value.len)
            write_led(
                prose, ROLE_ITEM, lead.ptr,
                str_format(arena, "%.*s (%.*s)", STR_ARG(setting->value), STR_ARG(setting->source)),
                STYLE_PLAIN);
        else
            write_led(prose, ROLE_ITEM, lead.ptr, STR("-"), STYLE_FAINT);
    }
}

static void write_setups(struct prose *prose, plugin_setup_list setups)
{
    write_heading(prose, STR("Device plugins"), STYLE_HEADING);
    FOR_EACH (const struct plugin_setup, setup, setups)
        write_setup(prose, setup);
    prose_skip_line(prose);
}

static void write_not_checked(struct prose *prose, str_list not_checked)
{
    write_heading(prose, STR("Not checked"), STYLE_HEADING);
    FOR_EACH (const struct str, text, not_checked)
        write_item(prose, prose_reason(prose, *text));
    prose_skip_line(prose);
}

static void write_verdict(struct prose *prose, const struct findings *findings)
{
    struct arena *arena = &prose->arena;
    size_t errors = findings_count(findings, SEVERITY_ERROR);
    size_t warnings = findings_count(findings, SEVERITY_WARNING);
    size_t infos = findings_count(findings, SEVERITY_INFO);
    const char *nodes = format_count(arena, findings->node_count, "GPU node").ptr;
    if (errors || warnings)
        prose_say(prose, 0, severity_style(errors ? SEVERITY_ERROR : SEVERITY_WARNING),
                  "Checked %s: %s and %s%s.", nodes, format_count(arena, errors, "error").ptr,
                  format_count(arena, warnings, "warning").ptr,
                  infos ? str_format(arena, ", and %zu for information", infos).ptr : "");
    else if (findings->not_checked.len)
        prose_say(prose, 0, STYLE_PLAIN, "Checked %s: nothing is wrong in what could be read.",
                  nodes);
    else
        prose_say(prose, 0, STYLE_GOOD, "Checked %s: nothing is wrong.", nodes);
}

void render_findings(struct buf *out, const struct ledger *ledger, const struct findings *findings,
                     const struct look *look)
{
    struct look bounded = *look;
    bounded.width = look->width ? look->width : PIPE_WIDTH;
    struct prose prose = {out, .look = &bounded, .names_contexts = ledger->names_contexts};
    /* A terminal shows the end of a long text, and a page its start. */
    if (look->is_markdown)
        write_verdict(&prose, findings);
    write_groups(&prose, findings->list);
    if (look->is_wide && findings->setups.len)
        write_setups(&prose, findings->setups);
    if (findings->not_checked.len)
        write_not_checked(&prose, findings->not_checked);
    if (!look->is_markdown)
        write_verdict(&prose, findings);
    arena_free(&prose.arena);
}
