#include "queue/reentry.h"

#include "queue/system.h"

/* Where parents do not bind, they lend: what any queue of the tree gives back may admit the job. */
void reentry_note_rival(const struct ticket *ticket)
{
    const struct grounds *grounds = ticket->grounds;
    if (ticket->standing != STANDING_HELD || grounds->is_barred || !grounds->queue)
        return;
    struct queue *lacking = grounds->bound.at ? grounds->bound.at->queue : grounds->queue;
    bool borrows = grounds->bound.at && !grounds->hierarchy->parents_bind;
    (borrows ? queue_top(lacking) : lacking)->is_contested = true;
}

void reentry_note_overdrafts(const struct hierarchy *hierarchy)
{
    FOR_EACH (struct allotment *const, each, hierarchy->allotments) {
        const struct allotment *at = *each;
        struct bound bound = hierarchy->system->bound(at);
        at->queue->is_overdrawn |= amount_exceeds(bound.used, bound.most) ||
                                   amount_exceeds(at->used, at->share) ||
                                   amount_exceeds(at->firm, at->firm_cap);
    }
}

bool reentry_is_in_doubt(struct ticket *ticket)
{
    const struct queue_system *system = ticket->grounds->hierarchy->system;
    ticket_admit(ticket);
    if (system->requeues && !system->requeues(ticket))
        return false;
    ticket_check_open(ticket);
    for (const struct queue *queue = ticket->queue; queue; queue = queue->parent) {
        if (queue->is_overdrawn)
            ticket_object(ticket, STANDING_HELD, "over its limit", "%s uses more than it may",
                          queue->title.ptr);
        if (queue->is_contested)
            ticket_object(ticket, STANDING_HELD, "a job waits", "a job waits for the quota of %s",
                          queue->title.ptr);
        if (queue->is_doubtful)
            ticket_object(ticket, STANDING_UNKNOWN, "quota unknown",
                          "not all that bounds %s is known", queue->title.ptr);
    }
    return ticket->standing != STANDING_ADMITTED;
}
