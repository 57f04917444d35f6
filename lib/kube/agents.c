#include "kube/agents.h"

/* A static pod shows in the API as a mirror pod, which its node owns. */
bool pod_is_agent(const struct pod *pod)
{
    if (pod->node_name.len == 0 || pod_is_finished(pod))
        return false;
    FOR_EACH (const struct owner, owner, pod->meta.owners)
        if (str_is(owner->kind, "DaemonSet") || str_is(owner->kind, "Node"))
            return true;
    return pairs_get(pod->meta.annotations, STR("kubernetes.io/config.mirror")).len;
}

/* Only a real kubelet reports images. On EKS Auto Mode and Fargate, the agents are no pods. */
bool node_needs_agents(const struct node *node)
{
    struct str compute = pairs_get(node->meta.labels, STR("eks.amazonaws.com/compute-type"));
    return node->has_images && !str_matches_any(compute, PATTERNS("auto", "fargate"));
}

static bool is_marked(const struct read_set *read_set, const struct node *node)
{
    FOR_EACH (const struct needs, needs, read_set->needs)
        if (marks_node(&needs->node, node) || marks_node(&needs->node_traces, node))
            return true;
    return false;
}

bool snapshot_needs_agents(const struct snapshot *snapshot, const struct read_set *read_set)
{
    bool needs_agents = false, has_gpus = false;
    MAP_FOR_EACH (const struct node, node, &snapshot->objects[KIND_NODE]) {
        needs_agents = needs_agents || node_needs_agents(node);
        has_gpus = has_gpus || is_marked(read_set, node);
    }
    MAP_FOR_EACH (const struct unstructured, other, &snapshot->objects[KIND_UNSTRUCTURED])
        has_gpus = has_gpus || other->node.len;
    return needs_agents && has_gpus;
}
