/* Kueue's Workloads: what each holds, or where it waits. */
#ifndef QUEUE_KUEUE_WORKLOADS_H
#define QUEUE_KUEUE_WORKLOADS_H

#include "queue/kueue_flavors.h"

/* Each is nearer to running than the last. */
enum workload_state {
    WORKLOAD_PENDING,
    WORKLOAD_DEACTIVATED,
    WORKLOAD_EVICTED,  /* and yet to give its quota back */
    WORKLOAD_RESERVED, /* it has quota, and waits for admission checks */
    WORKLOAD_ADMITTED,
};

struct kueue_workload {
    const struct meta *object;
    struct str name; /* as people know it: "ml/job/train" */
    enum workload_state state;
    struct str queue_name;
    struct local_queue *local; /* NULL if it is not in sight */
    struct queue *queue;       /* likewise */
    struct str message;
    bool is_malformed;

    /* With quota. */
    flavor_list flavors, gpu_flavors;
    struct str check; /* the first that is not ready */

    /* Without. */
    struct request request;
    bool is_untried;     /* so the request is from its templates, and not Kueue's own totals */
    bool exceeds_quota;  /* by Kueue's word */
    bool is_backing_off; /* after an eviction */
    int64_t priority, queued_at;
    struct str uid;
    size_t place, local_place; /* from 1; 0 if it is in no line */
};

/* Reads them all, notes the holders, and forms the lines. */
void kueue_read_workloads(struct hierarchy *hierarchy, struct kueue *kueue);

/* NULL for one that has finished. */
const struct kueue_workload *kueue_workload_of(const struct hierarchy *hierarchy,
                                               const struct meta *object);

/* What Kueue would charge for so many such pods, in the scratch arena. It leaves out the resources
 * that Kueue has been seen to pass over. */
basket kueue_total(const struct hierarchy *hierarchy, const struct pod *pod, int64_t count);

#endif
