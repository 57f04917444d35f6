/* Gives each of a job's pod sets one flavor of each resource group, as Kueue does. */
#ifndef QUEUE_KUEUE_FLAVORS_H
#define QUEUE_KUEUE_FLAVORS_H

#include "queue/kueue_queues.h"
#include "queue/ticket.h"

/* What a pod set takes of one resource group. */
struct part {
    const struct resource_group *group;
    flavor_list flavors; /* those that suit its pods */
    basket amounts;
    basket least; /* if Kueue may admit it with fewer pods */
    bool has_gpus;
    pod_list templates; /* only of a manifest's request */
};

struct request {
    const struct cluster_queue *queue;
    VEC(struct part) parts;
    struct str uncovered; /* a resource that the queue has no quota for */
    bool is_manifest;
};

/* Adds so many pods, which ask for the total together. Only a manifest's pod has to last. */
void request_add(struct request *request, const struct pod *pod, basket total, int64_t count,
                 int64_t least_count);

/* Objects unless there is quota for so many copies of the request, of which each gets its own
 * flavors. It charges them, and returns the flavors of the pods that have GPUs. */
flavor_list request_weigh(struct ticket *ticket, const struct request *request, int64_t copies);

void ticket_tolerate(struct ticket *ticket, const struct flavor *flavor);

/* Gives the ticket the labels of these flavors. False if they differ, so that pods would too. */
bool ticket_select(struct ticket *ticket, flavor_list flavors);

#endif
