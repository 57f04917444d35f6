/* GPUs under a name that the vendors' table does not list, whose units are not known to be cards or
 * replicas: mediated vGPUs, slices by size, hundredths of a card. */
#include "scheme/gpu_resources.h"
#include "scheme/slots/nvidia_labels.h"
#include "scheme/slots/slots.h"
#include "scheme/slots/unlisted.h"

static bool is_requested_by(const struct scheme_handle *handle, const struct pod *pod)
{
    return pod_asks_plugin_for(
        pod, (struct marks){.is_gpu = is_unlisted_gpu, .vendors = handle->vendors});
}

static enum presence detect(const struct scheme_handle *handle, const struct gpu_node *node)
{
    if (node->node)
        return node_has_unlisted(handle->vendors, node) ? slots_offered(handle, node)
                                                        : PRESENCE_NONE;
    return node_has_pod(handle, node, is_requested_by) ? PRESENCE_ACTIVE : PRESENCE_NONE;
}

static void account(const struct scheme_handle *handle, struct gpu_node *node)
{
    slots_account(handle, node, nvidia_describe_whole);
}

const struct scheme scheme_other = {
    .name = "other",
    .is_requested_by = is_requested_by,
    .detect = detect,
    .account = account,
    .rule = &slots_rule,
};
