#include "scheme/slots/slots.h"

#include "scheme/gpu_labels.h"
#include "scheme/gpu_resources.h"
#include "scheme/slots/nvidia_labels.h"
#include "scheme/slots/unlisted.h"

#include <inttypes.h>

enum presence slots_presence(const struct scheme_handle *handle, const struct gpu_node *node,
                             const char *const *signs)
{
    if (!node->node) {
        for (size_t i = 0; i < node->pods.len; i++)
            if (pod_asks_for_slots(node->pods.items[i], signs))
                return PRESENCE_ACTIVE;
        return PRESENCE_NONE;
    }
    if (!marks_resources(&(struct marks){.resources = signs}, node->node->capacity))
        return PRESENCE_NONE;
    return slots_offered(handle, node);
}

enum presence slots_offered(const struct scheme_handle *handle, const struct gpu_node *node)
{
    struct marks any = {.is_gpu = is_slot_resource, .vendors = handle->vendors};
    return marks_resources(&any, node->node->allocatable) ? PRESENCE_ACTIVE : PRESENCE_LEFTOVER;
}

static void add_set(const struct scheme_handle *handle, struct gpu_node *node,
                    const struct gpu_set *set)
{
    struct measures each = {.mib = set->card_mib, .slots = set->slots_per_card};
    if (set->card_cores.known)
        each.cores = amount_of(CORES_PER_CARD);
    gpu_set_add(handle, node, set, each);

    node->total.slots = amount_add(node->total.slots, set->slots);
    if (!set->cards.known || set->cards.value)
        node->total.cores = amount_add(node->total.cores, amount_mul(set->cards, each.cores));
    struct str model = model_name(handle->arena, set->model);
    FOR_EACH (const struct slot_pool, pool, set->pools) {
        node->tracked.memory &= pool->slot_mib.known || pool->is_measure;
        VEC_PUSH(handle->arena, &node->pools, *pool)->model = model;
    }
}

/* A provider's labels are taken to be of NVIDIA's cards, unless they name another maker. */
static void describe_others(const struct vendor *vendor, const struct gpu_node *node,
                            struct gpu_set *set)
{
    struct provided_cards provided = provided_cards(node);
    if (str_equal_ignoring_case(provided.maker, str_from(vendor->name))) {
        set->model = provided.model;
        set->card_mib = provided.mib;
    }
    if (vendor->describe)
        vendor->describe(node, set);
    else
        gpu_set_spread(set, set->slots);
}

typedef VEC(struct gpu_set) gpu_set_list;

/* Those that the node has: by vendor, and last that of the unlisted resources. */
static gpu_set_list read_sets(struct arena *scratch, const struct scheme_handle *handle,
                              const struct gpu_node *node, gpu_set_describer *describe_nvidia)
{
    gpu_set_list sets = {0};
    struct listed_gpus listed = NO_LISTED_GPUS;
    FOR_EACH (const struct vendor, vendor, handle->vendors->rows) {
        struct gpu_set set = gpu_set_read(handle->arena, node, vendor->resources);
        if (set.pools.len == 0)
            continue;
        listed.are_any = true;
        if (vendor == handle->vendors->rows.items) {
            describe_nvidia(node, &set);
            listed.nvidia_cards = set.cards;
        } else {
            describe_others(vendor, node, &set);
        }
        VEC_PUSH(scratch, &sets, set);
    }
    struct gpu_set unlisted = unlisted_set(handle->arena, handle->vendors, node, listed);
    if (unlisted.pools.len == 0)
        return sets;
    /* The cards that the labels promise may be among those. */
    FOR_EACH (struct gpu_set, set, sets)
        if (!unlisted.cards.known || unlisted.cards.value)
            gpu_set_promise(set, AMOUNT_UNKNOWN);
    VEC_PUSH(scratch, &sets, unlisted);
    return sets;
}

static void add_sets(const struct scheme_handle *handle, struct gpu_node *node, gpu_set_list sets)
{
    struct amount offered = amount_of(0);
    FOR_EACH (const struct gpu_set, set, sets)
        offered = amount_add(offered, set->offered);
    gpu_sets_begin(handle, node, offered);
    node->total.slots = node->total.cores = amount_of(0);
    node->tracked.memory = true;
    FOR_EACH (const struct gpu_set, set, sets)
        add_set(handle, node, set);
    node->tracked.cores = node->total.cores.known;
    /* One vendor's cards are not the node's, if those of another cannot be counted. */
    if (!node->gpu_count.known)
        node->gpus.len = 0;
}

/* They tell only which resources it takes pods for. */
static void add_virtual_sets(const struct scheme_handle *handle, struct gpu_node *node,
                             gpu_set_list sets)
{
    FOR_EACH (const struct gpu_set, set, sets) {
        FOR_EACH (struct slot_pool, pool, set->pools) {
            pool->total = pool->offered = pool->slot_mib = pool->slot_portion = AMOUNT_UNKNOWN;
            VEC_PUSH(handle->arena, &node->pools, *pool);
        }
    }
    ledger_notice(handle->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL,
                  "it is a virtual node, so the GPUs that it offers are no cards");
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
    pool.is_measure = resource_is_measure(handle->vendors, resource);
    if (node->node)
        pool.total = pool.offered = amount_of(0);
    return VEC_PUSH(handle->arena, &node->pools, pool);
}

/* False if the request could not be counted. */
static bool charge_request(const struct scheme_handle *handle, struct gpu_node *node,
                           gpu_set_list sets, const struct pod *pod,
                           const struct slot_request *request, struct measures of_measure)
{
    struct slot_pool *pool = pool_for(handle, node, request->resource);
    if (!pool)
        return false;
    const char *resource = str_copy(handle->scratch, request->resource).ptr;
    struct share share = {
        .pod = pod,
        .containers = containers_asking(handle->scratch, pod, PATTERNS(resource)),
        .held.mib = mib_of_units(request->slots, pool->slot_mib),
        .held.slots = request->slots,
    };
    FOR_EACH (const struct gpu_set, set, sets)
        if (gpu_set_pool(set, request->resource))
            share.held.cores =
                amount_div(amount_mul(request->slots, set->card_cores), set->slots_per_card);
    if (pool->is_measure)
        share.held = of_measure;
    pool->allocated = amount_add(pool->allocated, amount_of(request->slots.value));
    ledger_charge(handle->scratch, node, NULL, share);
    return request->slots.known;
}

static bool wants_only_measures(const struct scheme_handle *handle, struct gpu_node *node,
                                const struct slot_requests *requests)
{
    FOR_EACH (const struct slot_request, request, requests->list) {
        const struct slot_pool *pool = pool_for(handle, node, request->resource);
        if (!pool || !pool->is_measure)
            return false;
    }
    return requests->list.len;
}

/* Memory or compute goes with the pod's slots. By itself it may take any of the node's, and then
 * this returns false. */
static bool charge_pod(const struct scheme_handle *handle, struct gpu_node *node, gpu_set_list sets,
                       const struct pod *pod)
{
    struct slot_requests requests = slot_requests_of(handle, pod);
    bool has_slots = !wants_only_measures(handle, node, &requests);
    bool is_counted = !requests.is_cut_short;
    FOR_EACH (const struct slot_request, request, requests.list)
        is_counted &= charge_request(handle, node, sets, pod, request,
                                     has_slots ? measures_none() : (struct measures){0});
    if (!is_counted) {
        node->may_hold_more = true;
        ledger_notice(handle->ledger, NOTICE_SUSPICIOUS_REQUEST, node, pod,
                      "its GPU request is malformed or out of range, and was not counted in full");
    }
    return has_slots;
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
    gpu_set_list sets = {0};
    if (node->node)
        sets = read_sets(handle->scratch, handle, node, describe_nvidia);
    node->is_virtual = node_is_virtual(node);
    if (node->is_virtual)
        add_virtual_sets(handle, node, sets);
    else if (node->node)
        add_sets(handle, node, sets);
    bool knows_slots = true;
    for (size_t i = 0; i < node->pods.len; i++)
        knows_slots &= charge_pod(handle, node, sets, node->pods.items[i]);

    bool has_slots = !gpu_node_fullest_measure(node);
    node->tracked.slots = has_slots && knows_slots;
    node->tracked.memory &= node->tracked.slots;
    node->may_hold_more |= has_slots && !knows_slots;
    if (!has_slots)
        node->total.slots = AMOUNT_UNKNOWN;
    notice_overfull_pools(handle, node);
}

struct str slots_labelled_model(const struct scheme_handle *handle, const struct gpu_node *node)
{
    struct str model = {0};
    FOR_EACH (const struct vendor, vendor, handle->vendors->rows) {
        struct gpu_set none = {0};
        if (vendor->describe)
            vendor->describe(node, &none);
        model = str_or(model, none.model);
    }
    return model_name(handle->arena, str_or(model, nvidia_model(node)));
}
