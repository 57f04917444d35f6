/* Follows one list for good: it lists once, watches from there, and notes each change in a queue.
 * After a failure it backs off and goes on from where it was. It lists again only if the server
 * cannot go on from there. */
#ifndef KUBE_REFLECTOR_H
#define KUBE_REFLECTOR_H

#include "kube/delta_queue.h"
#include "kube/plan.h"

struct reflector;

struct reflector_state {
    bool has_listed;    /* ever */
    bool has_watched;   /* ever, or taken to polling instead */
    bool has_news;      /* from the watch, since its last list */
    bool lists_afresh;  /* until that list has ended, one way or the other */
    struct buf version; /* the newest seen */
    bool has_agent;     /* in its last list, or since */

    /* Since when changes may have been missed, and why. 0 while none are. */
    int64_t stale_since_ms;
    struct err failure;
};

/* It keeps the objects that the plan wants. node_name is as for plan_query. */
struct reflector *reflector_start(const struct planned_list *list, const struct str *node_name,
                                  struct delta_queue *queue);

/* Does what is due. Returns the monotonic time by which to call it again. */
int64_t reflector_step(struct reflector *reflector, int64_t now_ms);

const struct reflector_state *reflector_state(const struct reflector *reflector);

/* The server is known to be back, so a back-off that its absence caused can end. */
void reflector_hurry(struct reflector *reflector);

/* Lists again now, and from now on past the server's cache. */
void reflector_list_afresh(struct reflector *reflector);

/* Lists one node's pods again, which the plan has turned away and now wants. Returns false, and
 * does nothing, while another list is under way or due. */
MUST_CHECK bool reflector_catch_up(struct reflector *reflector, struct str node_name);

void reflector_free(struct reflector *reflector);

#endif
