/* What is asked of the server for each kind, be it once or for a watch. */
#ifndef KUBE_QUERIES_H
#define KUBE_QUERIES_H

#include "base/buf.h"
#include "kube/decoder.h"

struct listing_query {
    struct item_type type;
    struct str path;           /* such as "/api/v1/pods" */
    struct str field_selector; /* may be empty */
    struct str least_version;  /* if set, the list is no older than this */
    bool is_consistent;        /* read past the server's cache */

    /* The cache ignores a limit. So a first page of one item costs nothing if the list comes from
     * there, and shows at once if it does not. */
    bool probes_cache;

    /* If not 0, the version that the server prefers has yet to be put there in the path. */
    size_t version_at;
    bool may_poll; /* for a reflector: if it may not watch, it lists now and then */
};

/* NULL stands for all. */
struct listing_query query_nodes(struct arena *arena, const struct str *name);

/* Those that have not finished. An empty namespace stands for all, and so does a node name that is
 * NULL; an empty one asks for the pods that have no node. */
struct listing_query query_pods(struct arena *arena, struct str namespace,
                                const struct str *node_name);

/* With a single node name, just that node's object, where a list has one for each. An API
 * version such as "group/" stands for the one that the server prefers. */
struct listing_query query_api_resource(struct arena *arena, const struct api_resource *list,
                                        const char *api_version, str_list node_names);

struct listing_query listing_query_copy(struct arena *arena, const struct listing_query *query);

/* What a list and a watch of it have in common: the path with its selector, and the encodings. */
void listing_query_path(struct buf *path, const struct listing_query *query);
const char *listing_query_accept(const struct listing_query *query);

/* The path of a resource. An empty namespace stands for all. */
struct str resource_path(struct arena *arena, const char *api_version, struct str namespace,
                         const char *resource);

#endif
