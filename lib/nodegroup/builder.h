/* Node groups while they are being found, and the steps that each add what one source knows. */
#ifndef NODEGROUP_BUILDER_H
#define NODEGROUP_BUILDER_H

#include "nodegroup/node_group.h"

#define CAPI_SOURCE "cluster-api"

struct group_builder {
    struct arena *arena;
    const struct capi_settings *settings;
    const struct snapshot *snapshot;
    const struct vendors *vendors;
    VEC(struct group_node) ungrouped; /* the nodes that are in no group yet, by name */
    struct map groups;                /* by source and name */
    struct group_survey survey;
};

/* If there is no such group, the first returns NULL, and the second makes it. */
struct node_group *builder_find(const struct group_builder *builder, const char *source,
                                struct str name);
NEVER_NULL struct node_group *builder_group(struct group_builder *builder, const char *source,
                                            struct str name);

PRINTF_LIKE(2, 3) void builder_gap(struct group_builder *builder, const char *format, ...);

/* Adds a gap, and returns true, if the list was forbidden, failed or cut short. */
bool builder_misses(struct group_builder *builder, const struct api_resource *list,
                    const char *effect);

void add_cluster_api_groups(struct group_builder *builder);
void add_autoscaler_status(struct group_builder *builder);

/* Sets a group's bounds, target, template node and scaling from the object that it stands for. */
void capi_describe_group(const struct group_builder *builder, const struct capi_object *object,
                         struct node_group *group);

#endif
