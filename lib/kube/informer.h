/* Keeps a snapshot up to date with a cluster: one watch for the nodes, one for the pods, and one
 * for each side list of the schemes that are seen, now or later. It makes the same of missing
 * rights as a fetch does. Changes wait until they are applied. */
#ifndef KUBE_INFORMER_H
#define KUBE_INFORMER_H

#include "kube/fetch.h"

struct mirror;

struct mirror_status {
    bool is_starting; /* it has neither a first picture nor a failure */
    bool has_picture; /* the first is whole, though it may wait to be applied */
    bool has_changes;

    /* Why there is no picture, or else why it is stale. The kind is ERR_NONE if all is well. */
    struct err failure;
    int64_t stale_since_ms; /* 0 unless there is a picture and it is stale */
};

/* All arguments must outlive it. */
struct mirror *mirror_start(struct client *client, const struct fetch_plan *plan,
                            struct snapshot *snapshot);

/* Call it after each http_wait, and before the client is dispatched. Returns the monotonic time by
 * which to call it again. */
int64_t mirror_step(struct mirror *mirror);

/* As of the last step. */
const struct mirror_status *mirror_status(const struct mirror *mirror);

/* Without a picture, the snapshot is left as it is. */
void mirror_apply(struct mirror *mirror);

void mirror_free(struct mirror *mirror);

#endif
