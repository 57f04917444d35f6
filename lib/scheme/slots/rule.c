/* How kube-scheduler places a pod that asks for slots: it counts them like any other resource. */
#include "scheme/gpu_resources.h"
#include "scheme/rule_parts.h"
#include "scheme/slots/nvidia_labels.h"
#include "scheme/slots/slots.h"
#include "scheme/vgpu/hami.h"

struct request {
    bool is_for_hami;
    bool wants_measure;
    str_list several; /* NVIDIA's resources of which one container wants more than one slot */
};

static enum resource_role role_of(const struct scheme_handle *handle, struct str resource)
{
    return is_slot_resource(handle->vendors, resource) ? RESOURCE_COUNTED : RESOURCE_OTHER;
}

/* kube-scheduler hands out what a device plugin advertises, even if another scheme accounts the
 * node. */
static bool can_adopt(const struct scheme_handle *handle, const struct gpu_node *node)
{
    return node->pools.len == 0 && node->node && slots_offered(handle, node) == PRESENCE_ACTIVE;
}

static bool has_container_with_several(const struct pod *pod, struct str resource)
{
    FOR_EACH_CONTAINER (container, pod)
        if (resource_amount(container->limits, resource).value > 1 ||
            resource_amount(container->requests, resource).value > 1)
            return true;
    return false;
}

static void read_demand(const struct scheme_handle *handle, struct demand *demand)
{
    struct request *request = ARENA_NEW(handle->arena, struct request);
    struct slot_requests slots = slot_requests_of(handle, demand->pod);
    FOR_EACH (const struct slot_request, slot, slots.list) {
        request->is_for_hami |= str_is(slot->resource, NVIDIA_GPU) && hami_schedules(demand->pod);
        request->wants_measure |= resource_is_measure(handle->vendors, slot->resource);
        if (str_matches_any(slot->resource, PATTERNS(NVIDIA_RESOURCES)) &&
            has_container_with_several(demand->pod, slot->resource))
            VEC_PUSH(handle->arena, &request->several, slot->resource);
    }
    demand->own = request;
}

/* NULL if there is none. */
static const struct slot_pool *pool_of_several_replicas(const struct request *request,
                                                        const struct gpu_node *node)
{
    FOR_EACH (const struct slot_pool, pool, node->pools)
        if (node->node && str_list_has(request->several, pool->resource) &&
            nvidia_replicas(node, pool).value != 1)
            return pool;
    return NULL;
}

/* kube-scheduler knows nothing of this: it binds the pod, and the kubelet fails it. NVIDIA's plugin
 * has a setting that we cannot read, which by default refuses only under MPS. */
static enum outcome admit_several_replicas(struct trial *trial, const struct slot_pool *pool)
{
    const struct gpu_node *node = trial->node;
    struct amount devices = divide_evenly(pool->total, nvidia_replicas(node, pool));
    bool is_mps = nvidia_uses_mps(node);
    if (gke_shares_gpus(node) && !is_mps)
        return refuse_node(trial, CARD_KIND,
                           STR("GKE's time-sharing gives a container only one replica"));
    if (gke_shares_gpus(node) && devices.value > 1)
        return refuse_node(trial, CARD_KIND,
                           STR("GKE's MPS gives a container only one replica on a node of several "
                               "cards or partitions"));
    if (gke_shares_gpus(node) && devices.known)
        return OUTCOME_FITS;
    if (is_mps)
        return leave_open(trial, STR("under MPS, its device plugin refuses a container more than "
                                     "one replica unless it was told otherwise"));
    VEC_PUSH(trial->arena, &trial->not_checked,
             STR("whether the device plugin gives a container more than one replica"));
    return OUTCOME_FITS;
}

static enum outcome place(const struct demand *demand, struct trial *trial)
{
    const struct request *request = demand->own;
    if (request->is_for_hami)
        return refuse_node(trial, CARD_KIND, STR("its GPUs are not registered with HAMi"));
    if (trial->node->is_virtual)
        return leave_open(trial, STR("it is a virtual node, and its provider decides"));
    if (request->wants_measure)
        return leave_open(trial, STR("whether one of its cards has the room is not known"));
    const struct slot_pool *shared = pool_of_several_replicas(request, trial->node);
    return shared ? admit_several_replicas(trial, shared) : OUTCOME_FITS;
}

static const char *cure(const struct demand *demand, const struct gpu_node *node)
{
    return gke_shares_gpus(node) && pool_of_several_replicas(demand->own, node)
               ? "Ask for 1 in each container, or add a node whose cards are not shared."
               : NULL;
}

static bool is_whole_card(const struct gpu_node *node, const struct slot_pool *pool)
{
    if (pool->profile.len && !str_matches(pool->profile, "spx_*"))
        return false;
    if (str_matches_any(pool->resource, PATTERNS(NVIDIA_RESOURCES)))
        return nvidia_replicas(node, pool).value == 1;
    return node->pools.len > 1 || !amount_exceeds(pool->total, node->gpu_count);
}

static bool is_of_unknown_size(const struct gpu_node *node, const struct slot_pool *pool)
{
    return !pool->slot_mib.known &&
           (pool->profile.len || nvidia_uses_mps(node) || is_whole_card(node, pool));
}

/* Empty if one slot of the pool is what is wanted of a GPU. */
static struct str shortfall(struct arena *arena, const struct gpu_node *node,
                            const struct slot_pool *pool, const struct gpu_request *wanted)
{
    bool is_whole = is_whole_card(node, pool);
    struct amount cores = amount_div(node->total.cores, node->total.slots);
    if (!is_whole && !wanted->mib.known)
        return STR("it offers only parts of GPUs");
    if (wanted->mib.known && !pool->slot_mib.known)
        return is_of_unknown_size(node, pool) ? STR("the size of what it offers is not known")
                                              : STR("its replicas set no memory aside");
    if (amount_exceeds(wanted->mib, pool->slot_mib))
        return str_format(arena, "the most that it offers in one piece is %s",
                          format_size(arena, pool->slot_mib).ptr);
    if (!is_whole && wanted->cores.value > cores.value)
        return STR("its slots do not set that much compute aside");
    if (!is_whole && pool->profile.len == 0 && wanted->gpus > 1)
        return STR("two of its replicas may be the same GPU");
    return (struct str){0};
}

/* The smallest of those that have room for a pod. */
static bool is_better(const struct slot_pool *pool, const struct slot_pool *other, int64_t count)
{
    bool has_room = pool->free.value >= count;
    return has_room == (other->free.value >= count)
               ? amount_exceeds(other->slot_mib, pool->slot_mib)
               : has_room;
}

/* Whatever a unit gives, the pod takes at least one for each GPU. */
static bool may_have_room(const struct slot_pool *pool, const struct gpu_request *wanted)
{
    return !amount_exceeds(amount_of(wanted->gpus), pool->free);
}

/* For a node where no pool is known to be what is wanted. */
static struct draft refusal(struct arena *arena, const struct gpu_node *node,
                            const struct gpu_request *wanted)
{
    const struct slot_pool *largest = NULL;
    bool has_slots = !gpu_node_fullest_measure(node);
    FOR_EACH (const struct slot_pool, pool, node->pools) {
        bool is_unsized = wanted->mib.known && is_of_unknown_size(node, pool);
        if (pool->is_measure && has_slots)
            continue;
        if (pool->is_obscure && may_have_room(pool, wanted))
            return (struct draft){str_format(arena, "it is not known what a unit of %.*s gives",
                                             STR_ARG(pool->resource)),
                                  .is_unknown = true};
        if (is_unsized && may_have_room(pool, wanted))
            return (struct draft){shortfall(arena, node, pool, wanted), .is_unknown = true};
        if (!pool->is_obscure && !is_unsized &&
            (!largest || pool->slot_mib.value > largest->slot_mib.value))
            largest = pool;
    }
    return (struct draft){.refusal = largest ? shortfall(arena, node, largest, wanted)
                                             : STR("too few of its GPUs are free")};
}

static struct draft draft(const struct scheme_handle *handle, const struct gpu_node *node,
                          const struct gpu_request *wanted)
{
    struct arena *arena = handle->arena;
    if (!node->node || node->pools.len == 0)
        return (struct draft){.refusal = STR("it is not known to offer a GPU")};

    const struct slot_pool *best = NULL;
    FOR_EACH (const struct slot_pool, pool, node->pools)
        if (!pool->is_obscure && shortfall(arena, node, pool, wanted).len == 0 &&
            (!best || is_better(pool, best, wanted->gpus)))
            best = pool;
    if (!best)
        return refusal(arena, node, wanted);

    struct draft draft = {0};
    draft_number(arena, &draft.limits, best->resource, wanted->gpus);
    if (best->slot_mib.known)
        draft.remark = str_format(arena, "each has %s", format_size(arena, best->slot_mib).ptr);
    return draft;
}

const struct rule slots_rule = {
    .is_preempted_for = true,
    .role_of = role_of,
    .can_adopt = can_adopt,
    .read_demand = read_demand,
    .place = place,
    .cure = cure,
    .draft = draft,
};
