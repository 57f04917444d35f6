/* What the parts of a mirror share. Private to mirror.c and mirror_wants.c. */
#ifndef KUBE_MIRROR_JOB_H
#define KUBE_MIRROR_JOB_H

#include "kube/informer.h"
#include "kube/reflector.h"

/* One list, and how it fares. */
struct track {
    struct mirror *mirror;
    const struct needs *needs;   /* that a side list belongs to */
    size_t version;              /* which of a side list's API versions is being tried */
    struct reflector *reflector; /* NULL before it begins, and if it is of no use */
    struct delta_queue queue;
    enum list_state state; /* LIST_UNREAD until the first outcome */
    struct err failure;    /* the reason for that state */
    bool is_stale;
};

struct mirror {
    struct arena arena;
    struct client *client;
    struct fetch_plan plan;
    struct snapshot *snapshot;
    struct mirror_status status;
    int64_t incomplete_since_ms; /* 0 unless a list has yet to have its first outcome */

    VEC(struct track *) tracks; /* these two, and then the side lists */
    struct track *nodes, *pods;
    struct str pod_namespace; /* set if those of the cluster are forbidden */
    bool watches_one_node;

    /* What the objects so far have called for. */
    struct str_set wanted_nodes; /* whose every pod matters */
    str_list late_nodes;         /* those whose pods have been turned away; in the same arena */
    bool wants_unbound;
};

/* Adds a track, which the next step begins. */
struct track *mirror_add_track(struct mirror *mirror, struct item_type type,
                               const struct needs *needs);

/* Adds the side lists that are wanted before any object is seen. */
void wants_begin(struct mirror *mirror);

/* The filter of a track's watch, which is its context. It notes what else each object calls for. */
bool wants_object(void *context, const struct meta *object);

/* Keeps an autoscaled cluster from filling the memory with names. The snapshot must have every
 * object that has been seen. */
void wants_forget_gone_nodes(struct mirror *mirror);

#endif
