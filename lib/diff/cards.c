#include "diff/cards.h"

#include "account/portion.h"

/* One node on both sides. */
struct rack {
    struct sides *sides;
    struct change of_node;
    const struct gpu_node *old, *new; /* of the level ledgers */
    int64_t named_failures;           /* less the recoveries */
};

bool indices_agree(const struct gpu_node *old, const struct gpu_node *new)
{
    return gpu_node_books_cards(old) && gpu_node_books_cards(new) && !old->numbers_cards_itself &&
           !new->numbers_cards_itself && !amount_exceeds(old->gpu_count, new->gpu_count) &&
           !amount_exceeds(new->gpu_count, old->gpu_count) &&
           old->has_loose_indices == new->has_loose_indices;
}

static bool has_uuids(const struct gpu_node *node)
{
    FOR_EACH (const struct gpu, gpu, node->gpus)
        if (!gpu->uuid.len)
            return false;
    return node->gpus.len;
}

static void name_card(struct arena *arena, struct sighting *sighting, const struct gpu *level)
{
    if (!level || !sighting->node)
        return;
    const struct gpu *own = level->uuid.len ? ledger_find_uuid(sighting->node, level->uuid)
                                            : ledger_find_gpu(sighting->node, level->index);
    if (!own)
        return;
    VEC_PUSH(arena, &sighting->gpus, own);
    sighting->model = holding_model(sighting->node, own, NULL);
}

static void add_named(struct rack *rack, enum change_kind kind, const struct gpu *old,
                      const struct gpu *new)
{
    struct sides *sides = rack->sides;
    struct change *change = change_list_add(sides->arena, &sides->changes, rack->of_node);
    change->kind = kind;
    change->gpu_count = amount_of(1);
    name_card(sides->arena, &change->before, old);
    name_card(sides->arena, &change->after, new);
}

static void add_unnamed(struct rack *rack, enum change_kind kind, struct amount count)
{
    if (count.known && count.value <= 0)
        return;
    struct change *change =
        change_list_add(rack->sides->arena, &rack->sides->changes, rack->of_node);
    change->kind = kind;
    change->gpu_count = count;
}

static void compare_card(struct rack *rack, const struct gpu *old, const struct gpu *new)
{
    if (old->health != HEALTH_UNKNOWN && new->health != HEALTH_UNKNOWN &&
        old->health != new->health) {
        bool has_failed = new->health == HEALTH_BAD;
        add_named(rack, has_failed ? CHANGE_GPU_FAILED : CHANGE_GPU_RECOVERED, old, new);
        rack->named_failures += has_failed ? 1 : -1;
    }
    if (old->is_cordoned != new->is_cordoned)
        add_named(rack, new->is_cordoned ? CHANGE_GPU_CORDONED : CHANGE_GPU_UNCORDONED, old, new);
}

static void compare_by_uuid(struct rack *rack)
{
    FOR_EACH (const struct gpu, old, rack->old->gpus)
        if (!ledger_find_uuid(rack->new, old->uuid))
            add_named(rack, CHANGE_GPU_GONE, old, NULL);
    FOR_EACH (const struct gpu, new, rack->new->gpus) {
        const struct gpu *old = ledger_find_uuid(rack->old, new->uuid);
        if (old)
            compare_card(rack, old, new);
        else
            add_named(rack, CHANGE_GPU_APPEARED, NULL, new);
    }
}

static void compare_by_index(struct rack *rack)
{
    FOR_EACH (const struct gpu, new, rack->new->gpus) {
        const struct gpu *old = ledger_find_gpu(rack->old, new->index);
        if (old)
            compare_card(rack, old, new);
    }
}

/* A failed card that is gone has not recovered, and one that appears broken has not failed. */
static void compare_counts(struct rack *rack)
{
    int64_t more = rack->new->gpu_count.value - rack->old->gpu_count.value;
    add_unnamed(rack, CHANGE_GPU_APPEARED, amount_of(more));
    add_unnamed(rack, CHANGE_GPU_GONE, amount_of(-more));
    struct amount sicker = amount_sub(rack->new->unhealthy_count, rack->old->unhealthy_count);
    if (!sicker.known)
        return;
    int64_t unnamed = sicker.value - rack->named_failures;
    add_unnamed(rack, CHANGE_GPU_FAILED, amount_of(unnamed - MAX(more, 0)));
    add_unnamed(rack, CHANGE_GPU_RECOVERED, amount_of(-unnamed - MAX(-more, 0)));
}

/* Where nothing tells how many cards the slots are cut from, a withdrawn slot is the only sign. */
static void compare_slots(struct rack *rack)
{
    bool has_fewer = false, has_more = false;
    FOR_EACH (const struct slot_pool, old, rack->old->pools) {
        FOR_EACH (const struct slot_pool, new, rack->new->pools) {
            if (!str_equal(old->resource, new->resource) || old->total.value != new->total.value)
                continue;
            has_fewer |= amount_exceeds(old->offered, new->offered);
            has_more |= amount_exceeds(new->offered, old->offered);
        }
    }
    if (has_fewer)
        add_unnamed(rack, CHANGE_GPU_FAILED, AMOUNT_UNKNOWN);
    if (has_more)
        add_unnamed(rack, CHANGE_GPU_RECOVERED, AMOUNT_UNKNOWN);
}

/* A device plugin that is gone leaves its resource at 0. */
static bool has_slots_of(const struct gpu_node *node, const struct gpu_node *other)
{
    FOR_EACH (const struct slot_pool, wanted, other->pools) {
        bool has_them = wanted->is_measure || wanted->total.value == 0;
        FOR_EACH (const struct slot_pool, pool, node->pools)
            has_them |= str_equal(pool->resource, wanted->resource) &&
                        pool->total.value == wanted->total.value;
        if (!has_them)
            return false;
    }
    return true;
}

/* As many cards as before, which are cut into other slots, or are of another model. */
static void compare_setup(struct rack *rack)
{
    const struct gpu_node *old = rack->old, *new = rack->new;
    struct str old_model = gpu_node_model(old), new_model = gpu_node_model(new);
    bool is_recut =
        old->pools.len && new->pools.len && !(has_slots_of(old, new) && has_slots_of(new, old));
    bool is_swapped = old_model.len && new_model.len && !str_equal(old_model, new_model) &&
                      str_is(str_from(old->scheme), new->scheme);
    if (old->gpu_count.value == new->gpu_count.value && (is_recut || is_swapped))
        change_list_add(rack->sides->arena, &rack->sides->changes, rack->of_node)->kind =
            CHANGE_NODE_RECONFIGURED;
}

bool diff_cards(struct sides *sides, struct change of_node)
{
    struct str name = of_node.after.node_name;
    struct rack rack = {sides, of_node, ledger_find_node(sides->old.level, name),
                        .new = ledger_find_node(sides->new.level, name)};
    const struct gpu_node *old = rack.old, *new = rack.new;
    if (!old || !new) {
        /* It has become a GPU node, or has ceased to be one. */
        if (old || new)
            add_unnamed(&rack, new ? CHANGE_GPU_APPEARED : CHANGE_GPU_GONE,
                        amount_of((new ? new : old)->gpu_count.value));
        return true;
    }
    /* That is told once, of the node. */
    if (old->gpus_are_down || new->gpus_are_down)
        return true;
    if (!old->gpu_count.known || !new->gpu_count.known) {
        compare_slots(&rack);
        return old->gpu_count.known == new->gpu_count.known;
    }
    if (has_uuids(old) && has_uuids(new)) {
        compare_by_uuid(&rack);
        return true;
    }
    /* A pod can decide a node's scheme, and two schemes may count the same slots differently. */
    if (!str_is(str_from(old->scheme), new->scheme) && old->gpu_count.value != new->gpu_count.value)
        return false;
    compare_setup(&rack);
    if (indices_agree(old, new))
        compare_by_index(&rack);
    compare_counts(&rack);
    if (!old->unhealthy_count.known || !new->unhealthy_count.known)
        compare_slots(&rack);
    return true;
}
