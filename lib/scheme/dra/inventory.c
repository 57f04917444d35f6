#include "scheme/dra/inventory.h"

#include "model/ledger.h"
#include "scheme/dra/api.h"
#include "text/units.h"

/* The slices of the highest generation seen so far. */
struct pool {
    struct str name;
    int64_t generation;
    struct amount slice_count;
    object_list slices;
};

struct reader {
    struct arena *arena;
    bool is_abridged;
    struct map pools_by_name, nodes_by_name;
    VEC(struct pool *) pools;
    VEC(struct dra_node *) nodes;
};

static void add_slice(struct reader *reader, const struct meta *slice, const struct doc *spec)
{
    struct arena *arena = reader->arena;
    struct str name = str_format(arena, "%.*s/%.*s", STR_ARG(doc_text(doc_get(spec, "driver"))),
                                 STR_ARG(doc_text(doc_get(spec, "pool.name"))));
    struct pool fresh = {
        .name = name,
        .generation = doc_int(doc_get(spec, "pool.generation")).value,
        .slice_count = doc_int(doc_get(spec, "pool.resourceSliceCount")),
    };
    struct pool *pool = map_get(&reader->pools_by_name, name);
    if (!pool) {
        pool = *VEC_PUSH(arena, &reader->pools, ARENA_NEW(arena, struct pool));
        map_put(&reader->pools_by_name, name, pool);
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

static struct str gap_in(struct arena *arena, const struct pool *pool)
{
    if (pool->slice_count.value == (int64_t)pool->slices.len)
        return (struct str){0};
    return str_format(arena, "its DRA pool %.*s is incomplete, with %zu of %s slices",
                      STR_ARG(pool->name), pool->slices.len,
                      format_amount(arena, pool->slice_count).ptr);
}

static void add_pool(struct reader *reader, const struct pool *pool, struct map *devices_by_id)
{
    struct arena *arena = reader->arena;
    struct str gap = gap_in(arena, pool);
    for (size_t i = 0; i < pool->slices.len && gap.len; i++)
        node_of(reader, ((const struct unstructured *)pool->slices.items[i])->node)->gap = gap;

    dra_card_list cards = dra_pool_read(arena, pool->slices, devices_by_id, reader->is_abridged);
    for (size_t i = 0; i < cards.len; i++) {
        struct dra_node *node = node_of(reader, cards.items[i]->node);
        node->gap = str_or(node->gap, gap);
        if (node->cards.len < LEDGER_MAX_GPUS) {
            VEC_PUSH(arena, &node->cards, cards.items[i]);
        } else {
            node->gap = STR("its slices list more GPUs than any node has");
            cards.items[i]->index = AMOUNT_UNKNOWN;
        }
    }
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

static int compare_devices(const void *a, const void *b)
{
    return COMPARE((*(struct dra_device *const *)a)->rank, (*(struct dra_device *const *)b)->rank);
}

/* A counter may serve several nodes, so its own position only holds for the latest. */
static size_t position_of(struct arena *arena, struct dra_node *node, struct dra_budget *budget)
{
    if (budget->position >= node->budgets.len || node->budgets.items[budget->position] != budget) {
        budget->position = node->budgets.len;
        VEC_PUSH(arena, &node->budgets, budget);
    }
    return budget->position;
}

static void list_devices(struct arena *arena, struct dra_node *node, const struct dra_card *card)
{
    for (size_t i = 0; i < card->devices.len; i++) {
        struct dra_device *device = *VEC_PUSH(arena, &node->devices, card->devices.items[i]);
        FOR_EACH (struct dra_draw, draw, device->draws)
            draw->position = position_of(arena, node, draw->counter);
        FOR_EACH (struct dra_budget, capacity, device->capacities)
            position_of(arena, node, capacity);
    }
}

static void finish_node(struct arena *arena, struct dra_node *node)
{
    number_cards(node->cards);
    for (size_t i = 0; i < node->cards.len; i++)
        list_devices(arena, node, node->cards.items[i]);
    VEC_SORT(&node->devices, compare_devices);
}

dra_inventory dra_inventory_read(struct arena *arena, const struct snapshot *snapshot,
                                 struct map *devices_by_id)
{
    struct reader reader = {arena, .is_abridged = snapshot->format_version == 1};
    struct arena scratch = {0};
    object_list slices = snapshot_objects(arena, snapshot, DRA_SLICE_LIST);
    for (size_t i = 0; i < slices.len; i++) {
        add_slice(&reader, slices.items[i],
                  doc_get(unstructured_body(&scratch, slices.items[i]), "spec"));
        arena_reset(&scratch);
    }
    for (size_t i = 0; i < reader.pools.len; i++)
        add_pool(&reader, reader.pools.items[i], devices_by_id);

    dra_inventory inventory = {0};
    for (size_t i = 0; i < reader.nodes.len; i++) {
        finish_node(arena, reader.nodes.items[i]);
        VEC_PUSH(arena, &inventory, *reader.nodes.items[i]);
    }
    VEC_SORT(&inventory, str_compare_items);

    map_free(&reader.pools_by_name);
    map_free(&reader.nodes_by_name);
    arena_free(&scratch);
    return inventory;
}

const struct dra_node *dra_inventory_find(dra_inventory inventory, struct str name)
{
    return VEC_FIND(inventory, &name, str_compare_items);
}
