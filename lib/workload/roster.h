/* Which pods and jobs are in which gang. Only lib/workload uses this. */
#ifndef WORKLOAD_ROSTER_H
#define WORKLOAD_ROSTER_H

#include "workload/job.h"

/* Set the first two, and zero the rest. The gangs live in the arena. */
struct roster {
    struct arena *arena;
    const struct snapshot *snapshot;
    gang_list gangs;
    struct map by_key[GANG_SYSTEM_COUNT];
};

/* The gang of a PodGroup. */
NEVER_NULL struct gang *roster_gang(struct roster *roster, enum gang_system system,
                                    const struct meta *object);

void roster_join(struct roster *roster, struct gang *gang, struct job *job);

/* Adds the job to the gangs that its pods name. The minimum is that of its spec, if it has one. */
void roster_enrol(struct roster *roster, struct job *job, struct amount min_members);

void roster_free(struct roster *roster);

#endif
