/* What the parts of a fetch share. Private to fetch.c, fetch_pods.c and fetch_sides.c. */
#ifndef KUBE_FETCH_JOB_H
#define KUBE_FETCH_JOB_H

#include "base/str_set.h"
#include "kube/fetch.h"
#include "kube/listing.h"

typedef VEC(struct listing *) listing_set;

enum pod_strategy {
    PODS_BY_NODE,
    PODS_OF_CLUSTER,
    PODS_OF_NAMESPACE,
};

struct pod_fetch {
    enum pod_strategy strategy;
    listing_set running;
    struct str_set wanted_set;
    str_list wanted;    /* the nodes whose pods are needed */
    size_t asked, read; /* how many of those */
    bool has_asked_for_unbound;
    bool is_weighed;   /* the slow-link choice has been made */
    size_t compressed; /* how many per-node replies were */
};

struct fetch {
    struct arena arena;
    struct client *client;
    struct fetch_plan plan;
    struct snapshot *snapshot;
    struct err failure; /* the first that is fatal */

    listing_set node_listings;
    struct pod_fetch pods;
    VEC(struct side_fetch *) api_resources;
};

/* Ends the fetch. The description says what was being listed. */
void fetch_fail(struct fetch *fetch, const char *description, const struct err *cause);

/* Something marks the node as having GPUs. */
void fetch_found_node(struct fetch *fetch, struct str name);

void listing_set_drop(listing_set *set, struct listing *listing);
void listing_set_clear(listing_set *set);

void pods_start(struct fetch *fetch);
void pods_want_node(struct fetch *fetch, struct str node_name);
void pods_want_unbound(struct fetch *fetch);
void pods_use_one_list(struct fetch *fetch, const char *reason);
void pods_reconsider(struct fetch *fetch); /* after the node list has ended */
void pods_free(struct pod_fetch *pods);

/* Starts those side lists of a scheme that have not been started. */
void sides_want(struct fetch *fetch, const struct needs *needs);
void sides_discover(struct fetch *fetch); /* starts the lists that mark nodes */
bool sides_are_done(const struct fetch *fetch);
void sides_free(struct fetch *fetch);

#endif
