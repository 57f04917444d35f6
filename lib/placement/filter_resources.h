/* kube-scheduler's NodeResourcesFit. */
#ifndef PLACEMENT_FILTER_RESOURCES_H
#define PLACEMENT_FILTER_RESOURCES_H

#include "placement/filter.h"

/* The filter leaves a scheme's GPU resources to filter_cards, which calls this for each. */
void cycle_check_resource(struct cycle *cycle, const struct resource_request *request);

#endif
