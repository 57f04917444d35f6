/* One list request, over as many pages and retries as it takes. Its objects are held back until it
 * is whole, so nothing of a broken attempt reaches a snapshot. */
#ifndef KUBE_LISTING_H
#define KUBE_LISTING_H

#include "kube/client.h"
#include "kube/page.h"
#include "kube/queries.h"

/* Several times the largest cluster that Kubernetes supports. */
#define LISTING_MAX_ITEMS ((size_t)1000000)

struct listing;

/* Each may be NULL. Only uncached and done may free the listing. */
struct listing_handler {
    /* Takes over each object on arrival, which a retry may repeat. Returns what to hold in its
     * place, or NULL. */
    struct meta *(*admit)(void *context, struct meta *object);
    void (*uncached)(void *context);
    void (*done)(void *context, struct listing *listing, const struct err *failure);
    void *context;
};

/* Copies the query's text. */
struct listing *listing_start(struct client *client, const struct read_set *read_set,
                              const struct listing_query *query, struct listing_handler handler);

bool listing_is_done(const struct listing *listing);
const struct err *listing_failure(const struct listing *listing); /* or NULL */

/* Moves the objects of a listing that has succeeded into the snapshot. */
void listing_commit(struct listing *listing, struct snapshot *snapshot);

/* The same, to anyone. */
void listing_hand_over(struct listing *listing, page_consumer *consumer, void *context);

/* Where a watch goes on from it: the version, which is empty if the server did not say, and the
 * path, with the preferred API version filled in. */
struct str listing_version(const struct listing *listing);
struct str listing_path(const struct listing *listing);

bool listing_was_compressed(const struct listing *listing);

/* Cancels it, if it is still under way. */
void listing_free(struct listing *listing);

#endif
