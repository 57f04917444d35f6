#include "view/stock.h"

#include "account/portion.h"

/* What counts against one stock. */
struct count {
    const struct gpu_node *node;
    struct stock *stock;
    int64_t unheld, usable; /* of the listed cards, by their own shares and health */
    int64_t failed;         /* those that are known to be the ones */
    struct amount touched;  /* the most cards that its unplaced pods could be on */
};

static int64_t cards_for(struct amount portion)
{
    return portion.value / WHOLE_CARD + (portion.value % WHOLE_CARD > 0);
}

static struct stock *stock_of(struct arena *arena, stock_list *stocks, struct str model)
{
    FOR_EACH (struct stock, stock, *stocks)
        if (str_equal(stock->model, model))
            return stock;
    return VEC_PUSH(arena, stocks, (struct stock){model, .largest_free_mib = amount_of(0)});
}

static void count_card(struct count *count, const struct gpu *gpu)
{
    struct stock *stock = count->stock;
    bool is_usable = gpu->health != HEALTH_BAD && !gpu->is_cordoned;
    stock->cards = amount_of(stock->cards.value + 1);
    count->unheld += !gpu_is_held(gpu);
    count->usable += !gpu_is_held(gpu) && is_usable;
    count->failed += gpu->health == HEALTH_BAD;
    FOR_EACH (const struct share, share, gpu->shares)
        sum_add(&stock->allocated, share_counted_portion(count->node, gpu, share));
    if (measures_are_any(gpu->reserved))
        sum_add(&stock->allocated, card_portion(gpu, gpu->reserved));
    if (is_usable)
        stock->largest_free_mib = amount_max(stock->largest_free_mib, gpu->free_mib);
}

static bool is_in_other_pools(const struct stock *stock, const struct share *share)
{
    FOR_EACH (const struct slot_pool *const, pool, stock->pools)
        if (pod_request(share->pod, (*pool)->resource).value)
            return false;
    return stock->pools.len && share->held.slots.value;
}

/* Each slot may be on a card of its own, and NVIDIA's plugin sees to it that it is. */
static void count_unplaced(struct count *count, const struct share *share)
{
    const struct gpu_node *node = count->node;
    struct str model = holding_model(node, NULL, share->pod);
    struct amount portion = share_counted_portion(node, NULL, share);
    if (str_equal(model, count->stock->model))
        sum_add(&count->stock->allocated, portion);
    else if (model.len || is_in_other_pools(count->stock, share))
        return;
    int64_t most = MAX(share->counted.slots.value, cards_for(portion));
    count->touched = amount_add(count->touched, most ? amount_of(most) : portion);
}

/* A plugin withdraws the slots of a card that has failed, or that it has lost. */
static int64_t failed_in_pools(const struct stock *stock)
{
    int64_t failed = 0;
    struct amount offered = amount_of(0);
    FOR_EACH (const struct slot_pool *const, each, stock->pools) {
        const struct slot_pool *pool = *each;
        struct amount lost = amount_max(amount_sub(pool->total, pool->offered), amount_of(0));
        struct amount portion = amount_mul(lost, pool->slot_portion);
        failed += portion.known ? cards_for(portion) : lost.value;
        /* Instances leave some of their card's memory over. */
        offered = pool->profile.len
                      ? AMOUNT_UNKNOWN
                      : amount_add(offered, amount_mul(pool->offered, pool->slot_portion));
    }
    return offered.known ? MAX(failed, stock->cards.value - cards_for(offered)) : failed;
}

/* Failed cards that may be any of the stock's. */
static int64_t unnamed_failures(const struct count *count)
{
    if (count->stock->pools.len)
        return MAX(failed_in_pools(count->stock) - count->failed, 0);
    int64_t failed = count->node->unhealthy_count.value;
    FOR_EACH (const struct gpu, gpu, count->node->gpus)
        failed -= gpu->health == HEALTH_BAD;
    return MAX(failed, 0);
}

/* However the other pools' slots lie, these are free cards. */
static int64_t free_in_whole_pools(const struct stock *stock)
{
    int64_t free = 0;
    FOR_EACH (const struct slot_pool *const, pool, stock->pools)
        free += (*pool)->slot_portion.value == WHOLE_CARD ? (*pool)->free.value : 0;
    return free;
}

static bool has_free_slots(const struct stock *stock)
{
    FOR_EACH (const struct slot_pool *const, pool, stock->pools)
        if ((*pool)->free.value || !(*pool)->free.known)
            return true;
    return false;
}

static struct amount largest_free_slot(const struct stock *stock)
{
    struct amount largest = amount_of(0);
    FOR_EACH (const struct slot_pool *const, pool, stock->pools)
        largest = amount_max(largest, (*pool)->free.value ? (*pool)->slot_mib : (*pool)->free);
    return largest;
}

static void settle(const struct count *count)
{
    const struct gpu_node *node = count->node;
    struct stock *stock = count->stock;
    stock->allocated.has_gaps |= node->may_hold_more;
    if (stock->pools.len)
        stock->largest_free_mib = largest_free_slot(stock);
    else
        stock->largest_free_mib = amount_min(stock->largest_free_mib, node->largest_free_mib);
    stock->cards = node->gpu_count.known ? amount_of(stock->cards.value) : AMOUNT_UNKNOWN;
    if (node->may_hold_more || !count->touched.known)
        return;
    if (!stock->cards.known) {
        if (stock->pools.len && !has_free_slots(stock))
            stock->usable = amount_of(0);
        return;
    }
    int64_t usable = count->usable - count->touched.value - unnamed_failures(count);
    if (stock->pools.len > 1)
        usable = MAX(usable, free_in_whole_pools(stock) - count->failed);
    stock->usable = amount_of(MAX(usable, 0));
    FOR_EACH (const struct slot_pool *const, pool, stock->pools)
        if ((*pool)->profile.len && (*pool)->slot_portion.value != WHOLE_CARD)
            stock->partitioned = MAX(stock->usable.value - free_in_whole_pools(stock), 0);
    stock->unheld = amount_of(MAX(count->unheld - count->touched.value, stock->usable.value));
}

stock_list node_stocks(struct arena *arena, const struct gpu_node *node)
{
    stock_list stocks = {0};
    FOR_EACH (const struct gpu, gpu, node->gpus)
        stock_of(arena, &stocks, holding_model(node, gpu, NULL));
    FOR_EACH (const struct slot_pool, pool, node->pools) {
        if (pool->is_measure || !pool->total.value)
            continue;
        struct stock *stock = stock_of(arena, &stocks, pool->model);
        VEC_PUSH(arena, &stock->pools, pool);
    }
    FOR_EACH (const struct share, share, node->unplaced)
        stock_of(arena, &stocks, holding_model(node, NULL, share->pod));
    if (stocks.len == 0)
        stock_of(arena, &stocks, node->model);

    FOR_EACH (struct stock, stock, stocks) {
        struct count count = {node, stock, .touched = amount_of(0)};
        FOR_EACH (const struct gpu, gpu, node->gpus)
            if (str_equal(holding_model(node, gpu, NULL), stock->model))
                count_card(&count, gpu);
        FOR_EACH (const struct share, share, node->unplaced)
            count_unplaced(&count, share);
        settle(&count);
    }
    return stocks;
}

bool gpu_node_is_empty(const struct gpu_node *node)
{
    FOR_EACH (const struct gpu, gpu, node->gpus)
        if (gpu_is_held(gpu))
            return false;
    return node->unplaced.len == 0 && !node->may_hold_more && !node->is_virtual;
}
