#include "fit/berths.h"

/* More than a kubelet allows by default. Any lower figure would be as true, and only say less. */
#define MOST_PODS_ON_A_NODE 128

struct harm harm_max(struct harm a, struct harm b)
{
    return (struct harm){MAX(a.load, b.load), MAX(a.berths, b.berths)};
}

static struct harm harm_add(struct harm a, struct harm b)
{
    return (struct harm){a.load + b.load, a.berths + b.berths};
}

static void note_grants(struct berths *berths, const struct grants *grants)
{
    berths->cards_each = MAX(berths->cards_each, (int64_t)grants->cards.len);
    berths->has_other_devices |= grants->devices.len > grants->cards.len;
    if (!berths->cards)
        return;
    FOR_EACH (const struct card_grant, grant, grants->cards) {
        struct card_berths *card = &berths->on_card[ledger_find_gpu(berths->cards, grant->index) -
                                                    berths->cards->gpus.items];
        card->each =
            card->count++ ? measures_combine(card->each, grant->held, amount_max) : grant->held;
        berths->shares_cards |= card->count > 1;
    }
}

struct berths berths_on(struct whatif *whatif, struct arena *arena, struct node_info *node,
                        const struct pod_info *pod)
{
    struct berths berths = {whatif, .first = schedule_try(whatif, node, pod, NULL)};
    if (berths.first.cards) {
        berths.cards = node_info_trial(arena, node, berths.first.cards, pod).node;
        berths.on_card = arena_array(arena, berths.cards->gpus.len, sizeof *berths.on_card);
    }
    size_t mark = whatif_mark(whatif);
    for (; berths.count < MOST_PODS_ON_A_NODE && !schedule_add(whatif, node, pod, NULL).obstacles;
         berths.count++)
        note_grants(&berths, node->pods->grants);
    whatif_undo(whatif, mark);
    berths.tries = berths.count + 2;
    return berths;
}

/* To one supply that so many berths divide equally. Even a replica that needs none of it may be
 * refused once it is used up. */
static struct harm harm_to_supply(int64_t berths, struct amount free, int64_t needed, int64_t taken)
{
    if (taken <= 0 || !free.known)
        return (struct harm){0};
    int64_t spare = free.value - MAX(needed, 1);
    if (taken > spare)
        return (struct harm){1, berths};
    struct amount parts =
        amount_div(amount_sub(amount_mul(amount_of(taken), amount_of(berths)), amount_of(1)), free);
    return (struct harm){(double)taken / ((double)spare + 1),
                         parts.known ? parts.value + 1 : berths};
}

static struct harm harm_to_resources(const struct berths *berths, const struct pod_info *other)
{
    const struct attempt *first = &berths->first;
    struct harm harm = {0};
    FOR_EACH (const struct resource_request, needed,
              first->request ? first->request->resources : first->pod->resources)
        FOR_EACH (const struct resource_request, taken, other->resources)
            if (str_equal(needed->name, taken->name))
                harm = harm_max(
                    harm, harm_to_supply(berths->count,
                                         node_info_free(first->node, first->pod, needed->name),
                                         needed->amount, taken->amount));
    return harm;
}

/* If a replica fits beside so many of a pod, each takes no more than that part of what it can
 * spare, of anything that adds up. */
static struct harm harm_if_tolerated(const struct berths *berths, int64_t count)
{
    if (count == 0)
        return (struct harm){1, berths->count};
    return (struct harm){1 / (double)count, MAX(berths->count - 2, 0) / count + 1};
}

/* Whether more than resources can add up against the replicas. Otherwise the other pod clashes with
 * them at once, as by a port, or not at all. */
static bool has_other_limits(const struct berths *berths, const struct pod_info *other)
{
    const struct pod_info *pod = berths->first.pod;
    const struct pod_constraints *spec = pod_constraints(pod->pod);
    return berths->cards_each || pod->claims || spec->spreads.len ||
           (spec->volumes.len && pod_constraints(other->pod)->volumes.len);
}

/* The other pod is forced in where it does not fit, since it is its weight that is wanted. */
static struct harm harm_to_node(struct berths *berths, const struct pod_info *other)
{
    struct whatif *whatif = berths->whatif;
    struct node_info *node = berths->first.node;
    bool adds_up = has_other_limits(berths, other), fits = other->origin == FROM_MANIFEST;
    size_t mark = whatif_mark(whatif);
    int64_t count = 0;
    for (; count < (adds_up ? MOST_PODS_ON_A_NODE : 1); count++) {
        berths->tries += 2;
        fits = fits && schedule_add(whatif, node, other, NULL).obstacles == 0;
        if (!fits)
            whatif_bind(whatif, node, other, NULL, (struct grants){0});
        if (schedule_try(whatif, node, berths->first.pod, NULL).obstacles)
            break;
    }
    whatif_undo(whatif, mark);
    return adds_up || count == 0 ? harm_if_tolerated(berths, count)
                                 : harm_to_resources(berths, other);
}

static struct harm harm_to_measure(int64_t berths, struct amount total, struct amount allocated,
                                   struct amount needed, struct amount taken)
{
    return harm_to_supply(berths, amount_sub(total, amount_of(allocated.value)), needed.value,
                          taken.value);
}

/* Cards do not add up, so each has to be spoilt by itself. One that holds a single replica may be
 * wanted for exclusive use. */
static struct harm harm_to_card(const struct berths *berths, size_t position, struct measures held)
{
    const struct gpu *gpu = &berths->cards->gpus.items[position];
    const struct measures *total = &gpu->total, *used = &gpu->allocated;
    const struct card_berths *card = &berths->on_card[position];
    struct harm harm = {1, card->count};
    if (card->count > 1 && !gpu->is_partitioned && held.mib.known && !berths->first.pod->claims)
        harm =
            harm_max(harm_to_measure(card->count, total->mib, used->mib, card->each.mib, held.mib),
                     harm_max(harm_to_measure(card->count, total->cores, used->cores,
                                              card->each.cores, held.cores),
                              harm_to_measure(card->count, total->slots, used->slots,
                                              card->each.slots, held.slots)));
    harm.load *= (double)card->count / (double)berths->count;
    return harm;
}

/* The pod may get any card. What it would hold of a larger one, or of partitions, is not known. */
static struct harm harm_of_grant(const struct berths *berths, const struct card_grant *grant)
{
    const struct gpu *own = ledger_find_gpu(berths->cards, grant->index);
    struct harm worst = {0};
    for (size_t i = 0; i < berths->cards->gpus.len; i++) {
        struct measures held = grant->held;
        if (!own || grant->part ||
            amount_exceeds(berths->cards->gpus.items[i].total.mib, own->total.mib))
            held.mib = AMOUNT_UNKNOWN;
        worst = harm_max(worst, harm_to_card(berths, i, held));
    }
    return worst;
}

struct harm harm_of_replica(const struct berths *berths)
{
    const struct pod_info *pod = berths->first.pod;
    if (berths->count > 1 && !has_other_limits(berths, pod))
        return harm_to_resources(berths, pod);
    struct harm on_card = {0};
    for (size_t i = 0; berths->shares_cards && i < berths->cards->gpus.len; i++)
        on_card = harm_max(on_card, harm_to_card(berths, i, berths->on_card[i].each));
    return harm_max(harm_if_tolerated(berths, berths->count - 1),
                    (struct harm){on_card.load * (double)berths->cards_each,
                                  on_card.berths * berths->cards_each});
}

struct harm harm_of_new(struct berths *berths, const struct pod_info *other)
{
    struct whatif *whatif = berths->whatif;
    struct node_info *node = berths->first.node;
    if (berths->has_other_devices && other->claims)
        return harm_if_tolerated(berths, 0);
    struct harm on_node = harm_to_node(berths, other), on_cards = {0};
    if (!berths->cards_each || !other->needs_gpu)
        return on_node;
    size_t mark = whatif_mark(whatif);
    if (schedule_add(whatif, node, other, NULL).obstacles)
        return harm_if_tolerated(berths, 0);
    FOR_EACH (const struct card_grant, grant, node->pods->grants->cards)
        on_cards = harm_add(on_cards, harm_of_grant(berths, grant));
    whatif_undo(whatif, mark);
    return harm_max(on_node, on_cards);
}

static struct harm harm_of_shares(const struct berths *berths, const struct pod *old)
{
    struct harm harm = {0};
    for (size_t i = 0; berths->cards_each && i < berths->cards->gpus.len; i++) {
        const struct gpu *gpu =
            ledger_find_gpu(berths->first.node->gpus, berths->cards->gpus.items[i].index);
        FOR_EACH (const struct share, share, gpu ? gpu->shares : (share_list){0})
            if (share->pod == old)
                harm = harm_add(harm, harm_to_card(berths, i, share->held));
    }
    /* Whole cards that are left over make new berths. */
    if (harm.berths && !berths->shares_cards)
        harm.berths = (harm.berths - 1) / berths->cards_each + 1;
    return harm;
}

struct harm harm_of_old(struct berths *berths, const struct pod_info *old)
{
    struct whatif *whatif = berths->whatif;
    struct harm harm = harm_max(harm_to_node(berths, old), harm_of_shares(berths, old->pod));
    if (!berths->cards_each && !berths->has_other_devices)
        return harm;
    /* It may also keep its card to itself, or hold a device that is no card. */
    struct arena scratch = {0};
    size_t mark = whatif_mark(whatif);
    whatif_put_back(whatif, old->binding);
    struct berths left = berths_on(whatif, &scratch, berths->first.node, berths->first.pod);
    whatif_undo(whatif, mark);
    arena_free(&scratch);
    berths->tries += left.tries;
    int64_t lost = berths->count - left.count;
    return harm_max(harm, (struct harm){(double)lost / (double)berths->count, lost});
}
