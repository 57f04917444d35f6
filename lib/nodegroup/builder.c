#include "nodegroup/builder.h"

#include "model/gaps.h"

/* A cluster can make one for each of its nodes. */
#define MAX_GAPS 20

static struct str group_key(struct arena *arena, const char *source, struct str name)
{
    return str_format(arena, "%s/%.*s", source, STR_ARG(name));
}

struct node_group *builder_find(const struct group_builder *builder, const char *source,
                                struct str name)
{
    return map_get(&builder->groups, group_key(builder->arena, source, name));
}

struct node_group *builder_group(struct group_builder *builder, const char *source, struct str name)
{
    struct node_group *group = builder_find(builder, source, name);
    if (group)
        return group;
    group = ARENA_NEW(builder->arena, struct node_group);
    *group = (struct node_group){builder->survey.context, name, .source = source};
    if (!str_cut_last(name, '/', NULL, &group->short_name))
        group->short_name = name;
    map_put(&builder->groups, group_key(builder->arena, source, name), group);
    VEC_PUSH(builder->arena, &builder->survey.groups, group);
    return group;
}

void builder_gap(struct group_builder *builder, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str gap = str_vformat(builder->arena, format, args);
    va_end(args);
    str_list *gaps = &builder->survey.gaps;
    if (gaps->len <= MAX_GAPS)
        VEC_PUSH(builder->arena, gaps,
                 gaps->len < MAX_GAPS ? gap : STR("more is unclear about node groups"));
}

bool builder_misses(struct group_builder *builder, const struct api_resource *list,
                    const char *effect)
{
    struct list_status status = snapshot_list(builder->snapshot, list->name);
    if (!list_is_cut_short(status))
        return false;
    builder_gap(builder, "%s", gap_of_list(builder->arena, status, list->resource, effect).ptr);
    return true;
}
