/* The changes to one list that a snapshot has yet to get. It holds at most one for each object that
 * is in the snapshot or in the cluster, however long nobody applies them. */
#ifndef KUBE_DELTA_QUEUE_H
#define KUBE_DELTA_QUEUE_H

#include "base/str_set.h"
#include "kube/decoder.h"

/* Set snapshot and type, and zero the rest. Nothing else may change that list in the snapshot. */
struct delta_queue {
    struct snapshot *snapshot;
    struct item_type type;
    struct map updated; /* objects of its own */
    struct map deleted; /* objects of the snapshot's */
};

/* Takes over the object, whose key that is. NULL stands for one that is gone. */
void delta_queue_note(struct delta_queue *queue, struct str key, struct meta *object);

/* Whether the object is just as it will be once the queue is applied. */
bool delta_queue_knows(const struct delta_queue *queue, const struct meta *object);

/* Whether the test holds for one of the objects that there will be once the queue is applied. */
bool delta_queue_has_any(const struct delta_queue *queue,
                         bool (*test)(const void *context, const struct meta *object),
                         const void *context);

/* Everything is gone whose key is not in the set. */
void delta_queue_keep_only(struct delta_queue *queue, const struct str_set *keys);

bool delta_queue_is_empty(const struct delta_queue *queue);
void delta_queue_apply(struct delta_queue *queue);
void delta_queue_free(struct delta_queue *queue);

#endif
