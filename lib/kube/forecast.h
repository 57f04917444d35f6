/* Which is sooner done: the pod lists of the GPU nodes that are left, or one list of all pods. It
 * goes by what the replies have shown so far, so the answer may change while they come in. Times
 * are monotonic ms. */
#ifndef KUBE_FORECAST_H
#define KUBE_FORECAST_H

#include "kube/link.h"

/* So few lists are never worth giving up. */
#define FEW_LISTS ((size_t)8)

/* What some lists of pods have brought. */
struct traffic {
    size_t lists, compressed_lists;
    size_t items, bytes; /* after decompression */
};

void traffic_add(struct traffic *sum, struct traffic more);

/* Zero it, and keep all but the lap up to date. */
struct forecast {
    const struct link *link;
    bool is_compressed; /* gzip is asked for */
    double qps;         /* the user's cap; 0 for none */

    size_t node_count; /* of the cluster; 0 if that is unknown */
    size_t pod_count;  /* the same */
    struct traffic first_pods, by_node;

    struct lap {
        int64_t start_ms;
        size_t lists_before;
        double ms_per_list; /* in the one before */
    } lap;
};

struct estimate {
    double by_node_ms, one_list_ms;
    bool prefers_one_list;
    int64_t again_ms; /* when to ask again, even if no reply has come */
};

/* For when all nodes are known, and as many of their lists are under way as the link takes. */
struct estimate forecast_estimate(struct forecast *forecast, size_t lists_left, int64_t now_ms);

#endif
