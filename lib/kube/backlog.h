/* The changes to one list that a snapshot has yet to get. It holds at most one for each object that
 * is in the snapshot or in the cluster, however long nobody applies them. */
#ifndef KUBE_BACKLOG_H
#define KUBE_BACKLOG_H

#include "base/str_set.h"
#include "kube/intake.h"

/* Set snapshot and type, and zero the rest. Nothing else may change that list in the snapshot. */
struct backlog {
    struct snapshot *snapshot;
    struct item_type type;
    struct map arrivals;   /* objects of its own */
    struct map departures; /* objects of the snapshot's */
};

/* Takes over the object, whose key that is. NULL stands for one that is gone. */
void backlog_note(struct backlog *backlog, struct str key, struct meta *object);

/* Whether the object is just as it will be once the backlog is applied. */
bool backlog_knows(const struct backlog *backlog, const struct meta *object);

/* Everything is gone whose key is not in the set. */
void backlog_keep_only(struct backlog *backlog, const struct str_set *keys);

bool backlog_is_empty(const struct backlog *backlog);
void backlog_apply(struct backlog *backlog);
void backlog_free(struct backlog *backlog);

#endif
