#include "scheme/slots/vendor_labels.h"

#define AMD_PREFIX "amd.com/"
#define AMD_LEGACY_PREFIX "beta." AMD_PREFIX
#define AMD_LABEL(node, name)                                                                      \
    str_or(node_label(node, AMD_PREFIX name), node_label(node, AMD_LEGACY_PREFIX name))

#define INTEL_MEMORY "gpu.intel.com/memory.max"
#define INTEL_MILLICORES_PER_CARD 1000

/* CPX makes a partition of each compute die, and their number depends on the model. */
static const struct amd_mode {
    const char *partition, *model_part;
    int64_t per_card;
} amd_modes[] = {
    {"spx_*", "", 1},       {"dpx_*", "", 2},       {"tpx_*", "", 3},       {"qpx_*", "", 4},
    {"cpx_*", "MI300A", 6}, {"cpx_*", "MI300X", 8}, {"cpx_*", "MI325X", 8},
};

static struct amount amd_partitions_per_card(struct str partition, struct str model)
{
    if (partition.len == 0)
        return amount_of(1);
    for (const struct amd_mode *mode = amd_modes; mode < amd_modes + COUNT_OF(amd_modes); mode++)
        if (str_matches(partition, mode->partition) &&
            (!*mode->model_part || str_contains(model, str_from(mode->model_part))))
            return amount_of(mode->per_card);
    return AMOUNT_UNKNOWN;
}

/* "192G" is rounded GiB, and no quantity. */
static struct amount amd_parse_mib(struct str size)
{
    if (!str_strip_suffix(&size, STR("G")))
        return AMOUNT_UNKNOWN;
    return mib_of_units(parse_positive(size), amount_of(MIB_PER_GIB));
}

/* With unlike cards the size moves into the key: amd.com/gpu.vram.16G=2. */
static struct amount amd_total_of_unlike_cards(const struct gpu_node *node, struct amount cards)
{
    struct amount mib = amount_of(0), counted = amount_of(0);
    FOR_EACH (const struct pair, label, node->node->meta.labels) {
        struct str size = label->key;
        if (!str_strip_prefix(&size, STR(AMD_PREFIX "gpu.vram.")))
            continue;
        struct amount count = parse_positive(label->value);
        counted = amount_add(counted, count);
        mib = amount_add(mib, amount_mul(count, amd_parse_mib(size)));
    }
    return cards.known && counted.value == cards.value ? mib : AMOUNT_UNKNOWN;
}

void describe_amd(const struct gpu_node *node, struct gpu_set *set)
{
    struct amount cards = amount_of(0);
    set->model = AMD_LABEL(node, "gpu.product-name");
    FOR_EACH (struct slot_pool, pool, set->pools) {
        pool->profile = str_after(pool->resource, STR(AMD_PREFIX).len);
        if (str_is(pool->profile, "gpu"))
            pool->profile = AMD_LABEL(node, "compute-memory-partition");
        struct amount per_card = amd_partitions_per_card(pool->profile, set->model);
        cards = amount_add(cards, divide_evenly(pool->total, per_card));
    }

    /* Of a partitioned card, nothing says whether the size is that of the card or of a part. */
    bool is_whole = cards.known && cards.value == set->slots.value;
    if (is_whole) {
        set->card_mib = amd_parse_mib(AMD_LABEL(node, "gpu.vram"));
        set->total_mib = amd_total_of_unlike_cards(node, cards);
    }
    set->cards = cards;
    if (is_whole || set->pools.len == 1)
        gpu_set_spread(set, cards);
}

struct amount intel_card_count(const struct gpu_node *node)
{
    struct amount millicores =
        resource_amount(node->node->capacity, STR("gpu.intel.com/millicores"));
    return amount_or(parse_positive(node_label(node, "gpu.intel.com/device.count")),
                     millicores.value > 0
                         ? divide_evenly(millicores, amount_of(INTEL_MILLICORES_PER_CARD))
                         : AMOUNT_UNKNOWN);
}

void describe_intel(const struct gpu_node *node, struct gpu_set *set)
{
    struct amount labelled = intel_card_count(node);
    struct amount cards = amount_exceeds(set->slots, labelled) ? labelled : set->slots;

    /* Bytes of the whole node, as a label or as the resource that Feature Discovery makes of it. */
    struct amount bytes = amount_or(amount_parse(node_label(node, INTEL_MEMORY)),
                                    resource_amount(node->node->capacity, STR(INTEL_MEMORY)));
    set->model = node_label(node, "gpu.intel.com/product");
    set->card_mib = only_positive(mib_of_bytes(amount_div(bytes, amount_or(labelled, cards))));
    gpu_set_spread(set, cards);
}
