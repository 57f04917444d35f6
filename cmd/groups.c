/* The groups command. */
#include "cli/inspection.h"
#include "report/view_groups.h"
#include "scheme/account.h"

/* A filter selects whole groups: a part of one has no bounds. */
static bool is_shown(const struct filter *filter, const struct map *shown_nodes,
                     const struct node_group *group)
{
    bool selects_cards = filter->scheme.len || filter_narrows_cards(filter);
    if (!group->has_gpus || (!selects_cards && !filter->node_labels.len))
        return group->has_gpus;
    FOR_EACH (const struct group_node, member, group->nodes)
        if (map_get(shown_nodes, member->node->meta.name))
            return true;
    return !selects_cards && !group->nodes.len &&
           selector_matches(filter->node_labels, group->template_node.node.meta.labels);
}

static void narrow(const struct inspection *inspection, struct group_survey *survey)
{
    struct map shown = {0};
    FOR_EACH (struct gpu_node, node, inspection->ledger.nodes)
        if (str_equal(node->context, survey->context))
            map_put(&shown, node->name, node);
    VEC_KEEP(struct node_group *, group, &survey->groups,
             is_shown(&inspection->filter, &shown, *group));
    VEC_KEEP(struct str, name, &survey->ungrouped, map_get(&shown, *name));
    map_free(&shown);
}

static void note(struct inspection *inspection, const struct group_survey *survey, struct str text)
{
    if (inspection->ledger.names_contexts)
        inspection_note(inspection, "context %.*s: %s", STR_ARG(survey->context), text.ptr);
    else
        inspection_note(inspection, "%s", text.ptr);
}

/* What the table has no room for. */
static void add_notes(struct inspection *inspection, const struct group_survey *survey)
{
    struct arena *arena = inspection->arena;
    FOR_EACH (struct node_group *const, group, survey->groups)
        if ((*group)->obstacle.len && (*group)->scaling != SCALING_OFF)
            note(inspection, survey,
                 str_format(arena, "group %.*s is not growing: %s", STR_ARG((*group)->short_name),
                            (*group)->obstacle.ptr));
    str_list untied = {0};
    FOR_EACH (const struct scaling_group, group, survey->untied)
        VEC_PUSH(arena, &untied, group->name);
    if (untied.len)
        note(inspection, survey,
             str_format(arena, "the autoscaler also has %s, which no pool is tied to for certain",
                        format_some(arena, untied).ptr));
    if (survey->ungrouped.len)
        note(inspection, survey,
             str_format(arena, "GPU nodes in no known group: %s",
                        format_some(arena, survey->ungrouped).ptr));
}

static void answer(struct inspection *inspection)
{
    struct arena *arena = inspection->arena;
    struct ledger *ledger = &inspection->ledger, whole = {0};
    survey_list surveys = {0};
    FOR_EACH (struct snapshot *const, snapshot, inspection->snapshots) {
        account(&whole, *snapshot, (str_list){0}, &inspection->options->schemes);
        struct group_survey *survey = VEC_PUSH(
            arena, &surveys,
            node_groups_survey(arena, source_capi_settings(inspection->source), *snapshot, &whole));
        narrow(inspection, survey);
        FOR_EACH (const struct str, gap, survey->gaps)
            VEC_PUSH(&ledger->arena, &ledger->notices,
                     (struct notice){NOTICE_UNREAD, survey->context, .message = *gap});
        if (!inspection_wants_document(inspection))
            add_notes(inspection, survey);
    }
    if (inspection_wants_document(inspection))
        inspection_put_document(inspection, document_node_groups(arena, ledger, surveys));
    else
        inspection_put_table(inspection, node_groups_table(arena, ledger, surveys));
    ledger_free(&whole);
}

static enum exit_status run_groups(struct arena *arena, const struct options *options)
{
    return inspect(arena, options, &(struct inquiry){.answer = answer});
}

const struct command_spec command_groups = {
    .name = "groups",
    .arguments = "",
    .summary = "List the GPU node groups, and how far they scale.",
    .examples = PATTERNS("groups", "their sizes and bounds", "groups --sort-by -can-add",
                         "most room to grow first"),
    .flag_groups = PRINTS_A_VIEW | FLAGS_GROUPS,
    .lacked_formats = FORMAT_BIT(OUTPUT_PROMETHEUS),
    .columns = &node_group_columns,
    .run = run_groups,
};
