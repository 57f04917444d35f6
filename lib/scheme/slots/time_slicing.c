/* A device plugin advertises each card several times. A replica grants access, and no share of
 * memory or compute; two replicas may be the same card. */
#include "scheme/slots/nvidia_labels.h"
#include "scheme/slots/slots.h"
#include "scheme/slots/unlisted.h"

static enum presence detect(const struct scheme_handle *handle, const struct gpu_node *node)
{
    if (unlisted_slots_per_card(handle->vendors, node).value > 1)
        return slots_offered(handle, node);
    enum presence presence = slots_presence(handle, node, nvidia_replica_resources(node));
    FOR_EACH (const struct vendor, vendor, handle->vendors->rows) {
        if (presence != PRESENCE_NONE || !vendor->count_cards)
            continue;
        struct gpu_set set = gpu_set_read(handle->arena, node, vendor->resources);
        if (set.pools.len && amount_exceeds(set.slots, vendor->count_cards(node, set.slots)))
            presence = slots_presence(handle, node, vendor->resources);
    }
    return presence;
}

static void describe(const struct gpu_node *node, struct gpu_set *set)
{
    nvidia_describe_shared(node, set);
    FOR_EACH (struct slot_pool, pool, set->pools)
        if (nvidia_replicas(node, pool).value == 1)
            pool->slot_mib = set->card_mib;
}

static void account(const struct scheme_handle *handle, struct gpu_node *node)
{
    slots_account(handle, node, describe);
}

const struct scheme scheme_time_slicing = {
    .name = "time-slicing",
    .is_requested_by = slots_are_requested_by,
    .detect = detect,
    .account = account,
    .rule = &slots_rule,
};
