#include "scheme/slots/unlisted.h"

#include "scheme/gpu_resources.h"
#include "scheme/resource_name.h"
#include "scheme/slots/nvidia_labels.h"
#include "scheme/slots/resources.h"

/* What the names of a set's resources have in common. */
struct traits {
    bool has_parts;     /* or measures */
    bool counts_cards;  /* as the table or the user says of each */
    bool is_of_another; /* in the domain of another maker than NVIDIA, whose labels we read */
};

static const char *const *names_on(struct arena *arena, const struct vendors *vendors,
                                   const struct gpu_node *node)
{
    VEC(const char *) names = {0};
    FOR_EACH (const struct pair, resource, node->node->capacity)
        if (names.len <= SLOT_MAX_RESOURCES && is_unlisted_gpu(vendors, resource->key))
            VEC_PUSH(arena, &names, str_copy(arena, resource->key).ptr);
    if (names.len)
        VEC_PUSH(arena, &names, NULL);
    return names.items;
}

/* Memory and compute are never added to slots. */
static struct traits read_names(const struct vendors *vendors, struct gpu_set *set)
{
    struct traits traits = {.counts_cards = true};
    FOR_EACH (struct slot_pool, pool, set->pools) {
        enum name_unit unit = resource_name_read(pool->resource, vendors->domains).unit;
        struct str domain = resource_domain(pool->resource);
        pool->is_measure = unit == UNIT_MEASURE;
        traits.has_parts |= unit != UNIT_DEVICE;
        traits.is_of_another |= str_matches_any(domain, vendors->domains) &&
                                !str_matches_any(domain, vendors->rows.items[0].domains);
        if (pool->is_measure)
            set->slots = amount_sub(set->slots, pool->total);
        else
            traits.counts_cards &= str_matches_any(pool->resource, vendors->card_resources);
    }
    return traits;
}

static void describe(const struct gpu_node *node, struct gpu_set *set, struct traits traits,
                     struct amount listed_cards)
{
    struct amount labelled = AMOUNT_UNKNOWN, replicated = AMOUNT_UNKNOWN;
    if (!traits.is_of_another) {
        set->model = nvidia_model(node);
        set->card_mib = nvidia_card_mib(node);
        labelled = amount_sub(nvidia_card_count(node), listed_cards);
        replicated = listed_cards.value ? labelled : nvidia_labelled_slots(node);
    }
    bool is_as_labelled =
        set->slots.value == labelled.value || set->slots.value == replicated.value;
    if (labelled.known && labelled.value <= 0) {
        set->cards = set->total_mib = amount_of(0); /* they are the listed ones again */
    } else if (traits.has_parts) {
        set->cards = labelled;
    } else if (traits.counts_cards && !amount_exceeds(set->slots, labelled)) {
        gpu_set_spread(set, set->slots);
    } else if (labelled.known && is_as_labelled) {
        gpu_set_spread(set, labelled);
    } else if (labelled.known) {
        /* On a node with two models, Feature Discovery's labels describe only one. */
        set->model = (struct str){0};
        set->card_mib = AMOUNT_UNKNOWN;
    }
}

struct gpu_set unlisted_set(struct arena *arena, const struct vendors *vendors,
                            const struct gpu_node *node, struct amount listed_cards)
{
    struct gpu_set set = gpu_set_read(arena, node, names_on(arena, vendors, node));
    if (set.pools.len == 0)
        return set;
    struct traits traits = read_names(vendors, &set);
    describe(node, &set, traits, listed_cards);
    FOR_EACH (struct slot_pool, pool, set.pools)
        pool->is_obscure = !set.slots_per_card.known;
    if (!set.cards.known)
        set.doubt = str_format(arena, "no label says how many cards are behind its %.*s%s",
                               STR_ARG(set.pools.items[0].resource),
                               traits.has_parts || traits.counts_cards
                                   ? ""
                                   : "; if each is one, name it with --resource")
                        .ptr;
    return set;
}

bool node_has_unlisted(const struct vendors *vendors, const struct gpu_node *node)
{
    struct marks unlisted = {.is_gpu = is_unlisted_gpu, .vendors = vendors};
    return node->node && marks_resources(&unlisted, node->node->capacity);
}

struct amount unlisted_slots_per_card(const struct vendors *vendors, const struct gpu_node *node)
{
    if (!node_has_unlisted(vendors, node))
        return AMOUNT_UNKNOWN;
    struct arena scratch = {0};
    struct amount slots = unlisted_set(&scratch, vendors, node, amount_of(0)).slots_per_card;
    arena_free(&scratch);
    return slots;
}
