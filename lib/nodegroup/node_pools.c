/* Groups that are known by a label of their nodes. */
#include "nodegroup/node_group_sources.h"

/* The first that a node has decides: Karpenter's nodes may carry their platform's label too. */
static const struct {
    const char *key, *source;
} pool_labels[] = {
    {"karpenter.sh/nodepool", "karpenter"},
    {"karpenter.sh/provisioner-name", "karpenter"},
    {"cloud.google.com/gke-nodepool", "gke"},
    {"eks.amazonaws.com/nodegroup", "eks"},
    {"alpha.eksctl.io/nodegroup-name", "eks"},
    {"kubernetes.azure.com/agentpool", "aks"},
    {"agentpool", "aks"},
    {"node.alibabacloud.com/nodepool-id", "ack"},
    {"alibabacloud.com/nodepool-id", "ack"},
    {"kops.k8s.io/instancegroup", "kops"},
    {"hcloud/node-group", "hetzner"},
};

static bool enrol(struct surveyor *surveyor, const struct group_node *member)
{
    for (size_t i = 0; i < COUNT_OF(pool_labels); i++) {
        struct str name = pairs_get(member->node->meta.labels, str_from(pool_labels[i].key));
        if (name.len) {
            struct node_group *group = surveyor_group(surveyor, pool_labels[i].source, name);
            VEC_PUSH(surveyor->arena, &group->nodes, *member);
            return true;
        }
    }
    return false;
}

void survey_pool_labels(struct surveyor *surveyor)
{
    VEC_KEEP(struct group_node, member, &surveyor->loose, !enrol(surveyor, member));
}
