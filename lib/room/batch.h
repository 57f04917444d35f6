/* What together.h places. */
#ifndef ROOM_BATCH_H
#define ROOM_BATCH_H

#include "placement/schedule.h"

/* So many pods that are alike. */
struct batch {
    const struct pod_info *pod;
    int64_t count;
    int64_t placed; /* a result: of the best placement that was found */
};

typedef VEC(struct batch) batch_list;

#endif
