#include "scheme/slots/slots.h"

#include "base/alloc.h"
#include "scheme/slots/resources.h"

#include <inttypes.h>

bool slots_are_requested_by(const struct scheme_handle *handle, const struct pod *pod)
{
    return pod_asks_for_slots(pod, handle->vendors->resources);
}

static bool lists_any(pair_list resources, const char *const *patterns)
{
    return marks_node(&(struct marks){.resources = patterns},
                      &(struct node){.capacity = resources});
}

enum presence slots_presence(const struct scheme_handle *handle, const struct gpu_node *node,
                             const char *const *signs)
{
    if (!node->node) {
        for (size_t i = 0; i < node->pods.len; i++)
            if (pod_asks_for_slots(node->pods.items[i], signs))
                return PRESENCE_ACTIVE;
        return PRESENCE_NONE;
    }
    if (!lists_any(node->node->capacity, signs))
        return PRESENCE_NONE;
    /* All of these schemes give the same value, so that the table's order picks the most specific.
     */
    return lists_any(node->node->allocatable, handle->vendors->resources) ? PRESENCE_ACTIVE
                                                                          : PRESENCE_LEFTOVER;
}

static void add_set(const struct scheme_handle *handle, struct gpu_node *node,
                    const struct gpu_set *set)
{
    struct measures each = {.mib = set->card_mib, .slots = set->slots_per_card};
    if (set->card_cores.known)
        each.cores = amount_of(CORES_PER_CARD);
    gpu_set_add(handle, node, set, each);

    node->total.slots = amount_add(node->total.slots, set->slots);
    node->total.cores = amount_add(node->total.cores, amount_mul(set->cards, each.cores));
    FOR_EACH (const struct slot_pool, pool, set->pools) {
        node->tracked.memory &= pool->slot_mib.known;
        VEC_PUSH(handle->arena, &node->pools, *pool);
    }
}

/* Returns NVIDIA's set. */
static struct gpu_set add_sets(const struct scheme_handle *handle, struct gpu_node *node,
                               gpu_set_describer *describe_nvidia)
{
    vendor_list vendors = handle->vendors->rows;
    struct gpu_set *sets = xcalloc(vendors.len, sizeof *sets);
    struct amount offered = amount_of(0);
    for (size_t i = 0; i < vendors.len; i++) {
        sets[i] = gpu_set_read(handle->arena, node, vendors.items[i].resources);
        offered = amount_add(offered, sets[i].offered);
    }
    gpu_sets_begin(handle, node, offered);
    node->total.slots = node->total.cores = amount_of(0);
    node->tracked.memory = true;
    for (size_t i = 0; i < vendors.len; i++) {
        gpu_set_describer *describe = i ? vendors.items[i].describe : describe_nvidia;
        if (sets[i].pools.len == 0)
            continue;
        if (describe)
            describe(node, &sets[i]);
        else
            gpu_set_spread(&sets[i], sets[i].slots);
        add_set(handle, node, &sets[i]);
    }
    node->tracked.cores = node->total.cores.known;
    /* One vendor's cards are not the node's, if those of another cannot be counted. */
    if (!node->gpu_count.known)
        node->gpus.len = 0;
    struct gpu_set nvidia = sets[0];
    free(sets);
    return nvidia;
}

/* A pod keeps its slots when the node stops advertising them. NULL if there are too many pools. */
static struct slot_pool *pool_for(const struct scheme_handle *handle, struct gpu_node *node,
                                  struct str resource)
{
    FOR_EACH (struct slot_pool, pool, node->pools)
        if (str_equal(pool->resource, resource))
            return pool;
    if (node->pools.len >= SLOT_MAX_RESOURCES)
        return NULL;

    struct slot_pool pool = {resource, mig_profile_of(resource), .allocated = amount_of(0)};
    if (node->node)
        pool.total = pool.offered = amount_of(0);
    return VEC_PUSH(handle->arena, &node->pools, pool);
}

/* False if the request could not be counted. */
static bool charge_request(const struct scheme_handle *handle, struct gpu_node *node,
                           const struct gpu_set *nvidia, const struct pod *pod,
                           const struct slot_request *request)
{
    struct slot_pool *pool = pool_for(handle, node, request->resource);
    if (!pool)
        return false;
    const char *resource = str_copy(handle->arena, request->resource).ptr;
    struct share share = {
        .pod = pod,
        .containers = containers_asking(handle->arena, pod, PATTERNS(resource)),
        .held.mib = mib_of_units(request->slots, pool->slot_mib),
        .held.slots = request->slots,
    };
    if (gpu_set_pool(nvidia, request->resource))
        share.held.cores =
            amount_div(amount_mul(request->slots, nvidia->card_cores), nvidia->slots_per_card);
    pool->allocated = amount_add(pool->allocated, amount_of(request->slots.value));
    ledger_charge(handle->ledger, node, NULL, share);
    return request->slots.known;
}

static void charge_pod(const struct scheme_handle *handle, struct gpu_node *node,
                       const struct gpu_set *nvidia, const struct pod *pod)
{
    struct slot_requests requests = slot_requests_of(handle, pod);
    bool is_counted = !requests.is_cut_short;
    FOR_EACH (const struct slot_request, request, requests.list)
        is_counted &= charge_request(handle, node, nvidia, pod, request);
    if (is_counted)
        return;
    node->may_hold_more = true;
    ledger_notice(handle->ledger, NOTICE_SUSPICIOUS_REQUEST, node, pod,
                  "its GPU request is malformed or out of range, and was not counted in full");
}

static void notice_overfull_pools(const struct scheme_handle *handle, const struct gpu_node *node)
{
    /* Such a node is told to be overfull by its memory, like that of any scheme. */
    if (amount_exceeds(shares_sum(node->unplaced, node->tracked).mib, node->total.mib))
        return;
    FOR_EACH (const struct slot_pool, pool, node->pools)
        if (amount_exceeds(pool->allocated, pool->total))
            ledger_notice(handle->ledger, NOTICE_OVERCOMMITTED, node, NULL,
                          "it is overfull: it has %" PRId64 " %.*s, and its pods hold %" PRId64,
                          pool->total.value, STR_ARG(pool->resource), pool->allocated.value);
}

void slots_account(const struct scheme_handle *handle, struct gpu_node *node,
                   gpu_set_describer *describe_nvidia)
{
    node->tracked.slots = true;
    struct gpu_set nvidia =
        node->node ? add_sets(handle, node, describe_nvidia) : (struct gpu_set){0};
    for (size_t i = 0; i < node->pods.len; i++)
        charge_pod(handle, node, &nvidia, node->pods.items[i]);
    notice_overfull_pools(handle, node);
}
