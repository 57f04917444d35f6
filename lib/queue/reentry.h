/* Whether a pod that is evicted gets its quota back for its replacement. */
#ifndef QUEUE_REENTRY_H
#define QUEUE_REENTRY_H

#include "queue/ticket.h"

/* For each job's ticket, and each settled hierarchy. */
void reentry_note_rival(const struct ticket *ticket);
void reentry_note_overdrafts(const struct hierarchy *hierarchy);

/* Turns the ticket of a job, whose queue is in sight, into that of such a replacement. Returns
 * whether anything objects to it. */
bool reentry_is_in_doubt(struct ticket *ticket);

#endif
