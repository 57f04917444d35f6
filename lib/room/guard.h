/* The reasons for which a pod is left where it is. No advice goes against one. */
#ifndef ROOM_GUARD_H
#define ROOM_GUARD_H

#include "room/budget.h"
#include "room/job.h"

/* A pod gets the first that applies. */
enum guard {
    GUARD_NONE,
    GUARD_PRIORITY,
    GUARD_SAME_JOB,
    GUARD_PINNED,
    GUARD_NO_CONTROLLER,
    GUARD_OPTED_OUT,
    GUARD_GANG,
    GUARD_BUDGET,
    GUARD_QUOTA,
    GUARD_IGNORES_CORDON,
    GUARD_NO_ROOM,
    GUARD_UNCHECKED,
    GUARD_COUNT,
};

const char *guard_name(enum guard guard);   /* a contract: "no-controller" */
const char *guard_phrase(enum guard guard); /* "would not be recreated" */

/* What the guards know of one cluster. */
struct guards {
    const struct snapshot *snapshot;
    struct budgets budgets;
    struct gangs gangs;
    struct arena scratch;
};

void guards_needs(struct arena *arena, struct read_set *read_set);

struct guards guards_open(struct arena *arena, const struct snapshot *snapshot);
void guards_close(struct guards *guards);

/* What the pod itself tells against its eviction, after those before it; move.h finds what takes a
 * trial. It would make room for the pod that waits, which may be NULL. Nothing guards a pod that is
 * terminating. */
enum guard guard_of(struct guards *guards, const struct pod *pod, const struct pod *waiting,
                    pod_list before);

/* Only those two that depend on the pod that waits. */
enum guard guard_in_favour_of(struct guards *guards, const struct pod *pod,
                              const struct pod *waiting);

/* What the guards could not see. */
str_list guards_not_checked(struct arena *arena, const struct guards *guards);

#endif
