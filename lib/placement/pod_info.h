/* What a pod asks for, read once to be tried on every node: kube-scheduler's PodInfo. */
#ifndef PLACEMENT_POD_INFO_H
#define PLACEMENT_POD_INFO_H

#include "account/account.h"

/* Of a resource that is checked against a node's allocatable. */
struct resource_request {
    struct str name;
    int64_t amount; /* above 0; INT64_MAX if it is too large to represent */
    bool is_gpu;
};

typedef VEC(struct resource_request) resource_request_list;

/* The pod as one scheme reads it. */
struct scheme_request {
    const struct rule *rule;
    struct demand demand;
    resource_request_list resources; /* without those that the rule alone checks */
};

enum pod_origin {
    FROM_CLUSTER,
    FROM_MANIFEST, /* it has yet to be created */
};

/* What the filters have worked out for all nodes: kube-scheduler's CycleState. */
struct preparation {
    const void **states;
    size_t generation;
};

struct pod_info {
    const struct pod *pod;
    enum pod_origin origin;
    struct preparation *preparation;
    resource_request_list resources;
    bool may_lack_resources;            /* since it names more than MAX_POD_RESOURCES */
    VEC(struct scheme_request) schemes; /* those that could serve it */
    bool needs_gpu;                     /* so only a node of one of those schemes will do */
    bool is_group_judged; /* its gang and its queue are weighed apart from the filters */
    const struct scheme_request *claims; /* if it has any of DRA's, be they for GPUs or not */

    /* What the snapshot has set aside for this very pod, which never counts against it. */
    struct pod_binding *binding, *nomination;
};

/* Both live in the cluster's arena. The second is for a pod that was drafted for one scheme, and
 * its demand may be NULL. */
NEVER_NULL struct pod_info *pod_info_read(const struct cluster *cluster, const struct pod *pod,
                                          enum pod_origin origin);

/* Of the pod that a controller would make if the old one were evicted. */
NEVER_NULL struct pod_info *pod_info_of_replacement(const struct cluster *cluster,
                                                    const struct pod *old);
NEVER_NULL struct pod_info *pod_info_of_draft(const struct cluster *cluster, const struct pod *pod,
                                              const struct scheme_handle *handle,
                                              const struct demand *demand);

/* If it shows no request for a GPU, what could hide one: "the ResourceClaim x". Else empty. */
struct str pod_info_unread_claim(const struct pod_info *info);

/* Whether GPUs that belong to no node may serve it, so that a node without any may do. */
bool pod_info_needs_no_card(const struct pod_info *info);

/* Of two pods that ask in the same terms, more for the larger. */
int64_t pod_info_gpu_weight(const struct pod_info *info);

/* What follows "needs": "8 GiB on one GPU", "2 of nvidia.com/gpu". */
struct str scheme_request_text(struct arena *arena, const struct scheme_request *request);

/* The same for a table: "8Gi", "2 gpu". */
struct str scheme_request_brief(struct arena *arena, const struct scheme_request *request);

#endif
