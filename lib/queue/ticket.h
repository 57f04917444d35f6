/* How a system fills in a ticket. Each starts as admitted, and the gravest objection stands. */
#ifndef QUEUE_TICKET_H
#define QUEUE_TICKET_H

#include "queue/hierarchy.h"

struct charge {
    struct allotment *allotment;
    struct amount amount;
    bool is_firm;
};

/* What ticket_text and queues_submit need. */
struct grounds {
    struct hierarchy *hierarchy;
    const struct job *job;
    struct queue *queue;

    struct str reason;  /* a clause: "that queue does not exist" */
    struct bound bound; /* in its place, if that is set: what is short of the amount asked */
    struct amount asked;

    bool is_barred; /* its turn will not come by itself */
    str_list ahead;
    struct str message;
    VEC(struct charge) charges; /* what admitting it would take */
};

/* Says that the job is in a queue of this system, which may be NULL. The name has to last. */
void ticket_enter(struct ticket *ticket, struct str queue_name, struct queue *queue);

PRINTF_LIKE(4, 5)
void ticket_object(struct ticket *ticket, enum standing standing, const char *brief,
                   const char *reason, ...);

/* Objects that it is held until someone acts, as by a queue that is stopped. */
void ticket_bar(struct ticket *ticket, const char *brief, struct str reason);

/* Withdraws all objections. */
void ticket_admit(struct ticket *ticket);

/* For a queue that the list lacks: it does not exist, or that cannot be told. */
void ticket_miss(struct ticket *ticket, const struct api_resource *list, struct str name);

/* Objects if its queue is stopped. */
void ticket_check_open(struct ticket *ticket);

/* Objects if the least that the job ever holds is more than the most, or what it takes next more
 * than is left. */
void ticket_weigh(struct ticket *ticket, struct bound bound, struct amount least,
                  struct amount next);

void ticket_charge(struct ticket *ticket, struct charge charge);
struct amount ticket_charged(const struct ticket *ticket, const struct allotment *allotment);

/* "4 GPUs", "1.5 GiB of memory", "2 nvidia.com/mig-1g.5gb". */
struct str quota_text(struct arena *arena, struct str resource, struct amount amount);

#endif
