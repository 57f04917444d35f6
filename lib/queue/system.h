/* The interface of a system of queues or quotas. Each is a row of the table in queues.c. */
#ifndef QUEUE_SYSTEM_H
#define QUEUE_SYSTEM_H

#include "queue/ticket.h"

struct queue_system {
    const char *name;
    bool is_open; /* a job of any namespace may name any of its queues */
    struct needs needs;
    const struct api_resource *shared_list; /* optional: one more, that others read too */

    /* Optional. For one job that invokes it: wishes for what its own lists do not hold. */
    void (*follow)(const struct snapshot *snapshot, const struct trail *trail,
                   struct wishes *wishes);
    bool binds_namespaces; /* so an object of its list in a job's namespace invokes it */

    /* Builds the hierarchy. */
    void (*read)(struct hierarchy *hierarchy);

    /* Optional. Calls ticket_enter, if the job is in one of its queues, and then objects. */
    void (*judge)(struct hierarchy *hierarchy, const struct job *job, struct ticket *ticket);

    /* Optional. Whether a job's replaced pod has to be admitted anew, and what it then meets
     * beyond its queue's figures. Without it, each has to. */
    bool (*requeues)(struct ticket *ticket);

    /* Optional: how many jobs an object of its first list says that it holds back. */
    struct amount (*stated_length)(const struct cluster *cluster, const struct doc *queue);

    struct bound (*bound)(const struct allotment *allotment);

    /* Optional: what else follows when a manifest's job is admitted. */
    void (*charge)(struct allotment *allotment, struct amount amount);
};

extern const struct queue_system system_kueue, system_volcano, system_kai, system_elastic_quota,
    system_koordinator, system_resource_quota;

#endif
