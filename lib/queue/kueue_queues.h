/* Kueue's ClusterQueues, cohorts, flavors and LocalQueues, and its arithmetic of borrowing. */
#ifndef QUEUE_KUEUE_QUEUES_H
#define QUEUE_KUEUE_QUEUES_H

#include "model/pod_group.h"
#include "queue/hierarchy.h"

enum kueue_list {
    CLUSTER_QUEUES,
    LOCAL_QUEUES,
    COHORT_LIST,
    FLAVORS,
    KUEUE_LIST_COUNT,
};

extern const struct api_resource kueue_lists[KUEUE_LIST_COUNT];

struct flavor {
    struct str name;
    bool is_in_sight;
    struct node node;                   /* its labels and taints */
    VEC(struct toleration) tolerations; /* that it adds to pods */
};

typedef VEC(const struct flavor *) flavor_list;

/* Resources of which a pod set takes all from one flavor. */
struct resource_group {
    flavor_list flavors; /* in the order in which they are tried */
};

/* The Workloads that wait, in Kueue's order. */
struct line {
    VEC(struct kueue_workload *) workloads;
    str_list names;
    struct amount stated_length; /* by the queue's status */
    bool is_whole;               /* all of them are in sight */
};

struct cluster_queue {
    struct queue *queue;
    struct label_selector namespaces;
    bool is_strict;        /* nothing passes the head of its line */
    bool has_hidden_order; /* past usage comes before priority */
    bool has_checks;
    bool avoids_borrowing;  /* it tries further flavors first */
    bool has_derived_quota; /* of a resource that Kueue's configuration makes from others */
    struct line line;
};

struct local_queue {
    struct str namespace, cluster_queue_name;
    struct cluster_queue *cluster_queue; /* NULL if it is not in sight */
    struct queue *queue;                 /* that of its ClusterQueue, or else its own, or NULL */
    bool is_stopped;
    struct line line;
};

struct kueue {
    VEC(struct cluster_queue *) cluster_queues;
    VEC(struct local_queue *) local_queues;
};

/* The first adds and links the queues. The second settles them, once the holders are noted. */
void kueue_read_queues(struct hierarchy *hierarchy, struct kueue *kueue);
void kueue_settle(struct hierarchy *hierarchy);

/* NULL if there is none in sight. */
struct local_queue *kueue_local_queue(const struct hierarchy *hierarchy, struct str namespace,
                                      struct str name);
const struct resource_group *kueue_group_of(const struct cluster_queue *queue, struct str resource);

NEVER_NULL const struct flavor *kueue_flavor(struct hierarchy *hierarchy, struct str name);

/* The last of that type among an object's conditions, if it has that status. */
const struct doc *kueue_condition(const struct doc *body, const char *type, const char *status);

struct bound kueue_bound(const struct allotment *allotment);
void kueue_draw(struct allotment *allotment, struct amount amount);

#endif
