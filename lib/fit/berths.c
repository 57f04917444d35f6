#include "fit/berths.h"

/* More than a kubelet allows by default. Any lower figure would be as true, and only say less. */
#define MOST_PODS_ON_A_NODE 128

static size_t position_of(const struct gpu_node *cards, int64_t index)
{
    return (size_t)(ledger_find_gpu(cards, index) - cards->gpus.items);
}

static void note_grants(struct berths *berths, const struct grants *grants)
{
    berths->cards_each = MAX(berths->cards_each, (int64_t)grants->cards.len);
    berths->has_other_devices |= grants->devices.len > grants->cards.len;
    FOR_EACH (const struct card_grant, grant, grants->cards)
        berths->shares_cards |= ++berths->on_card[position_of(berths->cards, grant->index)] > 1;
}

struct berths berths_on(struct whatif *whatif, struct arena *arena, struct node_info *node,
                        const struct pod_info *pod)
{
    struct berths berths = {whatif, node, .pod = pod};
    const struct scheme_cards *cards = schedule_try(whatif, node, pod, NULL).cards;
    if (cards) {
        berths.cards = node_info_trial(arena, node, cards, pod).node;
        berths.on_card = arena_array(arena, berths.cards->gpus.len, sizeof(int64_t));
    }
    size_t mark = whatif_mark(whatif);
    for (; berths.count < MOST_PODS_ON_A_NODE && !schedule_add(whatif, node, pod, NULL).obstacles;
         berths.count++)
        note_grants(&berths, node->pods->grants);
    whatif_undo(whatif, mark);
    return berths;
}

/* The other pod is forced in where it does not fit, since it is its weight that is wanted. */
static int64_t count_tolerated(const struct berths *berths, const struct pod_info *other)
{
    struct whatif *whatif = berths->whatif;
    size_t mark = whatif_mark(whatif);
    bool fits = other->origin == FROM_MANIFEST;
    int64_t count = 0;
    for (; count < MOST_PODS_ON_A_NODE; count++) {
        fits = fits && schedule_add(whatif, berths->node, other, NULL).obstacles == 0;
        if (!fits)
            whatif_bind(whatif, berths->node, other, NULL, (struct grants){0});
        if (schedule_try(whatif, berths->node, berths->pod, NULL).obstacles)
            break;
    }
    whatif_undo(whatif, mark);
    return count;
}

/* Each of a card's berths is given an equal part of what is free. */
static int64_t parts_taken(int64_t berths, struct amount held, struct amount total,
                           struct amount allocated)
{
    struct amount free = amount_sub(total, amount_of(allocated.value));
    if (held.value <= 0 || !free.known)
        return 0;
    if (held.value >= free.value)
        return berths;
    struct amount scaled =
        amount_add(amount_mul(held, amount_of(berths)), amount_of(free.value - 1));
    return amount_or(amount_div(scaled, free), amount_of(berths)).value;
}

static int64_t spoiled_on_card(const struct berths *berths, size_t position, struct measures held)
{
    const struct gpu *gpu = &berths->cards->gpus.items[position];
    int64_t count = berths->on_card[position];
    if (gpu->is_partitioned || !held.mib.known || berths->pod->claims)
        return count;
    int64_t by_memory = parts_taken(count, held.mib, gpu->total.mib, gpu->allocated.mib);
    int64_t by_cores = parts_taken(count, held.cores, gpu->total.cores, gpu->allocated.cores);
    int64_t by_slots = parts_taken(count, held.slots, gpu->total.slots, gpu->allocated.slots);
    return MAX(by_memory, MAX(by_cores, by_slots));
}

/* The pod may get any card. What it would hold of a larger one, or of partitions, is not known. */
static int64_t spoiled_by_grant(const struct berths *berths, const struct card_grant *grant)
{
    const struct gpu *own = ledger_find_gpu(berths->cards, grant->index);
    int64_t most = 0;
    for (size_t i = 0; i < berths->cards->gpus.len; i++) {
        struct amount size = berths->cards->gpus.items[i].total.mib;
        struct measures held = grant->held;
        if (!own || grant->part || amount_exceeds(size, own->total.mib))
            held.mib = AMOUNT_UNKNOWN;
        int64_t spoiled = spoiled_on_card(berths, i, held);
        most = MAX(most, spoiled);
    }
    return most;
}

struct harm harm_of_replica(const struct berths *berths)
{
    return (struct harm){berths->count - 1, berths->shares_cards ? berths->cards_each : 0};
}

struct harm harm_of_new(const struct berths *berths, const struct pod_info *other)
{
    struct whatif *whatif = berths->whatif;
    struct harm harm = {.tolerated = count_tolerated(berths, other)};
    if (!(berths->cards_each && other->needs_gpu) && !(berths->has_other_devices && other->claims))
        return harm;
    size_t mark = whatif_mark(whatif);
    if (schedule_add(whatif, berths->node, other, NULL).obstacles ||
        (berths->has_other_devices && other->claims))
        harm.on_cards = berths->count;
    else
        FOR_EACH (const struct card_grant, grant, berths->node->pods->grants->cards)
            harm.on_cards += spoiled_by_grant(berths, grant);
    whatif_undo(whatif, mark);
    return harm;
}

static int64_t spoiled_by_shares(const struct berths *berths, const struct pod *old)
{
    int64_t spoiled = 0;
    for (size_t i = 0; berths->cards_each && i < berths->cards->gpus.len; i++) {
        const struct gpu *gpu =
            ledger_find_gpu(berths->node->gpus, berths->cards->gpus.items[i].index);
        FOR_EACH (const struct share, share, gpu ? gpu->shares : (share_list){0})
            spoiled += share->pod == old ? spoiled_on_card(berths, i, share->held) : 0;
    }
    /* Whole cards that are left over make new berths. */
    return spoiled && !berths->shares_cards ? (spoiled - 1) / berths->cards_each + 1 : spoiled;
}

struct harm harm_of_old(const struct berths *berths, const struct pod_info *old)
{
    struct whatif *whatif = berths->whatif;
    struct harm harm = {count_tolerated(berths, old), spoiled_by_shares(berths, old->pod)};
    if (!berths->cards_each && !berths->has_other_devices)
        return harm;
    /* It may also keep its card to itself, or hold a device that is no card. */
    struct arena scratch = {0};
    size_t mark = whatif_mark(whatif);
    whatif_put_back(whatif, old->binding);
    int64_t lost = berths->count - berths_on(whatif, &scratch, berths->node, berths->pod).count;
    whatif_undo(whatif, mark);
    arena_free(&scratch);
    harm.on_cards = MAX(harm.on_cards, lost);
    return harm;
}
