/* One list request, over as many pages and retries as it takes. Its objects are held back until it
 * is whole, so nothing of a broken attempt reaches a snapshot. */
#ifndef KUBE_LISTING_H
#define KUBE_LISTING_H

#include "base/buf.h"
#include "kube/client.h"
#include "kube/forecast.h"
#include "kube/page.h"

struct listing_query {
    struct item_type type;
    struct str path;                           /* such as "/api/v1/pods" */
    struct str field_selector, label_selector; /* may be empty */
    struct str least_version;                  /* if set, the list is no older than this */
    bool is_consistent;                        /* read past the server's cache */

    size_t only_first; /* if not 0, just one page of so many items is asked for */

    /* The cache ignores a limit. So a first page of one item costs nothing if the list comes from
     * there, and shows at once if it does not. */
    bool probes_cache;

    /* If not 0, the version that the server prefers has yet to be put there in the path. */
    size_t version_at;

    int64_t not_before_ms; /* a monotonic time */
};

/* What a list and a watch of it have in common: the path with its selectors, and the encodings. */
void listing_query_path(struct buf *path, const struct listing_query *query);
const char *listing_query_accept(const struct listing_query *query);

/* The path of a resource. An empty namespace stands for all. */
struct str resource_path(struct arena *arena, const char *api_version, struct str namespace,
                         const char *resource);

/* For comparing two versions of one server. 0 if it is no number. */
int64_t version_number(struct str version);

struct listing;

/* Each may be NULL. Only uncached, put_off and done may free the listing. */
struct listing_handler {
    /* Takes over each object on arrival, which a retry may repeat. Returns what to hold in its
     * place, or NULL. */
    struct meta *(*admit)(void *context, struct meta *object);
    void (*uncached)(void *context);
    void (*done)(void *context, struct listing *listing, const struct err *failure);
    void *context;

    void (*put_off)(void *context, int64_t until_ms); /* as in client.h */

    /* If set, it is shown each item instead of admit, and nothing is held. */
    void (*sight)(void *context, const struct decoded_item *item);
};

/* Copies the query's text. */
struct listing *listing_start(struct client *client, const struct read_set *read_set,
                              const struct listing_query *query, struct listing_handler handler);

struct listing_state {
    bool is_done, is_from_cache;
    bool has_agent;      /* among its pods, kept or not */
    bool has_more;       /* after the page of only_first */
    struct err *failure; /* or NULL */

    struct traffic traffic; /* of the pages that have come whole */
    size_t remaining_count; /* after those; 0 if the server does not say */

    /* Where a watch goes on from it: the version, which is empty if the server did not say, and the
     * path, with the preferred API version filled in. */
    struct str version, path;
};

const struct listing_state *listing_state(const struct listing *listing);

/* Moves the objects of a listing that has succeeded into the snapshot. */
void listing_commit(struct listing *listing, struct snapshot *snapshot);

/* The same, to the caller. The array lives as long as the listing. */
typedef VEC(struct meta *) listed_objects;
listed_objects listing_take(struct listing *listing);

/* Cancels it, if it is still under way. */
void listing_free(struct listing *listing);

#endif
