/* Whether the ResourceQuotas let all pods of a race be created. An old pod counts against them
 * until it has gone, so a quota may stall a rollout that it would allow in the end. */
#ifndef FIT_QUOTAS_H
#define FIT_QUOTAS_H

#include "admission/quota.h"
#include "fit/race.h"

struct quota_ruling {
    enum outcome outcome;
    struct allowance *lanes; /* in step with the race's; only one that is held names a quota */
};

/* The list has the pods that leave before any comes. Results live in the what-if cluster's arena.
 */
struct quota_ruling quotas_rule(const struct race *race, admission_list gone,
                                str_list *not_checked);

/* For such a list. */
struct admission admission_of_gone(const struct whatif *whatif, const struct pod *pod);

#endif
