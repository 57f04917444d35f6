/* All that has one top owner: the stuff of a job. Only lib/workload uses this. */
#ifndef WORKLOAD_FAMILY_H
#define WORKLOAD_FAMILY_H

#include "workload/job.h"

struct family {
    struct job job;
    const struct meta *top; /* NULL if it is not in sight */
    struct amount min_members;
    bool wants_gpus;
    int64_t refused_at; /* the time of the event that gave the refusal */
};

/* Set the first two, and zero the rest. */
struct families {
    struct arena *arena;
    const struct snapshot *snapshot;
    VEC(struct family *) all;
    struct map by_key;
    struct arena keys, scratch;
};

/* These make the family if need be. */
NEVER_NULL struct family *family_of_pod(struct families *families, const struct pod *pod);
NEVER_NULL struct family *family_of_owner(struct families *families, struct str namespace,
                                          const struct owner *owner);

/* NULL if it has not been made. */
struct family *family_known_for(struct families *families, const struct pod *pod);

void families_free(struct families *families);

/* Works out what the family's objects want, beyond the pods that its job has. */
void family_read_wants(struct family *family, struct jobs *jobs);

#endif
