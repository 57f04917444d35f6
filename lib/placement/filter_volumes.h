/* What the three filters for volumes share. */
#ifndef PLACEMENT_FILTER_VOLUMES_H
#define PLACEMENT_FILTER_VOLUMES_H

#include "placement/filter.h"

/* The pod's struct mounts, or NULL if it has no volume. */
const void *volumes_prepare(struct whatif *whatif, struct arena *arena, const struct pod_info *pod);

void volumes_sign(struct whatif *whatif, const struct pod_info *info, struct buf *signature);

/* For a list that no pod names. Few people save it, so a file without it only gives a caveat. */
void volumes_check_list(struct cycle *cycle, enum storage_list list, const char *effect);

#endif
