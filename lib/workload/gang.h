/* Pods that their scheduler places together or not at all: the pod groups of Volcano, KAI,
 * Koordinator and scheduler-plugins. */
#ifndef WORKLOAD_GANG_H
#define WORKLOAD_GANG_H

#include "model/needs.h"
#include "model/snapshot.h"

enum gang_system {
    GANG_VOLCANO,
    GANG_KAI,
    GANG_COSCHEDULING,
    GANG_KOORDINATOR,
    GANG_SYSTEM_COUNT,
};

/* Their PodGroups. */
extern const struct api_resource pod_group_lists[GANG_SYSTEM_COUNT];

struct gang {
    enum gang_system system;
    struct str namespace, name; /* no name if its controller has yet to make it */
    const struct meta *object;  /* its PodGroup; NULL if it has none, or that is not in sight */
    struct str queue;           /* that the PodGroup names */

    struct amount min_members;
    struct str doubt; /* why that is unknown, or is not all that decides */
    bool is_absent;   /* its pods name a PodGroup that does not exist */

    pod_list members;       /* that exist, and are not terminating */
    int64_t finished;       /* members that have succeeded, and still count */
    VEC(struct job *) jobs; /* that they, and those to come, belong to */
};

typedef VEC(struct gang *) gang_list;

#endif
