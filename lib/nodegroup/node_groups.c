#include "nodegroup/node_groups.h"

#include "model/gaps.h"
#include "nodegroup/node_group_sources.h"

#include <string.h>

/* A cluster can make one for each of its nodes. */
#define MAX_GAPS 20

struct str scaling_name(enum scaling scaling)
{
    static const char *const names[] = {
        [SCALING_UNKNOWN] = "",        [SCALING_ON] = "on",
        [SCALING_BACKOFF] = "backoff", [SCALING_OFF] = "off",
        [SCALING_PAUSED] = "paused",   [SCALING_NO_CAPACITY] = "no-capacity",
        [SCALING_INVALID] = "invalid", [SCALING_BLOCKED] = "blocked",
    };
    return str_from(names[scaling]);
}

static struct str group_key(struct arena *arena, const char *source, struct str name)
{
    return str_format(arena, "%s/%.*s", source, STR_ARG(name));
}

struct node_group *surveyor_find(const struct surveyor *surveyor, const char *source,
                                 struct str name)
{
    return map_get(&surveyor->groups, group_key(surveyor->arena, source, name));
}

struct node_group *surveyor_group(struct surveyor *surveyor, const char *source, struct str name)
{
    struct node_group *group = surveyor_find(surveyor, source, name);
    if (group)
        return group;
    group = ARENA_NEW(surveyor->arena, struct node_group);
    *group = (struct node_group){surveyor->survey.context, name, .source = source};
    if (!str_cut_last(name, '/', NULL, &group->short_name))
        group->short_name = name;
    map_put(&surveyor->groups, group_key(surveyor->arena, source, name), group);
    VEC_PUSH(surveyor->arena, &surveyor->survey.groups, group);
    return group;
}

void surveyor_gap(struct surveyor *surveyor, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str gap = str_vformat(surveyor->arena, format, args);
    va_end(args);
    str_list *gaps = &surveyor->survey.gaps;
    if (gaps->len <= MAX_GAPS)
        VEC_PUSH(surveyor->arena, gaps,
                 gaps->len < MAX_GAPS ? gap : STR("more is unclear about node groups"));
}

bool surveyor_misses(struct surveyor *surveyor, const struct api_resource *list, const char *effect)
{
    struct list_status status = snapshot_list(surveyor->snapshot, list->name);
    if (status.state != LIST_FORBIDDEN && status.state != LIST_FAILED &&
        status.state != LIST_PARTIAL)
        return false;
    surveyor_gap(surveyor, "%s", gap_of_list(surveyor->arena, status, list->resource, effect).ptr);
    return true;
}

static void gather_nodes(struct surveyor *surveyor, const struct ledger *ledger)
{
    struct map accounted = {0};
    FOR_EACH (struct gpu_node, node, ledger->nodes)
        if (str_equal(node->context, surveyor->snapshot->context))
            map_put(&accounted, node->name, node);
    object_list nodes = snapshot_sorted(surveyor->arena, surveyor->snapshot, KIND_NODE);
    for (size_t i = 0; i < nodes.len; i++)
        VEC_PUSH(surveyor->arena, &surveyor->loose,
                 (struct group_node){(const struct node *)nodes.items[i],
                                     map_get(&accounted, nodes.items[i]->name)});
    map_free(&accounted);
}

int node_group_compare(const void *a, const void *b)
{
    const struct node_group *first = *(const struct node_group *const *)a;
    const struct node_group *second = *(const struct node_group *const *)b;
    int order = str_compare(first->name, second->name);
    return order ? order : strcmp(first->source, second->source);
}

struct group_survey node_groups_survey(struct arena *arena, const struct capi_settings *settings,
                                       const struct snapshot *snapshot, const struct ledger *ledger)
{
    struct surveyor surveyor = {arena, settings, snapshot,
                                .survey = {.context = snapshot->context, .now = snapshot->now}};
    struct group_survey *survey = &surveyor.survey;
    gather_nodes(&surveyor, ledger);
    survey_cluster_api(&surveyor);
    survey_pool_labels(&surveyor);
    survey_autoscaler_status(&surveyor);
    map_free(&surveyor.groups);

    VEC_SORT(&survey->groups, node_group_compare);
    FOR_EACH (struct node_group *, group, survey->groups) {
        node_group_settle(arena, snapshot, *group);
        if ((*group)->template_node.is_unread && (*group)->scaling == SCALING_UNKNOWN)
            surveyor_gap(&surveyor,
                         "%.*s is at zero and its infrastructure template is not in sight, so what "
                         "it could add is unknown",
                         STR_ARG((*group)->name));
    }
    FOR_EACH (const struct group_node, member, surveyor.loose)
        if (member->gpus)
            VEC_PUSH(arena, &survey->ungrouped, member->node->meta.name);
    return *survey;
}
