/* A device plugin advertises each card several times. A replica grants access, and no share of
 * memory or compute; two replicas may be the same card. */
#include "scheme/nvidia_labels.h"
#include "scheme/slot_resources.h"
#include "scheme/slot_vendors.h"
#include "scheme/slots.h"

static enum claim claim(const struct books *books, const struct gpu_node *node)
{
    enum claim nvidia = slots_claim(node, nvidia_replica_resources(node));
    if (nvidia == CLAIM_NONE && intel_is_shared(books->arena, node))
        return slots_claim(node, slot_vendors[VENDOR_INTEL].resources);
    return nvidia;
}

static void describe(const struct gpu_node *node, struct stock *stock)
{
    nvidia_describe_shared(node, stock);
    FOR_EACH (struct slot_pool, pool, stock->pools)
        if (nvidia_replicas(node, pool).value == 1)
            pool->slot_mib = stock->card_mib;
}

static void account(const struct books *books, struct gpu_node *node)
{
    slots_account(books, node, describe);
}

const struct scheme scheme_time_slicing = {
    .name = "time-slicing",
    .needs.node.resources = PATTERNS(NVIDIA_GPU, NVIDIA_SHARED),
    .needs.pod.resources = PATTERNS(NVIDIA_GPU, NVIDIA_SHARED),
    .is_requested_by = slots_are_requested_by,
    .claim = claim,
    .account = account,
    .rule = &slots_rule,
};
