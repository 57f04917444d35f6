#include "scheme/slots/slots.h"

#include "scheme/cards.h"
#include "scheme/slots/resources.h"
#include "scheme/slots/vendors.h"

#include <inttypes.h>

bool slots_are_requested_by(const struct scheme_handle *handle, const struct pod *pod)
{
    (void)handle;
    return pod_asks_for_slots(pod, slot_resources);
}

static bool lists_any(pair_list resources, const char *const *patterns)
{
    return marks_node(&(struct marks){.resources = patterns},
                      &(struct node){.capacity = resources});
}

enum presence slots_presence(const struct gpu_node *node, const char *const *signs)
{
    if (!node->node) {
        for (size_t i = 0; i < node->pods.len; i++)
            if (pod_asks_for_slots(node->pods.items[i], signs))
                return PRESENCE_ACTIVE;
        return PRESENCE_NONE;
    }
    if (!lists_any(node->node->capacity, signs))
        return PRESENCE_NONE;
    /* All of these schemes claim alike, so that the table's order picks the most specific. */
    return lists_any(node->node->allocatable, slot_resources) ? PRESENCE_ACTIVE : PRESENCE_LEFTOVER;
}

static void enter_stock(const struct scheme_handle *handle, struct gpu_node *node,
                        const struct stock *stock)
{
    struct measures each = {.mib = stock->card_mib, .slots = stock->slots_per_card};
    if (stock->card_cores.known)
        each.cores = amount_of(CORES_PER_CARD);
    stock_enter(handle, node, stock, each);

    node->total.slots = amount_add(node->total.slots, stock->slots);
    node->total.cores = amount_add(node->total.cores, amount_mul(stock->cards, each.cores));
    FOR_EACH (const struct slot_pool, pool, stock->pools) {
        node->tracked.memory &= pool->slot_mib.known;
        VEC_PUSH(handle->arena, &node->pools, *pool);
    }
}

static void enter_stocks(const struct scheme_handle *handle, struct gpu_node *node,
                         struct stock stocks[VENDOR_COUNT], stock_describer *describe_nvidia)
{
    struct amount offered = amount_of(0);
    for (enum vendor_id id = 0; id < VENDOR_COUNT; id++) {
        stocks[id] = stock_read(handle->arena, node, slot_vendors[id].resources);
        offered = amount_add(offered, stocks[id].offered);
    }
    stock_open_node(handle, node, offered);
    node->total.slots = node->total.cores = amount_of(0);
    node->tracked.memory = true;

    for (enum vendor_id id = 0; id < VENDOR_COUNT; id++) {
        if (stocks[id].pools.len == 0)
            continue;
        stock_describer *describe =
            id == VENDOR_NVIDIA ? describe_nvidia : slot_vendors[id].describe;
        describe(node, &stocks[id]);
        enter_stock(handle, node, &stocks[id]);
    }
    node->tracked.cores = node->total.cores.known;

    /* One vendor's cards are not the node's, if those of another cannot be counted. */
    if (!node->gpu_count.known)
        node->gpus.len = 0;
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

static struct amount cores_of(const struct stock *stock, const struct slot_request *request)
{
    FOR_EACH (const struct slot_pool, pool, stock->pools)
        if (str_equal(pool->resource, request->resource))
            return amount_div(amount_mul(request->slots, stock->card_cores), stock->slots_per_card);
    return AMOUNT_UNKNOWN;
}

/* False if the request could not be counted. */
static bool charge_request(const struct scheme_handle *handle, struct gpu_node *node,
                           const struct stock *nvidia, const struct pod *pod,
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
        .held.cores = cores_of(nvidia, request),
        .held.slots = request->slots,
    };
    pool->allocated = amount_add(pool->allocated, amount_of(request->slots.value));
    ledger_charge(handle->ledger, node, NULL, share);
    return request->slots.known;
}

static void charge_pod(const struct scheme_handle *handle, struct gpu_node *node,
                       const struct stock *nvidia, const struct pod *pod)
{
    struct slot_requests requests = slot_requests_of(handle->arena, pod);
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
                   stock_describer *describe_nvidia)
{
    struct stock stocks[VENDOR_COUNT] = {0};
    node->tracked.slots = true;
    if (node->node)
        enter_stocks(handle, node, stocks, describe_nvidia);
    for (size_t i = 0; i < node->pods.len; i++)
        charge_pod(handle, node, &stocks[VENDOR_NVIDIA], node->pods.items[i]);
    notice_overfull_pools(handle, node);
}
