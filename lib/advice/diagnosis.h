/* What `why` finds out about a pod. Pods that ask alike share one. */
#ifndef ADVICE_DIAGNOSIS_H
#define ADVICE_DIAGNOSIS_H

#include "placement/schedule.h"

/* A contract: see docs/placement.md. */
enum verdict {
    VERDICT_WRONG_SCHEDULER,
    VERDICT_NEVER,
    VERDICT_FITS,
    VERDICT_NOT_NOW,
    VERDICT_NOT_GPU,
    VERDICT_UNKNOWN,
};

struct diagnosis {
    struct whatif *whatif;
    const struct pod_info *info;
    enum verdict verdict;
    const char *cause;     /* finer than the verdict, such as "fragmentation" */
    struct str summary;    /* a sentence without its subject, the pod: "needs 8 GiB on ..." */
    attempt_list attempts; /* one for each GPU node, the nearest first */
    str_list remarks;      /* whole sentences */
    str_list not_checked;
    const struct room *room; /* NULL unless make_room has found some */
};

#endif
