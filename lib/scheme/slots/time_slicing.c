/* A device plugin advertises each card several times. A replica grants access, and no share of
 * memory or compute; two replicas may be the same card. */
#include "scheme/slots/nvidia_labels.h"
#include "scheme/slots/resources.h"
#include "scheme/slots/slots.h"
#include "scheme/slots/vendors.h"

static enum presence detect(const struct scheme_handle *handle, const struct gpu_node *node)
{
    enum presence nvidia = slots_presence(node, nvidia_replica_resources(node));
    if (nvidia == PRESENCE_NONE && intel_is_shared(handle->arena, node))
        return slots_presence(node, slot_vendors[VENDOR_INTEL].resources);
    return nvidia;
}

static void describe(const struct gpu_node *node, struct stock *stock)
{
    nvidia_describe_shared(node, stock);
    FOR_EACH (struct slot_pool, pool, stock->pools)
        if (nvidia_replicas(node, pool).value == 1)
            pool->slot_mib = stock->card_mib;
}

static void account(const struct scheme_handle *handle, struct gpu_node *node)
{
    slots_account(handle, node, describe);
}

const struct scheme scheme_time_slicing = {
    .name = "time-slicing",
    .needs.node.resources = PATTERNS(NVIDIA_GPU, NVIDIA_SHARED),
    .needs.pod.resources = PATTERNS(NVIDIA_GPU, NVIDIA_SHARED),
    .is_requested_by = slots_are_requested_by,
    .detect = detect,
    .account = account,
    .rule = &slots_rule,
};
