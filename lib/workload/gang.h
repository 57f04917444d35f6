/* Pods that their scheduler places together or not at all: the pod groups of Volcano, KAI,
 * Koordinator and scheduler-plugins. */
#ifndef WORKLOAD_GANG_H
#define WORKLOAD_GANG_H

#include "model/pod_group.h"
#include "model/snapshot.h"

/* Their PodGroups, and the annotations of pods that say more than a group's name. */
extern const struct api_resource pod_group_lists[GANG_SYSTEM_COUNT];
extern const char *const gang_annotations[];

struct gang {
    enum gang_system system;
    struct str namespace, name; /* no name if its controller has yet to make it */
    const struct meta *object;  /* its PodGroup; NULL if it has none, or that is not in sight */
    struct str queue;           /* that the PodGroup names */

    struct amount min_members;
    struct str doubt;  /* why that is unknown, or is not all that decides */
    bool is_absent;    /* its pods name a PodGroup that does not exist */
    bool counts_tasks; /* so not just any members make up the minimum */
    bool is_finished, is_malformed;

    pod_list members;       /* that exist, and are not terminating */
    int64_t placed;         /* those of them that have a node */
    int64_t finished;       /* members that have succeeded, and still count */
    VEC(struct job *) jobs; /* that they, and those to come, belong to */
};

typedef VEC(struct gang *) gang_list;

/* These live in the arena, and have no members or jobs yet. */
NEVER_NULL struct gang *gang_of_object(struct arena *arena, enum gang_system system,
                                       const struct meta *object);

/* For a group that the pod names, and that has no PodGroup in the snapshot. NULL if nothing would
 * heed the name. */
struct gang *gang_without_object(struct arena *arena, const struct snapshot *snapshot,
                                 const struct pod *pod);

/* Whether as many members as it needs have a node or have finished, so that the others come one by
 * one. */
bool gang_is_complete(const struct gang *gang);

/* For sorting and searching pointers to those of one namespace. */
int gang_compare(const void *a, const void *b);

#endif
