/* The pods that a manifest's controllers would create and delete. Each controller keeps to its own
 * rules, but nothing orders one against another, and the scheduler may take any node that fits. */
#ifndef FIT_RACE_H
#define FIT_RACE_H

#include "placement/schedule.h"

/* One that leaves as the new pods come; or in a lane with no new pods, a bystander. */
struct old_pod {
    const struct pod_info *info;
    struct pod_binding *binding; /* NULL if it has no node, or that was not read */
    bool waits;                  /* for a node, which it may still get before it has to leave */
    bool is_extra;               /* it does not exist yet: the old revision is scaled up first */
};

/* The pods of one template, which come one after another. */
struct lane {
    const struct pod_info *pod;
    int64_t count;
    VEC(const struct pod_info *) firsts; /* these take its place, if they differ in their claims */
    int64_t growth;                      /* how many more pods' GPUs it holds at its peak */

    /* Once `delay` pods have a node, `lead` more old pods leave than new ones have come. A pod may
     * be created while `slack` of those have yet to go. */
    VEC(struct old_pod) old;
    int64_t delay, lead, slack;
    int64_t kept;         /* so many of them never leave */
    bool leaves_in_order; /* else those that wait go first, and then any */
    bool is_worst_case;   /* old pods may leave sooner */
};

typedef VEC(struct lane) lane_list;
typedef VEC(struct node_info *) node_refs;

struct race {
    struct whatif *whatif;
    lane_list lanes;
    const bool *is_hidden; /* by a node's index: a filter keeps GPU pods off it. May be NULL */
};

/* The pod that comes after so many. */
const struct pod_info *lane_pod(const struct lane *lane, int64_t placed);

/* How many old pods have left in the end, if no more than so many new ones find a node. */
int64_t lane_gone(const struct lane *lane, int64_t placed);

bool lane_may_create(const struct lane *lane, int64_t placed, int64_t gone);

/* Those that the pod could ever go to. */
node_refs race_nodes(const struct race *race, struct arena *arena, const struct pod_info *pod);

/* Whether one of them may take it now. */
bool race_has_node(const struct race *race, const struct pod_info *pod);

/* What the node that comes nearest has against it: "on n1, it has no CPU free". */
struct str race_objection(const struct race *race, const struct pod_info *pod);

/* Steps of the what-if cluster, for the caller to undo. The lane may be NULL. */
void race_remove_old(const struct race *race, const struct lane *but_for);

/* For a pod of a manifest, whose group and queue are judged apart. */
NEVER_NULL struct pod_info *pod_info_of_new(const struct whatif *whatif, const struct pod *pod);

/* One more of the revision of a pod that exists. */
NEVER_NULL const struct pod_info *pod_info_like(const struct whatif *whatif, const struct pod *old);

#endif
