/* A short visit to one more server after the clusters have been read, one request at a time. */
#ifndef SOURCE_VISIT_H
#define SOURCE_VISIT_H

#include "kube/listing.h"
#include "source/options.h"

/* Set the first three, and zero the rest. It must not move while it is open. */
struct visit {
    struct arena *arena;
    const struct source_options *options;
    struct connection_flags flags;

    struct kube_target target;
    struct http *http;
    struct client *client;
};

/* Two steps, so that the target can be adjusted before anything is sent. A limit of 0 stands for
 * that of --request-timeout. */
MUST_CHECK bool visit_resolve(struct visit *visit, struct err *err);
MUST_CHECK bool visit_log_in(struct visit *visit, int64_t limit_ms, struct err *err);

/* Adds the objects to the snapshot, unless it fails. */
MUST_CHECK bool visit_list(struct visit *visit, const struct read_set *read_set,
                           const struct listing_query *query, struct snapshot *snapshot,
                           struct err *err);

/* A small JSON document, in the visit's arena. */
MUST_CHECK bool visit_get(struct visit *visit, struct str path, const struct doc **document,
                          struct err *err);

void visit_end(struct visit *visit);

#endif
