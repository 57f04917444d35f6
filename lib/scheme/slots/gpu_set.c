#include "scheme/slots/gpu_set.h"

#include "model/quantity.h"
#include "scheme/slots/resources.h"

#include <inttypes.h>

const struct slot_pool *gpu_set_pool(const struct gpu_set *set, struct str resource)
{
    FOR_EACH (const struct slot_pool, pool, set->pools)
        if (str_equal(pool->resource, resource))
            return pool;
    return NULL;
}

static void add_pool(struct arena *arena, struct gpu_set *set, const struct node *node,
                     struct str resource)
{
    struct slot_pool pool = {
        .resource = resource,
        .profile = mig_profile_of(resource),
        .total = ledger_bounded(resource_amount(node->capacity, resource)),
        .offered = ledger_bounded(resource_amount(node->allocatable, resource)),
        .allocated = amount_of(0),
    };
    set->slots = amount_add(set->slots, pool.total);
    set->offered = amount_add(set->offered, pool.offered);
    VEC_PUSH(arena, &set->pools, pool);
}

struct gpu_set gpu_set_read(struct arena *arena, const struct gpu_node *node,
                            const char *const *patterns)
{
    if (!node->node)
        return (struct gpu_set){0};

    struct gpu_set set = {.slots = amount_of(0), .offered = amount_of(0)};
    FOR_EACH (const struct pair, resource, node->node->capacity) {
        if (!str_matches_any(resource->key, patterns) || gpu_set_pool(&set, resource->key))
            continue;
        /* The kubelet goes on listing a resource that is gone, as 0. */
        struct amount total = quantity_parse(resource->value);
        if (total.known && total.value == 0)
            continue;
        if (set.pools.len == SLOT_MAX_RESOURCES) {
            set.slots = set.offered = AMOUNT_UNKNOWN;
            break;
        }
        add_pool(arena, &set, node->node, resource->key);
    }
    VEC_SORT(&set.pools, str_compare_items);
    return set;
}

struct amount card_divided_by(struct amount slots)
{
    return amount_div(amount_of(WHOLE_CARD), slots);
}

void gpu_set_spread(struct gpu_set *set, struct amount cards)
{
    set->cards = cards;
    set->slots_per_card = divide_evenly(set->slots, cards);
    FOR_EACH (struct slot_pool, pool, set->pools) {
        pool->slot_mib = set->slots_per_card.value == 1 ? set->card_mib : AMOUNT_UNKNOWN;
        pool->slot_portion = card_divided_by(set->slots_per_card);
    }
}

void gpu_set_promise(struct gpu_set *set, struct amount slots)
{
    if (set->pools.len == 1)
        set->pools.items->labelled = slots;
}

void gpu_sets_begin(const struct scheme_handle *handle, struct gpu_node *node,
                    struct amount offered)
{
    node->gpu_count = node->unhealthy_count = node->total.mib = amount_of(0);
    node->gpus_are_down = offered.known && offered.value == 0;
    if (node->gpus_are_down)
        ledger_notice(handle->ledger, NOTICE_GPU_NOT_READY, node, NULL,
                      "none of its GPUs is allocatable: the device plugin has stopped, or all of "
                      "them are unhealthy");
}

static struct amount withdrawn(struct amount total, struct amount offered)
{
    return amount_max(amount_sub(total, offered), amount_of(0));
}

/* A plugin withdraws all slots of a failed card, and does not say whose they were. Slots that make
 * no whole number of cards get a notice here. */
static struct amount count_failed_cards(const struct scheme_handle *handle,
                                        const struct gpu_node *node, const struct gpu_set *set,
                                        struct amount cards)
{
    if (node->gpus_are_down)
        return AMOUNT_UNKNOWN;
    struct amount lost = set->slots.known ? amount_of(0) : AMOUNT_UNKNOWN;
    FOR_EACH (const struct slot_pool, pool, set->pools)
        lost = amount_add(lost, withdrawn(pool->total, pool->offered));
    struct amount failed = lost.value ? divide_evenly(lost, set->slots_per_card) : lost;
    if (failed.known && (cards.known || failed.value == 0))
        return failed;

    FOR_EACH (const struct slot_pool, pool, set->pools) {
        int64_t count = withdrawn(pool->total, pool->offered).value;
        if (count)
            ledger_notice(handle->ledger, NOTICE_GPU_UNHEALTHY, node, NULL,
                          "%" PRId64 " of its %" PRId64 " %.*s %s unhealthy", count,
                          pool->total.value, STR_ARG(pool->resource), count == 1 ? "is" : "are");
    }
    return AMOUNT_UNKNOWN;
}

static bool has_too_many_cards(const struct gpu_node *node, const struct gpu_set *set)
{
    return set->cards.value > LEDGER_MAX_GPUS - (int64_t)node->gpus.len;
}

static const char *doubt_about(const struct gpu_node *node, const struct gpu_set *set)
{
    if (!set->slots.known || !set->offered.known)
        return "its GPU resources are malformed or out of range";
    if (has_too_many_cards(node, set))
        return "it claims more GPUs than any node has, so none is listed";
    return set->doubt;
}

static enum health health_of_each(struct amount failed, struct amount cards)
{
    if (failed.known && failed.value == 0)
        return HEALTH_GOOD;
    return failed.value == cards.value ? HEALTH_BAD : HEALTH_UNKNOWN;
}

void gpu_set_add(const struct scheme_handle *handle, struct gpu_node *node,
                 const struct gpu_set *set, struct measures each)
{
    const char *doubt = doubt_about(node, set);
    if (doubt)
        ledger_notice(handle->ledger, NOTICE_UNKNOWN_LAYOUT, node, NULL, "%s", doubt);

    struct amount cards = has_too_many_cards(node, set) ? AMOUNT_UNKNOWN : set->cards;
    struct amount failed = count_failed_cards(handle, node, set, cards);
    struct amount mib = amount_or(set->total_mib, amount_mul(cards, each.mib));
    struct str model = model_name(handle->arena, set->model);
    node->model = str_or(node->model, model);
    node->gpu_count = amount_add(node->gpu_count, cards);
    node->unhealthy_count = amount_add(node->unhealthy_count, failed);
    node->total.mib = ledger_bounded(amount_add(node->total.mib, mib));

    struct gpu gpu = {.model = model, .health = health_of_each(failed, cards), .total = each};
    for (int64_t i = 0; i < cards.value; i++) {
        gpu.index = (int64_t)node->gpus.len;
        ledger_add_gpu(handle->scratch, node, gpu);
    }
}
