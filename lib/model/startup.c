#include "model/startup.h"

/* The cluster autoscaler's --max-node-startup-time. Messages and docs spell it as 15 minutes. */
#define STARTUP_SECONDS (INT64_C(15) * 60)

bool startup_is_under_way(int64_t began_at, int64_t now)
{
    return began_at && began_at > now - STARTUP_SECONDS;
}

bool startup_is_overdue(int64_t began_at, int64_t now)
{
    return began_at && !startup_is_under_way(began_at, now);
}

bool node_has_taint(const struct node *node, const char *const *keys)
{
    FOR_EACH (const struct taint, taint, node->taints)
        if (str_matches_any(taint->key, keys))
            return true;
    return false;
}

bool node_has_started(const struct node *node)
{
    static const char *const taints[] = {"node.kubernetes.io/not-ready",
                                         "node.kubernetes.io/disk-pressure",
                                         "node.kubernetes.io/network-unavailable", NULL};
    return node_is_ready(node) && !node_has_condition(node, "DiskPressure") &&
           !node_has_condition(node, "NetworkUnavailable") && !node_has_taint(node, taints);
}
