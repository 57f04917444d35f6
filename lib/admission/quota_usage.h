/* Which pods a ResourceQuota covers, and what it charges for them: the API server's evaluators. An
 * entry is a key of spec.hard, such as "requests.cpu". */
#ifndef ADMISSION_QUOTA_USAGE_H
#define ADMISSION_QUOTA_USAGE_H

#include "model/snapshot.h"

struct quota {
    const struct meta *meta;
    const struct doc *hard, *used;
    expression_list scopes; /* of spec.scopes and spec.scopeSelector; all have to hold */
};

typedef VEC(struct quota) quota_list;

quota_list quotas_in(struct arena *arena, object_list objects, struct str namespace);

bool quota_covers(const struct quota *quota, const struct pod *pod);

/* Whether a preferred affinity, which no pod here keeps, could still bring the pod under it. */
bool quota_may_cover_unseen(const struct quota *quota, const struct pod *pod);

/* The resource in whose unit an entry counts: "cpu" for "limits.cpu". */
struct str quota_resource(struct str entry);

/* False for an entry that no pod is charged to, such as one that counts Secrets. */
bool quota_may_limit_pods(struct str entry);

struct amount quota_pod_usage(struct str entry, const struct pod *pod);

/* Of the claims that are made for each such pod. Unknown if it depends on the default class. */
struct amount quota_volume_usage(struct str entry, const struct pod *pod);

/* A quota on CPU or memory refuses a pod that does not state them. If one does, this says so:
 * "ml/team demands that container main state requests.cpu". */
struct str quota_omission(struct arena *arena, quota_list quotas, const struct pod *pod);

#endif
