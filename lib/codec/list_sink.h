/* What the streaming readers of JSON and YAML hand their documents to. A Kubernetes list can be
 * larger than memory, so its items go out one at a time: they are the elements of a top-level
 * "items" member, or of a top-level array. Trees are valid only during the call. */
#ifndef CODEC_LIST_SINK_H
#define CODEC_LIST_SINK_H

#include "base/doc.h"
#include "base/err.h"

struct list_sink {
    /* list holds those members of the enclosing document that came before its items. */
    bool (*item)(void *context, const struct doc *list, const struct doc *item, struct err *err);

    /* Called at the end of each document. A list has an empty "items", and so has the object that
     * stands for a top-level array. */
    bool (*document)(void *context, const struct doc *document, struct err *err);

    void *context;
};

/* A sink looks things up in the list for each item, so the list's own members have to be few. */
#define LIST_MAX_MEMBERS 100

/* For the readers: gives a list its empty "items", as those begin. */
MUST_CHECK bool list_open_items(struct arena *arena, struct doc *list, struct err *err);

#endif
