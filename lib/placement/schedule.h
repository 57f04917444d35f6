/* Runs the filters: the one place that decides whether a pod fits on a node of a what-if cluster.
 * Each function answers for the cluster as its steps have left it. */
#ifndef PLACEMENT_SCHEDULE_H
#define PLACEMENT_SCHEDULE_H

#include "placement/filter.h"

extern const struct api_resource resource_quotas; /* QUOTA_LIST */

/* Adds what placement needs beyond the schemes, to judge the pods that wait. A command that judges
 * others changes read_set->judged afterwards. */
void whatif_needs(struct arena *arena, struct read_set *read_set);

/* Adds what the filters left unchecked to a list in the what-if cluster's arena, which may be NULL.
 * It resets the scratch arena, as do the next two. */
struct attempt schedule_try(struct whatif *whatif, struct node_info *node,
                            const struct pod_info *pod, str_list *not_checked);

/* The same, and adds the pod if it fits. A node lock is no obstacle here, since it passes. */
struct attempt schedule_add(struct whatif *whatif, struct node_info *node,
                            const struct pod_info *pod, str_list *not_checked);

/* The same, as if those obstacles had passed too. */
struct attempt schedule_add_waiving(struct whatif *whatif, struct node_info *node,
                                    const struct pod_info *pod, unsigned waived);

/* Whether all filters that depend on other pods would say yes to the attempt now. */
bool schedule_has_room(struct whatif *whatif, const struct attempt *attempt);

/* The obstacles in words: "it is cordoned", "GPUs 0, 1: 4 GiB free". Most are never shown, so this
 * runs the filters again: undo any steps since the attempt first. */
str_list schedule_reasons(struct whatif *whatif, struct arena *arena,
                          const struct attempt *attempt);

struct objection {
    const char *cause; /* NULL if only the cards object */
    struct str reason;
    bool is_everywhere; /* it has nothing to do with the node */
};

/* Likewise: of the filters that have a cause, the one with the gravest obstacle. */
struct objection schedule_objection(struct whatif *whatif, struct arena *arena,
                                    const struct attempt *attempt);

/* In the what-if cluster's arena. */
struct coupling schedule_coupling(struct whatif *whatif, const struct pod_info *pod);

/* Equal for pods that get the same answer on every node. */
struct str schedule_signature(struct whatif *whatif, struct arena *arena,
                              const struct pod_info *info);

#endif
