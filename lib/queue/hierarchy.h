/* The queues of one system, and what each is allotted of each resource. A system adds its queues
 * and sets their parents, links them, notes who holds what, and settles the sums, in that order. */
#ifndef QUEUE_HIERARCHY_H
#define QUEUE_HIERARCHY_H

#include "queue/basket.h"
#include "queue/queue.h"

struct holder {
    struct str name;
    struct amount amount;
};

typedef VEC(struct holder) holder_list;
typedef VEC(struct allotment *) allotment_list;

/* One queue's part in one resource. A new one guarantees nothing and bounds nothing. */
struct allotment {
    struct queue *queue;
    struct str resource, flavor;
    struct allotment *parent; /* that of the queue's parent */
    bool is_gpu;
    bool is_stated; /* the queue's object names it, so it is shown */

    struct amount guaranteed;
    struct amount cap;   /* its own limit */
    struct amount share; /* a lower one, for as long as other queues want theirs */
    struct amount used;  /* with all below it */
    struct amount firm;  /* the part of that which cannot be preempted */
    struct amount firm_cap;

    /* Derived. */
    struct amount seen;     /* held by the holders */
    struct amount promised; /* guaranteed to it, or to those below it */
    holder_list holders;    /* jobs, the largest first */
    holder_list borrowers;  /* at the top: the leaves that use more than they are guaranteed */

    /* Kueue's: what it has with all that those below it lend, how much of that they and it have
     * drawn, and how much it may lend. */
    struct amount pooled, drawn, lendable;

    /* Volcano's: the part of used that is not yet placed, what is held beyond the gangs' least,
     * what pods wait for, and the guarantees of its children. */
    struct amount inqueue, elastic, pending, guaranteed_below;
};

/* How much an allotment can give. */
struct bound {
    const struct allotment *at;
    struct amount most; /* ever */
    struct amount used;
    struct amount left;  /* now */
    const char *proviso; /* optional: " for work that cannot be preempted" */
};

struct hierarchy {
    struct queues *queues;
    struct arena *arena, *scratch;
    const struct snapshot *snapshot;
    const struct queue_system *system;
    const char *noun; /* what the system calls its queues */

    queue_list members;
    allotment_list allotments; /* once settled, each before its parent */
    bool is_linked;
    bool parents_bind; /* a job has to pass the bounds of each queue above its own */
    void *own;         /* the system's */
};

/* An index for whatever a system has to find again. The scope tells its uses apart. */
void *index_get(const struct hierarchy *hierarchy, const void *scope, struct str a, struct str b);
void *index_put(const struct hierarchy *hierarchy, const void *scope, struct str a, struct str b,
                void *value);

/* The objects of a list, with a warning if it was cut short. Only the first makes the figures
 * partial. */
object_list hierarchy_list(struct hierarchy *hierarchy, const struct api_resource *list);
object_list hierarchy_aside(struct hierarchy *hierarchy, const struct api_resource *list);

/* The body of an object, which lasts until the next is read. */
const struct doc *hierarchy_body(const struct hierarchy *hierarchy, const struct meta *object);

/* It copies the name. A cohort is found only under the namespace COHORTS. */
#define COHORTS STR("/")
NEVER_NULL struct queue *hierarchy_add(struct hierarchy *hierarchy, struct str namespace,
                                       struct str name);
struct queue *hierarchy_find(const struct hierarchy *hierarchy, struct str namespace,
                             struct str name);

/* Cuts the queues in and below a circle from their parents, with a warning. */
void hierarchy_link(struct hierarchy *hierarchy);
void hierarchy_settle(struct hierarchy *hierarchy);

/* These read a queue's object, and warn if it is malformed. A field of another type is NULL, and
 * makes the queue doubtful. */
const struct doc *queue_field(struct queue *queue, const struct doc *object, const char *path,
                              enum doc_type type);
struct amount queue_quantity(const struct queue *queue, struct str resource,
                             const struct doc *value);
void queue_warn(const struct queue *queue, struct str field);

/* Puts each entry of a resource list into a member of its allotment, such as ALLOTMENT(cap). */
#define ALLOTMENT(member) offsetof(struct allotment, member)
void queue_state(struct queue *queue, const struct doc *resources, size_t member);

void queue_stop(struct queue *queue, struct str reason);
NEVER_NULL struct queue *queue_top(struct queue *queue);

struct allotment *allotment_find(const struct queue *queue, struct str resource, struct str flavor);
NEVER_NULL struct allotment *allotment_of(struct queue *queue, struct str resource,
                                          struct str flavor); /* made if need be */

/* Notes who holds part of it. The name has to last. */
void allotment_hold(struct allotment *allotment, struct str holder, struct amount amount);

/* By its cap and its share. */
struct bound allotment_bound(const struct allotment *allotment);

/* Whether the resource is one of GPUs, also if a queue only derives it from one. */
bool counts_gpus(const struct hierarchy *hierarchy, struct str resource);

/* Of all nodes together. Unknown unless they are in sight, and one names the resource. */
struct node_supply {
    struct amount capacity, allocatable, taken;
};

struct node_supply nodes_supply(const struct hierarchy *hierarchy, struct str resource);

#endif
