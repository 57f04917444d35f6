/* The bounds that the autoscaler's status adds to groups. A pool label's value is in general not
 * the autoscaler's name for the group, so the two are tied only where a platform's way of naming
 * leaves no doubt. */
#include "nodegroup/builder.h"
#include "text/timestamp.h"

#define UUID_SHAPE "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"

/* The autoscaler writes its status every ten seconds. */
#define STATUS_STALE_SECONDS 600

static struct str before_last_dash(struct str text)
{
    str_cut_last(text, '-', &text, NULL);
    return text;
}

/* "aks-POOL-12345678-vmss". A pool's name has no dash. */
static struct str aks_pool(struct str name)
{
    struct str pool, number;
    bool matches = str_strip_prefix(&name, STR("aks-")) && str_strip_suffix(&name, STR("-vmss")) &&
                   str_cut(name, '-', &pool, &number) && amount_parse(number).known;
    return matches ? pool : (struct str){0};
}

/* "eks-POOL-UUID". */
static struct str eks_pool(struct str name)
{
    struct str shape = STR("-" UUID_SHAPE);
    if (!str_strip_prefix(&name, STR("eks-")) || name.len <= shape.len)
        return (struct str){0};
    size_t pool_len = name.len - shape.len;
    for (size_t i = 0; i < shape.len; i++)
        if ((name.ptr[pool_len + i] == '-') != (shape.ptr[i] == '-'))
            return (struct str){0};
    return str_slice(name, 0, pool_len);
}

/* ".../instanceGroups/BASE-grp", whose nodes are called "BASE-xxxx". The base ends in a hash of
 * the zone's own, and may have the pool's name cut short before that. */
static struct str gke_base(struct str name)
{
    struct str path, base;
    bool matches = str_cut_last(name, '/', &path, &base) &&
                   str_ends_with(path, STR("/instanceGroups")) &&
                   str_strip_suffix(&base, STR("-grp"));
    return matches ? base : (struct str){0};
}

struct ties {
    struct group_builder *builder;
    struct map by_gke_base;
    struct map empty_gke_zones; /* a set: bases without their hash, of zones that have no node */
};

static struct node_group *group_for(const struct ties *ties, struct str name)
{
    const struct group_builder *builder = ties->builder;
    const struct {
        const char *source;
        struct str name;
    } readings[] = {
        {CAPI_SOURCE, name}, {"aks", aks_pool(name)}, {"eks", eks_pool(name)}, {"hetzner", name}};
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        struct node_group *group = builder_find(builder, readings[i].source, readings[i].name);
        if (group)
            return group;
    }
    return gke_base(name).len ? map_get(&ties->by_gke_base, gke_base(name)) : NULL;
}

/* Only GKE makes one pool of several groups, and a zone with no node cannot be placed. */
static bool is_certain(const struct ties *ties, const struct node_group *group)
{
    if (!str_is(STR("gke"), group->source))
        return group->scaling_groups.len == 1;
    FOR_EACH (const struct scaling_group, zone, group->scaling_groups)
        if (map_get(&ties->empty_gke_zones, before_last_dash(gke_base(zone->name))))
            return false;
    return group->scaling_groups.len;
}

/* Cluster API's own objects are fresher than the status, which only fills in for them. */
static void take_bounds(struct arena *arena, struct node_group *group)
{
    if (group->scaling == SCALING_UNKNOWN && !group->max.known) {
        group->min = group->max = group->target = amount_of(0);
        FOR_EACH (const struct scaling_group, part, group->scaling_groups) {
            group->min = amount_add(group->min, part->min);
            group->max = amount_add(group->max, part->max);
            group->target = amount_add(group->target, part->target);
        }
    }
    if (group->scaling == SCALING_UNKNOWN)
        group->scaling = SCALING_ON;
    FOR_EACH (const struct scaling_group, part, group->scaling_groups) {
        if (group->scaling != SCALING_ON ||
            !str_matches_any(part->scale_up, PATTERNS("Backoff", "Unhealthy")))
            continue;
        group->scaling = SCALING_BACKOFF;
        group->obstacle = str_format(arena, "the autoscaler is backing off: %.*s",
                                     STR_ARG(str_or(part->error, STR("it gives no reason"))));
    }
}

static void tie(struct group_builder *builder, scaling_group_list reported)
{
    struct arena *arena = builder->arena;
    struct group_survey *survey = &builder->survey;
    struct ties ties = {.builder = builder};
    FOR_EACH (struct node_group *, group, survey->groups)
        if (str_is(STR("gke"), (*group)->source))
            FOR_EACH (const struct group_node, entry, (*group)->nodes)
                map_put(&ties.by_gke_base, before_last_dash(entry->node->meta.name), *group);

    FOR_EACH (struct scaling_group, part, reported) {
        struct node_group *group = group_for(&ties, part->name);
        if (group) {
            VEC_PUSH(arena, &group->scaling_groups, *part);
            continue;
        }
        VEC_PUSH(arena, &survey->untied, *part);
        map_put(&ties.empty_gke_zones, before_last_dash(gke_base(part->name)), part);
    }
    FOR_EACH (struct node_group *, group, survey->groups) {
        if (is_certain(&ties, *group)) {
            take_bounds(arena, *group);
            continue;
        }
        VEC_PUSH_ALL(arena, &survey->untied, (*group)->scaling_groups);
        (*group)->scaling_groups.len = 0;
    }
    map_free(&ties.by_gke_base);
    map_free(&ties.empty_gke_zones);
}

void add_autoscaler_status(struct group_builder *builder)
{
    struct arena *arena = builder->arena;
    const struct snapshot *snapshot = builder->snapshot;
    const struct api_resource *list = autoscaler_status_needs.api_resources.items;
    const struct unstructured *config_map = snapshot_object(
        snapshot, list->name, str_from(list->namespace), str_from(list->object_name));
    if (builder->survey.groups.len)
        builder_misses(builder, list, "the autoscaler's status is unknown");
    if (!config_map)
        return;

    struct autoscaler_status status;
    struct err err;
    struct str text = doc_text_at(unstructured_body(arena, &config_map->meta), "data.status");
    if (!autoscaler_status_parse(arena, text, &status, &err)) {
        builder_gap(builder, "the autoscaler's status could not be read: %s", err.text);
        return;
    }
    if (amount_exceeds(amount_of(snapshot->now - STATUS_STALE_SECONDS), status.written_at))
        builder_gap(builder, "the autoscaler last wrote its status at %s, and may have stopped",
                    timestamp_format(arena, status.written_at.value).ptr);
    tie(builder, status.groups);
}
