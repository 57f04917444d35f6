#include "account/unoffered.h"

#include "scheme/gpu_labels.h"
#include "scheme/gpu_resources.h"
#include "scheme/notices.h"
#include "scheme/slots/slots.h"

/* A pod that is only reserved on it may yet go elsewhere. */
static bool runs_gpu_pod(const struct cluster *cluster, const struct gpu_node *node)
{
    FOR_EACH (const struct pod *const, pod, node->pods)
        if ((*pod)->node_name.len && cluster_scheme_for(cluster, *pod))
            return true;
    return false;
}

static bool has_had_gpus(const struct read_set *read_set, const struct node *node)
{
    FOR_EACH (const struct needs, needs, read_set->needs)
        if (marks_node_ever(&needs->node, node))
            return true;
    return false;
}

/* Its pods tell what they hold, as on a node that is out of sight. */
static void charge_by_pods(const struct cluster *cluster, struct gpu_node *node)
{
    const struct node *object = node->node;
    node->node = NULL;
    const struct scheme_handle *handle = cluster_scheme_of(cluster, node);
    if (handle)
        cluster_account_with(cluster, handle, node);
    node->node = object;
    node->scheme = NULL;
    node->may_hold_more = true;
}

bool may_have_unoffered_gpus(const struct cluster *cluster, const struct gpu_node *node)
{
    return node->node &&
           (gpu_label_of(cluster->common.vendors, node->node) || runs_gpu_pod(cluster, node));
}

/* If a list that marks nodes could not be read, the GPUs may well be up, and offered there. */
void account_unoffered(const struct cluster *cluster, struct gpu_node *node)
{
    const struct scheme_handle *common = &cluster->common;
    const struct pair *label = gpu_label_of(common->vendors, node->node);
    if (runs_gpu_pod(cluster, node))
        charge_by_pods(cluster, node);
    node->model = slots_labelled_model(common, node);
    if (!label && !has_had_gpus(common->read_set, node->node)) {
        ledger_notice(common->ledger, NOTICE_HIDDEN_GPUS, node, NULL,
                      "it runs GPU pods, and shows no GPU");
        return;
    }
    node->gpus_are_down = !missing_discovery(common);
    if (node->gpus_are_down && label)
        ledger_notice(common->ledger, NOTICE_GPU_NOT_READY, node, NULL,
                      "it has the label %.*s=%.*s, and offers no GPU", STR_ARG(label->key),
                      STR_ARG(label->value));
    else if (node->gpus_are_down)
        ledger_notice(common->ledger, NOTICE_GPU_NOT_READY, node, NULL,
                      "it runs GPU pods, and no longer offers a GPU");
}

void notice_absent_maker(const struct cluster *cluster, const struct gpu_node *node)
{
    const struct scheme_handle *common = &cluster->common;
    FOR_EACH (const struct slot_pool, pool, node->pools)
        if (!is_of_another_maker(common->vendors, pool->resource) &&
            (pool->offered.value || !pool->offered.known))
            return;
    if (!node->pools.len || node->gpus_are_down || missing_discovery(common) ||
        !node_label(node, "nvidia.com/gpu.product").len)
        return;
    FOR_EACH (const struct scheme_handle, handle, cluster->handles)
        if (handle->scheme->rule != &slots_rule && handle->scheme->detect(handle, node))
            return;
    ledger_notice(common->ledger, NOTICE_GPU_NOT_READY, node, NULL,
                  "it has the label nvidia.com/gpu.product, and offers none of NVIDIA's GPUs");
}
