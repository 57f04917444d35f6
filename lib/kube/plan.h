/* What to list from a cluster. A single read and a watch both follow it, so they agree.
 *
 * It grows with the objects that are seen: a node that a scheme marks calls for its pods, and for
 * that scheme's API resources. */
#ifndef KUBE_PLAN_H
#define KUBE_PLAN_H

#include "base/str_set.h"
#include "kube/discovery.h"
#include "kube/listing.h"
#include "model/wishes.h"

struct planned_list {
    struct plan *plan;
    struct item_type type;
    const struct needs *needs;  /* that an API resource belongs to */
    size_t version;             /* the first of its API versions not known to be absent */
    struct str namespace, name; /* that it is narrowed to, if any */
    bool is_part;               /* it was wished for so; see wishes.h */
    bool is_confined;           /* to the plan's namespace, since more has proved forbidden */
    enum list_state state;      /* LIST_UNREAD until there is an outcome */
    struct err failure;         /* the reason for that state */

    /* If set, this is what the user is told has failed, and even a refusal counts as a failure. */
    const char *subject;
    bool may_be_absent; /* in spite of that */
};

struct plan {
    /* Set these, and zero the rest. It must not move afterwards. */
    struct client *client;
    const struct read_set *read_set;
    struct snapshot *snapshot;
    str_list node_names;  /* only these, without repeats; empty for all */
    struct str namespace; /* where to look for what is forbidden for the cluster */
    bool is_consistent;   /* the feed sets it too, if the server's cache proves to be behind */
    bool marks_stale;     /* a watch's snapshot, while changes may be missed */

    /* For lists that are worth fewer requests: a refusal is taken at its word, and what
     * may not be watched is listed again now and then. One that is stale counts as failed. */
    bool is_secondary;

    /* Optional. It is shown each object of an API resource, and may add lists. */
    void (*observe)(void *context, const struct planned_list *list, const struct meta *object);
    void *context;

    struct arena arena, scratch;
    VEC(struct planned_list *) lists;
    struct planned_list *nodes, *pods; /* NULL without plan_add_nodes_and_pods */
    struct discovery *discovery;       /* NULL until it is needed */
    bool wants_unbound_pods;
    bool wants_other_pods, has_other_pods; /* of nodes without GPUs; the feed sets the second */
    bool has_waiting_pod;
    bool needs_agents, has_agent; /* see agents.h; the feed sets the second */
    bool *is_pending;             /* for each of the needs: a pod that runs has invoked it */
    struct wishes wishes;         /* of the one job that is judged */
    struct str_set gpu_nodes;     /* whose every pod matters */
    str_list new_gpu_nodes;       /* the same in the order of finding; a watch takes them off */
    bool has_new_states;          /* since plan_record */
    struct err failure;           /* why there is no answer, after plan_check has said so */
};

/* Also adds the API resources that are needed before any object is seen. */
void plan_add_nodes_and_pods(struct plan *plan);

/* Returns the resource's list, which is only added once. */
struct planned_list *plan_add(struct plan *plan, const struct api_resource *resource,
                              const struct needs *needs);

/* A node name narrows nodes and pods, and may be NULL; an empty one asks for the pods that have no
 * node. Finished pods are left out. An API version such as "group/" is the server's preferred one.
 */
struct listing_query plan_query(struct arena *arena, const struct planned_list *list,
                                size_t version, const struct str *node_name);

/* Whether that query reads past the server's cache. */
bool plan_is_consistent(const struct planned_list *list, const struct str *node_name);

/* Whether a card could be taken for free if the list were old. */
bool plan_needs_current(const struct planned_list *list);

/* Adds what the object calls for. Returns whether the object itself is wanted. */
bool plan_observe(const struct planned_list *list, const struct meta *object);

/* Whether the pods that have been listed so far look as if other people's were left out. */
bool plan_misses_agents(const struct plan *plan);

/* For when all lists are in the snapshot. If the read set is for one job, adds what that calls for
 * next. Returns false if there is nothing. */
bool plan_follow_job(struct plan *plan);

/* Keeps an autoscaled cluster from filling the memory with names. The snapshot must have every
 * object that has been seen. */
void plan_forget_gone_nodes(struct plan *plan);

void plan_free(struct plan *plan);

#endif
