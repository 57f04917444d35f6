/* The first few objects of a list, read past the server's cache. A cache that has stopped goes on
 * answering with what it has, and an object here that it does not know of gives it away.
 *
 * Asking the cache for a list no older than etcd would not do: where nothing of that kind changes,
 * a sound cache never gets there either. */
#ifndef KUBE_SPOT_CHECK_H
#define KUBE_SPOT_CHECK_H

#include "kube/delta_queue.h"
#include "kube/plan.h"

struct spot_check;

enum spot_finding {
    SPOT_PENDING,
    SPOT_FAILED,
    SPOT_CURRENT,
    SPOT_BEHIND,
};

/* node_name is as for plan_query, and says which objects the cache was asked for. Pods are tried
 * first in the namespace, unless that is empty: etcd counts all that follow a page. */
struct spot_check *spot_check_start(const struct planned_list *list, const struct str *node_name,
                                    struct str namespace);

/* Of the objects that are held, which the cache gave as of that version. One that is behind may
 * only have been overtaken by a change, unless it was read after the check. */
enum spot_finding spot_check_judge(const struct spot_check *check, struct str version,
                                   const struct delta_queue *held);

/* Of its page, whose size tells something of the whole list's. */
const struct listing_state *spot_check_state(const struct spot_check *check);

/* Takes NULL. */
void spot_check_free(struct spot_check *check);

#endif
