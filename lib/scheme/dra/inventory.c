#include "scheme/dra/inventory.h"

#include "model/ledger.h"
#include "scheme/dra/api.h"
#include "text/units.h"

struct reader {
    struct arena *arena;
    const struct scheme_handle *handle;
    struct map pools_by_name, nodes_by_name;
    VEC(struct dra_pool *) pools;
    VEC(struct dra_node *) nodes;
};

/* A pool keeps the slices of the highest generation seen so far. */
static void add_slice(struct reader *reader, const struct meta *slice, const struct doc *spec)
{
    struct arena *arena = reader->arena;
    struct str driver = doc_text_at(spec, "driver");
    struct str key =
        str_format(arena, "%.*s/%.*s", STR_ARG(driver), STR_ARG(doc_text_at(spec, "pool.name")));
    struct dra_pool fresh = {
        .driver = str_slice(key, 0, driver.len),
        .name = str_after(key, driver.len + 1),
        .is_for_gpus = str_matches_any(driver, reader->handle->vendors->dra_drivers),
        .is_abridged = reader->handle->snapshot->format_version == 1,
        .generation = doc_int(doc_get(spec, "pool.generation")).value,
        .slice_count = doc_int(doc_get(spec, "pool.resourceSliceCount")),
    };
    struct dra_pool *pool = map_get(&reader->pools_by_name, key);
    if (!pool) {
        pool = *VEC_PUSH(arena, &reader->pools, ARENA_NEW(arena, struct dra_pool));
        map_put(&reader->pools_by_name, key, pool);
    }
    if (pool->slices.len == 0 || fresh.generation > pool->generation)
        *pool = fresh;
    if (fresh.generation == pool->generation)
        VEC_PUSH(arena, &pool->slices, slice);
}

static struct dra_node *node_of(struct reader *reader, struct str name)
{
    struct dra_node *node = map_get(&reader->nodes_by_name, name);
    if (!node) {
        node = *VEC_PUSH(reader->arena, &reader->nodes, ARENA_NEW(reader->arena, struct dra_node));
        node->name = name;
        map_put(&reader->nodes_by_name, name, node);
    }
    return node;
}

static struct str gap_in(struct arena *arena, const struct dra_pool *pool)
{
    if (pool->slice_count.value == (int64_t)pool->slices.len)
        return (struct str){0};
    return str_format(arena, "its DRA pool %.*s/%.*s is incomplete, with %zu of %s slices",
                      STR_ARG(pool->driver), STR_ARG(pool->name), pool->slices.len,
                      format_amount(arena, pool->slice_count).ptr);
}

static void add_card(struct reader *reader, struct dra_card *card)
{
    struct dra_node *node = node_of(reader, card->node);
    if (node->cards.len == LEDGER_MAX_GPUS) {
        node->gap = STR("its slices list more GPUs than any node has");
        card->index = AMOUNT_UNKNOWN;
        return;
    }
    VEC_PUSH(reader->arena, &node->cards, card);
    for (size_t i = 0; i < card->devices.len; i++)
        VEC_PUSH(reader->arena, &node->devices, card->devices.items[i]);
}

static void add_to_nodes(struct reader *reader, const struct dra_pool *pool)
{
    FOR_EACH (const struct str, name, pool->nodes) {
        struct dra_node *node = node_of(reader, *name);
        bool is_listed = node->pools.len && node->pools.items[node->pools.len - 1] == pool;
        if (!is_listed && !pool->is_roaming)
            VEC_PUSH(reader->arena, &node->pools, pool);
        if (pool->is_for_gpus)
            node->gap = str_or(node->gap, pool->gap);
    }
    FOR_EACH (struct dra_card *const, card, pool->cards)
        add_card(reader, *card);
}

/* A card keeps the number in its name if it is the first to have it. The rest fill the holes. */
static void number_cards(dra_card_list cards)
{
    bool is_taken[LEDGER_MAX_GPUS] = {0};
    for (size_t i = 0; i < cards.len; i++) {
        struct amount *index = &cards.items[i]->index;
        if (index->known && (uint64_t)index->value < LEDGER_MAX_GPUS && !is_taken[index->value])
            is_taken[index->value] = true;
        else
            *index = AMOUNT_UNKNOWN;
    }
    int64_t hole = 0;
    for (size_t i = 0; i < cards.len; i++) {
        if (cards.items[i]->index.known)
            continue;
        while (is_taken[hole])
            hole++;
        cards.items[i]->index = amount_of(hole++);
    }
}

struct dra_inventory dra_inventory_read(const struct scheme_handle *handle,
                                        struct map *devices_by_id)
{
    struct arena *arena = handle->arena, scratch = {0};
    struct reader reader = {arena, .handle = handle};
    object_list slices = snapshot_objects(arena, handle->snapshot, DRA_SLICE_LIST);
    for (size_t i = 0; i < slices.len; i++) {
        add_slice(&reader, slices.items[i],
                  doc_get(unstructured_body(&scratch, slices.items[i]), "spec"));
        arena_reset(&scratch);
    }

    struct dra_inventory inventory = {0};
    for (size_t i = 0; i < reader.pools.len; i++) {
        struct dra_pool *pool = reader.pools.items[i];
        pool->gap = gap_in(arena, pool);
        dra_pool_read(arena, pool, devices_by_id);
        add_to_nodes(&reader, pool);
        VEC_PUSH(arena, &inventory.pools, pool);
        if (pool->is_roaming)
            VEC_PUSH(arena, &inventory.roaming_pools, pool);
    }
    for (size_t i = 0; i < reader.nodes.len; i++) {
        number_cards(reader.nodes.items[i]->cards);
        VEC_PUSH(arena, &inventory.nodes, *reader.nodes.items[i]);
    }
    VEC_SORT(&inventory.nodes, str_compare_items);

    map_free(&reader.pools_by_name);
    map_free(&reader.nodes_by_name);
    arena_free(&scratch);
    return inventory;
}

const struct dra_node *dra_inventory_find(const struct dra_inventory *inventory, struct str name)
{
    const struct dra_node *node = VEC_FIND(inventory->nodes, &name, str_compare_items);
    return node && (node->cards.len || node->gap.len) ? node : NULL;
}

dra_pool_list dra_inventory_pools(const struct dra_inventory *inventory, struct str name)
{
    const struct dra_node *node = VEC_FIND(inventory->nodes, &name, str_compare_items);
    return node ? node->pools : (dra_pool_list){0};
}
