#include "usage/cards.h"

#include "usage/numbering.h"

#include <inttypes.h>

static struct seen_card card_in(const struct usage_sample *sample)
{
    struct amount index = amount_parse(sample->labels[LABEL_INDEX]);
    bool is_valid = index.known && index.value >= 0 && index.value < LEDGER_MAX_GPUS;
    struct str uuid = sample->labels[LABEL_UUID];
    bool is_of_instance = is_valid && str_starts_with(uuid, STR("MIG-"));
    return (struct seen_card){is_of_instance ? STR("") : uuid,
                              .index = is_valid ? index.value : -1};
}

/* Returns the card whose index this one has too, or NULL. */
static const struct seen_card *add_card(struct arena *arena, seen_card_list *cards,
                                        struct seen_card card)
{
    struct seen_card *same = card.index < 0 ? NULL : seen_card_at(*cards, card.index);
    if (card.index >= 0 && !same && !seen_card_with(*cards, card.uuid))
        VEC_PUSH(arena, cards, card);
    if (same)
        same->uuid = str_or(same->uuid, card.uuid);
    return same && card.uuid.len && !str_equal(same->uuid, card.uuid) ? same : NULL;
}

/* The cards of now come first: in a window of time, others may have been in their place. Returns an
 * index that two cards have at once, or -1. */
static int64_t list_cards(struct arena *arena, located_list samples, seen_card_list *cards)
{
    int64_t contested = -1;
    FOR_EACH (const struct located, located, samples)
        if (located->is_present && add_card(arena, cards, card_in(located->sample)))
            contested = card_in(located->sample).index;
    const struct seen_card *rival;
    size_t present_count = cards->len;
    FOR_EACH (const struct located, located, samples)
        if (!located->is_present && (rival = add_card(arena, cards, card_in(located->sample))) &&
            rival >= cards->items + present_count)
            contested = rival->index;
    return contested;
}

/* Nothing tells which of the two machines is ours, but for the UUIDs that the API has. */
static void drop_contested(struct ledger *ledger, const struct gpu_node *node, int64_t index,
                           located_list *samples)
{
    VEC_KEEP(struct located, located, samples,
             ledger_find_uuid(node, located->sample->labels[LABEL_UUID]));
    if (samples->len == 0)
        ledger_notice(ledger, NOTICE_USAGE_UNKNOWN, node, NULL,
                      "usage is unknown: the metrics have two cards as its GPU %" PRId64
                      "; if they are of several clusters, choose one with --prometheus-selector",
                      index);
}

static bool was_replaced(seen_card_list cards, struct seen_card card)
{
    const struct seen_card *present = seen_card_at(cards, card.index);
    return card.uuid.len && present && !seen_card_with(cards, card.uuid);
}

/* Where the number of cards is unknown, as it often is under MIG, the exporter lists them. */
static void take_uuids(struct ledger *ledger, struct gpu_node *node, seen_card_list cards)
{
    bool lacks_cards = node->pools.len && !node->gpu_count.known && !node->is_virtual;
    struct str model = gpu_node_model(node);
    FOR_EACH (const struct seen_card, card, cards) {
        struct gpu *gpu = ledger_find_gpu(node, card->index);
        if (!gpu && lacks_cards)
            gpu = ledger_add_gpu(&ledger->arena, node, (struct gpu){card->index, .model = model});
        if (gpu && gpu->uuid.len == 0 && !ledger_find_uuid(node, card->uuid)) {
            gpu->uuid = card->uuid;
            gpu->has_exporters_uuid = true;
        }
    }
}

/* An index never overrules two UUIDs that differ. */
static struct gpu *gpu_of(const struct gpu_node *node, struct seen_card card)
{
    struct gpu *gpu = ledger_find_uuid(node, card.uuid);
    if (gpu || card.index < 0 || node->numbers_cards_itself)
        return gpu;
    gpu = ledger_find_gpu(node, card.index);
    return gpu && (gpu->uuid.len == 0 || card.uuid.len == 0) ? gpu : NULL;
}

void cards_identify(struct ledger *ledger, struct gpu_node *node, located_list *samples)
{
    struct arena scratch = {0};
    seen_card_list cards = {0};
    int64_t contested = list_cards(&scratch, *samples, &cards);
    if (contested >= 0) {
        drop_contested(ledger, node, contested, samples);
    } else {
        VEC_KEEP(struct located, located, samples, !was_replaced(cards, card_in(located->sample)));
        if (node->numbers_cards_itself || node->has_loose_indices)
            numbering_correct(&scratch, node, cards, *samples);
        else
            take_uuids(ledger, node, cards);
        ledger_sort_gpus(node);
    }
    FOR_EACH (struct located, located, *samples)
        located->gpu = gpu_of(node, card_in(located->sample));
    arena_free(&scratch);
}
