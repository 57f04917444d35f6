/* Makes room for one pod on one node: the search of room/eviction.h, with a judge that takes a set
 * of pods only if all of them can move. */
#ifndef PLAN_CLEARING_H
#define PLAN_CLEARING_H

#include "plan/search.h"

/* A pod that needs a GPU, as it would ask on each node. */
struct guest {
    const struct pod_info *pod;      /* on one of them, or on all */
    const struct pod_info **by_node; /* optional; NULL where it is not to go */
};

/* If it needs a GPU, only for the nodes of the ledger. */
struct guest guest_within(struct whatif *whatif, const struct ledger *shown,
                          const struct pod_info *pod);

const struct pod_info *guest_on(const struct guest *guest, const struct host *host);

/* What keeps the tenant from leaving for the sake of that pod. */
enum guard guard_against(struct board *board, struct tenant *tenant, const struct pod *pod);

/* The roomiest of the open hosts where nothing but their pods stands in its way. */
host_list clearable_hosts(struct board *board, struct arena *arena, const struct guest *guest,
                          size_t most);

/* Makes the moves, and returns the host that then has room, or NULL. So many searches share the
 * effort. Start a new round of the board for each guest. */
struct host *clear_host_for(struct board *board, const struct guest *guest, int64_t searches);

#endif
