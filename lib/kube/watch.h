/* Follows one list for good: it lists once, watches from there, and notes each change in a backlog.
 * After a failure it backs off and goes on from where it was. It lists again only if the server
 * cannot go on from there. */
#ifndef KUBE_WATCH_H
#define KUBE_WATCH_H

#include "kube/backlog.h"
#include "kube/listing.h"

struct watch;

/* Sees every object that arrives, and says whether to keep it. */
struct watch_filter {
    bool (*keeps)(void *context, const struct meta *object);
    void *context;
};

struct watch_state {
    bool has_listed;  /* ever */
    bool has_watched; /* ever */

    /* Since when changes may have been missed, and why. 0 while none are. */
    int64_t stale_since_ms;
    struct err failure;
};

/* Copies the query's text. */
struct watch *watch_start(struct client *client, const struct read_set *read_set,
                          const struct listing_query *query, struct watch_filter filter,
                          struct backlog *backlog);

/* Does what is due. Returns the monotonic time by which to call it again. */
int64_t watch_step(struct watch *watch, int64_t now_ms);

const struct watch_state *watch_state(const struct watch *watch);

/* The server is known to be back, so a back-off that its absence caused can end. */
void watch_hurry(struct watch *watch);

/* Lists a part of the list again, whose objects the filter has turned away and now wants. Returns
 * false, and does nothing, while another list is under way or due. */
MUST_CHECK bool watch_catch_up(struct watch *watch, struct listing_query part);

void watch_free(struct watch *watch);

#endif
