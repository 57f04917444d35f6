/* Fills a snapshot from a cluster, asking for as little as will do: the nodes, the pods of those
 * that a scheme marks and those with no node, and the side lists of the schemes that are seen.
 * What is forbidden is noted in the snapshot, and the rest is still read. */
#ifndef KUBE_FETCH_H
#define KUBE_FETCH_H

#include "kube/client.h"
#include "model/needs.h"
#include "model/snapshot.h"

struct fetch;

struct fetch_plan {
    const struct read_set *read_set;
    str_list node_names;  /* only these, without repeats; empty for all */
    struct str namespace; /* where to look for pods if the cluster's are forbidden */
    bool is_consistent;
};

struct fetch_progress {
    size_t nodes_read, nodes_wanted; /* whose pods; both 0 while that tells nothing */
};

/* It proceeds as the client is dispatched. All arguments must outlive it. */
struct fetch *fetch_start(struct client *client, const struct fetch_plan *plan,
                          struct snapshot *snapshot);

bool fetch_is_done(const struct fetch *fetch);
struct fetch_progress fetch_progress(const struct fetch *fetch);

/* Once it is done: false if there is no answer. */
MUST_CHECK bool fetch_result(const struct fetch *fetch, struct err *err);

void fetch_free(struct fetch *fetch);

/* For when nodes are forbidden for that reason, and pods are too. */
void fetch_explain_no_rights(const struct client *client, struct str namespace, struct str reason,
                             struct err *err);

#endif
