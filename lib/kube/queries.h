/* What is asked of the server for each kind, be it once or for a watch. */
#ifndef KUBE_QUERIES_H
#define KUBE_QUERIES_H

#include "kube/listing.h"

/* An empty name stands for all. */
struct listing_query query_nodes(struct arena *arena, struct str name);

/* Those that have not finished. An empty namespace stands for all, and so does a node name that is
 * NULL; an empty one asks for the pods that have no node. */
struct listing_query query_pods(struct arena *arena, struct str namespace,
                                const struct str *node_name);

/* With a single node name, just that node's object, where a list has one for each. */
struct listing_query query_side(struct arena *arena, const struct side_list *list,
                                const char *api_version, str_list node_names);

/* What becomes of a list that failed so. */
enum list_state list_state_after(const struct err *failure);

/* For when nodes are forbidden for that reason, and pods are too. */
void explain_no_rights(const struct client *client, struct str namespace, struct str reason,
                       struct err *err);

#endif
