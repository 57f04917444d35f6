/* Whether the scheduler makes room by itself: kube-scheduler's DefaultPreemption, as of 1.34. Which
 * pods it takes is not predicted, since on a large cluster it draws lots for the nodes. */
#ifndef ROOM_PREEMPTION_H
#define ROOM_PREEMPTION_H

#include "room/backlog.h"

/* Over several nodes, the greatest holds. */
enum preemption {
    PREEMPTION_NO,
    PREEMPTION_DECLINED, /* it would, but for the pod's preemptionPolicy */
    PREEMPTION_UNKNOWN,
    PREEMPTION_YES,
};

/* For an attempt that lacks only room. Leaves the cluster as it was. */
enum preemption preemption_on(struct backlog *backlog, const struct attempt *attempt);

#endif
