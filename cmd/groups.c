#include "cli/run.h"
#include "report/document.h"
#include "report/views.h"

static void ask(struct run *run)
{
    *(survey_list *)run->options.own = ask_groups(&run->answer);
}

static struct doc *document(struct run *run)
{
    return document_node_groups(run->answer.arena, &run->answer.view,
                                *(survey_list *)run->options.own);
}

static void note(struct answer *answer, const struct group_survey *survey, struct str text)
{
    if (answer->view.names_contexts)
        answer_note(answer, "context %.*s: %s", STR_ARG(survey->context), text.ptr);
    else
        answer_note(answer, "%s", text.ptr);
}

/* What the table has no room for. */
static void add_notes(struct answer *answer, const struct group_survey *survey)
{
    struct arena *arena = answer->arena;
    FOR_EACH (struct node_group *const, group, survey->groups)
        if ((*group)->obstacle.len && (*group)->scaling != SCALING_OFF)
            note(answer, survey,
                 str_format(arena, "group %.*s is not growing: %s", STR_ARG((*group)->short_name),
                            (*group)->obstacle.ptr));
    str_list untied = {0};
    FOR_EACH (const struct scaling_group, group, survey->untied)
        VEC_PUSH(arena, &untied, group->name);
    if (untied.len)
        note(answer, survey,
             str_format(arena, "the autoscaler also has %s, which no pool is tied to for certain",
                        format_some(arena, untied).ptr));
    if (survey->ungrouped.len)
        note(answer, survey,
             str_format(arena, "GPU nodes in no known group: %s",
                        format_some(arena, survey->ungrouped).ptr));
}

static struct table table(struct run *run)
{
    const survey_list *surveys = run->options.own;
    FOR_EACH (const struct group_survey, survey, *surveys)
        add_notes(&run->answer, survey);
    return node_groups_table(run->answer.arena, &run->answer.view, *surveys);
}

const struct command_spec command_groups = {
    .name = "groups",
    .arguments = "",
    .summary = "List the GPU node groups, and how far they scale.",
    .examples = PATTERNS("groups", "their sizes and bounds", "groups --sort-by -can-add",
                         "most room to grow first"),
    .flag_groups = PRINTS_A_VIEW | FLAGS_GROUPS,
    .columns = &node_group_columns,
    .own_size = sizeof(survey_list),
    .needs = groups_needs,
    .ask = ask,
    .document = document,
    .table = table,
};
