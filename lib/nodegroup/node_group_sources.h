/* The steps of node_groups_survey, each of which adds what one source knows. */
#ifndef NODEGROUP_NODE_GROUP_SOURCES_H
#define NODEGROUP_NODE_GROUP_SOURCES_H

#include "nodegroup/node_groups.h"

#define CAPI_SOURCE "cluster-api"

struct surveyor {
    struct arena *arena;
    const struct capi_settings *settings;
    const struct snapshot *snapshot;
    VEC(struct group_node) loose; /* the nodes that no step has claimed yet, by name */
    struct map groups;            /* by source and name */
    struct group_survey survey;
};

/* If there is no such group, the first returns NULL, and the second makes it. */
struct node_group *surveyor_find(const struct surveyor *surveyor, const char *source,
                                 struct str name);
NEVER_NULL struct node_group *surveyor_group(struct surveyor *surveyor, const char *source,
                                             struct str name);

PRINTF_LIKE(2, 3) void surveyor_gap(struct surveyor *surveyor, const char *format, ...);

/* Adds a gap, and returns true, if the list was forbidden, failed or cut short. */
bool surveyor_misses(struct surveyor *surveyor, const struct api_resource *list,
                     const char *effect);

void survey_cluster_api(struct surveyor *surveyor);
void survey_pool_labels(struct surveyor *surveyor);
void survey_autoscaler_status(struct surveyor *surveyor);

/* Sets a group's bounds, target, blueprint and scaling from the object that it stands for. */
void capi_describe_group(const struct surveyor *surveyor, const struct capi_object *object,
                         struct node_group *group);

/* Fills in all that is derived. */
void node_group_settle(struct arena *arena, const struct snapshot *snapshot,
                       struct node_group *group);

#endif
