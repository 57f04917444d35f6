#include "nodegroup/node_groups.h"

#include "nodegroup/autoscaler_status.h"
#include "nodegroup/builder.h"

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

static bool join_by_label(struct group_builder *builder, const struct group_node *entry)
{
    for (size_t i = 0; i < COUNT_OF(pool_labels); i++) {
        struct str name = pairs_get(entry->node->meta.labels, str_from(pool_labels[i].key));
        if (name.len) {
            struct node_group *group = builder_group(builder, pool_labels[i].source, name);
            VEC_PUSH(builder->arena, &group->nodes, *entry);
            return true;
        }
    }
    return false;
}

static void gather_nodes(struct group_builder *builder, const struct ledger *ledger)
{
    struct map accounted = {0};
    FOR_EACH (struct gpu_node, node, ledger->nodes)
        map_put(&accounted, node->name, node);
    object_list nodes = snapshot_sorted(builder->arena, builder->snapshot, KIND_NODE);
    for (size_t i = 0; i < nodes.len; i++)
        VEC_PUSH(builder->arena, &builder->ungrouped,
                 (struct group_node){(const struct node *)nodes.items[i],
                                     map_get(&accounted, nodes.items[i]->name)});
    map_free(&accounted);
}

struct group_survey node_groups_survey(struct arena *arena, const struct capi_settings *settings,
                                       const struct cluster *cluster)
{
    const struct snapshot *snapshot = cluster->common.snapshot;
    struct group_builder builder = {arena, settings, snapshot, cluster->common.vendors,
                                    .survey = {.context = snapshot->context, .now = snapshot->now}};
    struct group_survey *survey = &builder.survey;
    gather_nodes(&builder, ledger_as_booked(cluster->common.ledger));
    add_cluster_api_groups(&builder);
    VEC_KEEP(struct group_node, entry, &builder.ungrouped, !join_by_label(&builder, entry));
    add_autoscaler_status(&builder);
    map_free(&builder.groups);

    VEC_SORT(&survey->groups, node_group_compare);
    FOR_EACH (struct node_group *, group, survey->groups) {
        node_group_settle(arena, snapshot, *group);
        if ((*group)->template_node.is_unread && (*group)->scaling == SCALING_UNKNOWN)
            builder_gap(&builder,
                        "%.*s is at zero and its infrastructure template is not in sight, so what "
                        "it could add is unknown",
                        STR_ARG((*group)->name));
    }
    FOR_EACH (const struct group_node, entry, builder.ungrouped)
        if (entry->gpus)
            VEC_PUSH(arena, &survey->ungrouped, entry->node->meta.name);
    return *survey;
}

void node_groups_needs(struct arena *arena, struct read_set *read_set,
                       const struct capi_settings *settings)
{
    VEC_PUSH(arena, &read_set->needs, capi_needs(arena, settings));
    VEC_PUSH(arena, &read_set->needs, capi_template_needs);
    VEC_PUSH(arena, &read_set->needs, autoscaler_status_needs);
    read_set->wants_details = true;
}
