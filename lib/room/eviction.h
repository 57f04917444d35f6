/* The pods whose leaving one node would do the least harm, and let another pod fit there: the
 * victims, as kube-scheduler's preemption calls them.
 *
 * Pods of a priority are touched only if those below it make no room. Among such sets the best is
 * the one that leaves the fewest pods without a place, and then the smallest.
 *
 * Arithmetic gives each node a lower bound, and a greedy pass gives a set from which no pod can be
 * spared. Then the other sets are tried, the smallest first. That can take for ever, so the effort
 * is bounded. The arithmetic only guides the search: a set counts once the filters accept the pod
 * without it, and the judge accepts the set. */
#ifndef ROOM_EVICTION_H
#define ROOM_EVICTION_H

#include "placement/schedule.h"
#include "room/effort.h"
#include "room/site.h"

/* It is asked while a set of the site's leavers is removed, and has to undo its own steps. Returns
 * how many of them may be left without a place, or unknown to refuse the set. */
struct eviction_judge {
    struct amount (*count_stranded)(void *context, struct site *site);
    void *context;

    /* Once a set is found, this is spent on looking for a gentler one that is no smaller. */
    int64_t effort_to_improve;
};

struct eviction {
    struct site *site;                 /* NULL if no set was found */
    VEC(struct pod_binding *) victims; /* by name */
    bool is_fewest;                    /* among pods of their priority or less */
    bool is_cut_short;                 /* the effort was spent before all that mattered was tried */
};

/* Leaves the cluster as it was. */
struct eviction find_eviction(struct whatif *whatif, site_list sites, struct eviction_judge judge,
                              struct effort *effort);

#endif
