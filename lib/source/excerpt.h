/* What a saved snapshot may hold of the objects in memory, since people attach it to bug reports.
 * Those have only the fields that are read. This leaves out what no answer depends on in this
 * cluster, and hides the accounts that the remaining fields name. */
#ifndef SOURCE_EXCERPT_H
#define SOURCE_EXCERPT_H

#include "model/needs.h"
#include "model/snapshot.h"
#include "text/redact.h"

struct excerpt {
    struct arena *arena; /* for the results, which outlive it */
    struct aliases aliases;
    struct map irrelevant;
    bool has_machines;
    struct arena scratch;
};

struct excerpt excerpt_open(struct arena *arena, const struct read_set *read_set,
                            const struct snapshot *snapshot);
void excerpt_close(struct excerpt *excerpt);

/* Sorted. */
object_list excerpt_nodes(struct excerpt *excerpt, const struct snapshot *snapshot);

/* The object itself, a changed copy, or NULL. */
const struct unstructured *excerpt_object(struct excerpt *excerpt,
                                          const struct unstructured *object);

/* Redacts the messages in the tree of an item, which has to be the caller's own. */
void excerpt_messages(struct arena *arena, struct doc *item);

#endif
