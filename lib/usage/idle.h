/* Who holds much and uses little. */
#ifndef USAGE_IDLE_H
#define USAGE_IDLE_H

#include "model/ledger.h"

struct idle_pod {
    const struct gpu_node *node;
    struct share sum; /* of all its shares */
};

struct idleness {
    VEC(struct idle_pod) pods; /* those whose use is known, the most unused memory first */
    size_t unmeasured_count;   /* the other pods that hold a share */
    size_t overrun_count;      /* the pods that use more than they hold */
    struct amount unused_mib;  /* what could be given back; an overrun takes nothing off it */
};

struct idleness idleness_of(struct arena *arena, const struct ledger *ledger);

#endif
