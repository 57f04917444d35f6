/* What Volcano's scheduler lets each queue hold, by the plugins that its configuration names. */
#ifndef QUEUE_VOLCANO_SHARES_H
#define QUEUE_VOLCANO_SHARES_H

#include "queue/hierarchy.h"

/* The hierarchy's own. What is not known is taken to be the default. */
struct volcano {
    bool is_known;
    bool enqueues;     /* a group has to be let in before it is placed */
    bool has_ceilings; /* the plugin proportion or capacity is on */
    bool has_weights;  /* it is proportion */
    basket guaranteed; /* to all queues together */
};

/* A queue's own. */
struct volcano_queue {
    int64_t weight;
    bool has_groups;
    bool hides_inqueue; /* it has let in groups that are not in sight */
};

/* Reads the scheduler's ConfigMap, once the queues are linked. */
void volcano_configure(struct hierarchy *hierarchy, object_list config_maps);

/* Sets the share of each queue that gets fewer GPUs than it wants because others want theirs. */
void volcano_share_out(struct hierarchy *hierarchy);

/* Its capability, or what the guarantees of others leave of the cluster. */
struct amount volcano_ceiling(const struct allotment *allotment);

#endif
