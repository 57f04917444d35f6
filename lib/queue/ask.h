/* What a job asks of a scheduler that holds pods, or gangs of them, against a quota. */
#ifndef QUEUE_ASK_H
#define QUEUE_ASK_H

#include "queue/system.h"

/* What the system charges for a pod. */
typedef basket pod_pricer(struct arena *arena, const struct pod *pod);

struct ask {
    const struct pod *pod; /* its first that lacks a node; NULL if none does */
    basket next;           /* what has to pass now: that pod, its gang, or all of a manifest */
    basket least;          /* what it has to hold at one time */
};

/* Its first pod that lacks a node, or else any. NULL if it has neither a pod nor a template. */
const struct pod *job_sample(const struct job *job);

/* The gang of that pod, or of those to come. NULL if it has none, or that is another system's. */
const struct gang *job_gang(const struct job *job, enum gang_system system);

/* The gang may be NULL. The result lasts as long as the scratch arena. */
struct ask ask_of(struct hierarchy *hierarchy, const struct job *job, const struct gang *gang,
                  pod_pricer *price);

/* Holds the ask against the ticket's queue and those above it, and charges it. Firm work also has
 * to stay within their firm_cap; whether it is firm may be unknown. */
void ask_weigh(struct ticket *ticket, const struct ask *ask, struct amount is_firm);

/* Notes what the job's placed pods hold of the queue's GPUs. */
void queue_note_holder(struct queue *queue, const struct job *job, pod_pricer *price);

#endif
