/* NVIDIA's Multi-Process Service: replicas as under time-slicing, each limited to an equal part of
 * its card's memory and threads. */
#include "scheme/slots/nvidia_labels.h"
#include "scheme/slots/slots.h"

static enum presence detect(const struct scheme_handle *handle, const struct gpu_node *node)
{
    return nvidia_uses_mps(node) ? slots_presence(handle, node, nvidia_replica_resources(node))
                                 : PRESENCE_NONE;
}

static void describe(const struct gpu_node *node, struct gpu_set *set)
{
    nvidia_describe_shared(node, set);
    struct amount replicas = set->slots_per_card;
    if (!replicas.known)
        return;
    FOR_EACH (struct slot_pool, pool, set->pools)
        pool->slot_mib = amount_div(set->card_mib, replicas);

    /* NVIDIA's plugin rounds each replica's threads down, and GKE's only a request's. */
    set->card_cores = amount_of(CORES_PER_CARD);
    if (!gke_shares_gpus(node))
        set->card_cores = amount_mul(amount_div(set->card_cores, replicas), replicas);
}

static void account(const struct scheme_handle *handle, struct gpu_node *node)
{
    slots_account(handle, node, describe);
}

const struct scheme scheme_mps = {
    .name = "mps",
    .is_requested_by = slots_are_requested_by,
    .detect = detect,
    .account = account,
    .rule = &slots_rule,
};
