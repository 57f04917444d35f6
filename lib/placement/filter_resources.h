/* kube-scheduler's NodeResourcesFit. */
#ifndef PLACEMENT_FILTER_RESOURCES_H
#define PLACEMENT_FILTER_RESOURCES_H

#include "placement/filter.h"

/* How much of a resource a node has for a pod. */
struct resource_supply {
    int64_t most;     /* INT64_MAX if nothing is known to limit it */
    int64_t if_empty; /* likewise */
    bool is_doubtful; /* it may be less */
};

struct resource_supply supply_of(struct node_info *node, const struct pod_info *pod,
                                 struct str resource);

static inline unsigned supply_obstacle(struct resource_supply supply,
                                       const struct resource_request *request)
{
    if (request->amount <= supply.most)
        return supply.is_doubtful ? OBSTACLE_UNREAD : 0;
    if (request->is_gpu)
        return OBSTACLE_FULL;
    return request->amount > supply.if_empty ? OBSTACLE_LACK : OBSTACLE_RESOURCE;
}

/* The filter leaves a scheme's GPU resources to filter_cards, which calls this for each. */
void cycle_check_resource(struct cycle *cycle, const struct resource_request *request);

#endif
