/* Runs one filter of the table for one pod and node. */
#ifndef PLACEMENT_CYCLE_H
#define PLACEMENT_CYCLE_H

#include "placement/filter.h"

#define FILTER_ID(name) FILTER_##name,
enum filter_id {
    FILTERS(FILTER_ID) FILTER_COUNT
};

extern const struct filter_plugin *const filters[FILTER_COUNT];

/* What the filter has prepared for the pod. It lasts until other pods are tried. */
const void *cycle_prepare(struct whatif *whatif, const struct pod_info *pod, enum filter_id id);

/* An attempt that no filter has seen yet. */
struct attempt attempt_on(struct node_info *node, const struct pod_info *pod);

/* Adds the filter's obstacles to those of the attempt, and returns them. */
unsigned cycle_run(struct cycle *cycle, enum filter_id id);

#endif
