/* The clusters that the options name, each logged in to and with a snapshot to fill. */
#ifndef SOURCE_FLEET_H
#define SOURCE_FLEET_H

#include "kube/informer.h"
#include "source/options.h"

struct fleet_member {
    struct connection_flags flags;
    struct kube_target target;
    struct fetch_plan plan;
    struct snapshot *snapshot;
    struct client *client; /* NULL if the login or the fetch failed */
    struct err failure;    /* of the login, or of the reading */

    /* What reads it. */
    struct fetch *fetch;
    struct mirror *mirror;
};

struct fleet {
    const struct source_options *options;
    struct kubeconfig config;
    struct http *http;
    VEC(struct fleet_member) clusters;
};

struct client_options client_options_of(const struct source_options *options);

/* The plan is copied to each cluster, with its namespace. A failed login is no failure here. */
MUST_CHECK bool fleet_open(struct arena *arena, const struct source_options *options,
                           struct fetch_plan plan, snapshot_set *snapshots, struct fleet *fleet,
                           struct err *err);

/* Notes each cluster's failure in its snapshot. Only if all have one is that an error. */
MUST_CHECK bool fleet_conclude(const struct fleet *fleet, struct err *err);

/* Fetches each cluster once. */
MUST_CHECK bool read_clusters(struct fleet *fleet, struct err *err);

void fleet_free(struct fleet *fleet);

#endif
