#include "scheme/vgpu/fit.h"

#include "scheme/rule_parts.h"
#include "scheme/vgpu/links.h"

#include <inttypes.h>

/* One container's share of one card. */
struct pick {
    size_t card, container;
    struct measures held;
};

/* The work on one pod. */
struct fitting {
    const struct vgpu_demand *demand;
    struct trial *trial;
    struct vgpu_books books; /* as the containers so far leave them */
    size_t *order;           /* of the cards; each container sorts it further */
    VEC(struct pick) picks;

    /* The container at hand. */
    const struct vgpu_ask *ask;
    size_t first_pick;
    size_t first_counted; /* the first pick that is held against the quota with its own */

    bool is_in_doubt; /* a card was passed over for what is not known of it */
};

static bool does(const struct fitting *fitting, enum hami_trait trait)
{
    return hami_does(fitting->demand->release, trait);
}

static size_t count_picked(const struct fitting *fitting)
{
    return fitting->picks.len - fitting->first_pick;
}

static bool is_part_of(struct str item, struct str text)
{
    for (size_t i = 0; i + item.len <= text.len; i++)
        if (str_equal_ignoring_case(item, str_slice(text, i, i + item.len)))
            return true;
    return false;
}

static bool any_matches(str_list items, struct str text, bool (*test)(struct str, struct str))
{
    FOR_EACH (const struct str, item, items)
        if (test(*item, text))
            return true;
    return false;
}

static bool selects(const struct vgpu_selector *selector, struct str text,
                    bool (*test)(struct str, struct str))
{
    return (selector->allowed.len == 0 || any_matches(selector->allowed, text, test)) &&
           !any_matches(selector->avoided, text, test);
}

static bool is_suitable(const struct fitting *fitting, const struct gpu *gpu)
{
    const struct vgpu_demand *demand = fitting->demand;
    const struct vgpu_card *card = gpu->own;
    struct trial *trial = fitting->trial;
    if (!card->kind->is_nvidia)
        TRIAL_REFUSE(trial, gpu, CARD_KIND, "of another vendor");
    else if (demand->heeds_health && gpu->health == HEALTH_BAD)
        TRIAL_REFUSE(trial, gpu, CARD_HEALTH, "unhealthy");
    else if (gpu->is_cordoned)
        TRIAL_REFUSE(trial, gpu, CARD_HEALTH, "cordoned");
    else if (!selects(&demand->types, card->type, is_part_of))
        TRIAL_REFUSE(trial, gpu, CARD_KIND, "of a type that the pod excludes");
    else if (demand->modes && !str_contains(*demand->modes, card->mode))
        TRIAL_REFUSE(trial, gpu, CARD_KIND, "in %.*s mode", STR_ARG(card->mode));
    else
        return true;
    return false;
}

static bool has_shunned_pod(const struct fitting *fitting, const struct gpu *gpu)
{
    const struct vgpu_demand *demand = fitting->demand;
    FOR_EACH (const struct share, share, gpu->shares)
        if (demand->shuns(demand->pod, share->pod))
            return true;
    for (const struct card_grant *grant = fitting->trial->earlier_grants; grant;
         grant = grant->next)
        if (grant->index == gpu->index &&
            (grant->pod == demand->pod || demand->shuns(demand->pod, grant->pod)))
            return true;
    return false;
}

static bool has_room(const struct fitting *fitting, const struct vgpu_load *load,
                     struct measures need)
{
    const struct vgpu_demand *demand = fitting->demand;
    const struct gpu *gpu = load->gpu;
    struct trial *trial = fitting->trial;
    int64_t all_cores = gpu->total.cores.value;
    bool wants_all =
        demand->wants_idle_cards || (all_cores == VGPU_ALL && need.cores.value == VGPU_ALL);
    if (!selects(&demand->uuids, gpu->uuid, str_equal))
        TRIAL_REFUSE(trial, gpu, CARD_KIND, "excluded by UUID");
    else if (load->used.slots.value >= gpu->total.slots.value)
        TRIAL_REFUSE(trial, gpu, CARD_SLOTS, "no slot free of %" PRId64, gpu->total.slots.value);
    else if (!card_has_room(trial, gpu, load->used, need))
        return false;
    else if (wants_all && load->used.slots.value)
        refuse_card_in_use(trial, gpu);
    else if (all_cores && load->used.cores.value == all_cores)
        TRIAL_REFUSE(trial, gpu, CARD_CORES, "0%% of compute free");
    else if (demand->shuns && has_shunned_pod(fitting, gpu))
        TRIAL_REFUSE(trial, gpu, CARD_IN_USE, "has a pod of the same group");
    else
        return true;
    return false;
}

/* With geometries, HAMi looks for what is written, so that a percentage counts as no memory, and
 * it also cuts what the container got of other cards. */
static bool could_cut(const struct fitting *fitting, struct pick wanted)
{
    struct mig_layout layout = fitting->books.loads[wanted.card].layout;
    bool is_rough = layout.placements.len == 0 && does(fitting, HAMI_REPEATS_CARD);
    int64_t mib = is_rough ? fitting->ask->memory : wanted.held.mib.value;
    int64_t margin = is_rough && does(fitting, HAMI_NEEDS_LARGER);
    mig_choose_geometry(&layout, mib, does(fitting, HAMI_CUTS_BY_FIRST));
    for (size_t i = fitting->first_pick; i < fitting->picks.len; i++) {
        const struct pick *pick = &fitting->picks.items[i];
        if ((is_rough || pick->card == wanted.card) &&
            !mig_take_fitting(&layout, pick->held.mib.value + margin))
            return false;
    }
    return mig_take_fitting(&layout, mib + margin);
}

static bool has_instance(struct fitting *fitting, struct pick wanted)
{
    const struct vgpu_load *load = &fitting->books.loads[wanted.card];
    bool is_known = mig_largest_free_mib(&load->layout).known;
    fitting->is_in_doubt |= !is_known;
    if (!is_known)
        TRIAL_REFUSE(fitting->trial, load->gpu, CARD_UNREAD, "cut in a way that is not known");
    else if (!could_cut(fitting, wanted))
        TRIAL_REFUSE(fitting->trial, load->gpu, CARD_LAYOUT, "no MIG instance that large free");
    else
        return true;
    return false;
}

/* What each card is charged for the picks from the first on. Where init containers are freed, it
 * is the most that they or the others hold. HAMi takes as many of the containers with cards to be
 * init containers as the pod has of those, with cards or without. */
static struct measures *charges_of(const struct fitting *fitting, size_t first)
{
    size_t transient =
        does(fitting, HAMI_FREES_INIT) ? fitting->demand->pod->init_containers.len : 0;
    struct measures *charges =
        arena_array(fitting->trial->arena, fitting->books.len, sizeof *charges);
    for (size_t i = 0; i < fitting->books.len; i++)
        charges[i] = measures_none();
    for (size_t i = fitting->picks.len; i-- > first;) {
        const struct pick *pick = &fitting->picks.items[i];
        bool is_transient = pick->container - fitting->picks.items[first].container < transient;
        charges[pick->card] = measures_combine(charges[pick->card], pick->held,
                                               is_transient ? amount_max : amount_add);
    }
    return charges;
}

static bool is_within_quota(const struct fitting *fitting)
{
    struct measures left = fitting->books.quota_left, sum = measures_none();
    if (!left.mib.known && !left.cores.known)
        return true;
    const struct measures *charges = charges_of(fitting, fitting->first_counted);
    for (size_t i = 0; i < fitting->books.len; i++)
        sum = measures_add(sum, charges[i]);
    return !amount_exceeds(sum.mib, left.mib) && !amount_exceeds(sum.cores, left.cores);
}

static struct measures need_on(const struct vgpu_ask *ask, const struct gpu *gpu)
{
    const struct vgpu_card *card = gpu->own;
    struct amount units = amount_of(ask->memory);
    if (ask->memory == 0)
        units =
            amount_div(amount_mul(card->memory, amount_of(ask->percentage)), amount_of(VGPU_ALL));
    return (struct measures){amount_of(saturated(amount_mul(units, card->mib_per_unit))),
                             amount_of(ask->cores), amount_of(1)};
}

/* The card is judged as it was before the container, however much of it that has picked. */
static bool pick_card(struct fitting *fitting, size_t card)
{
    const struct vgpu_load *load = &fitting->books.loads[card];
    struct pick pick = {card, (size_t)(fitting->ask - fitting->demand->asks.items),
                        need_on(fitting->ask, load->gpu)};
    if (!has_room(fitting, load, pick.held) ||
        (load->gpu->is_partitioned && !has_instance(fitting, pick)))
        return false;
    VEC_PUSH(fitting->trial->arena, &fitting->picks, pick);
    bool is_allowed = is_within_quota(fitting);
    fitting->picks.len -= !is_allowed;
    return is_allowed;
}

/* By topology, all that would do are picked first. */
static bool wants_more(const struct fitting *fitting)
{
    return fitting->demand->wants_best_links ||
           (int64_t)count_picked(fitting) < fitting->ask->count;
}

static bool pick_cards(struct fitting *fitting)
{
    int64_t numa = -1;
    bool has_dropped_some = false;
    for (size_t i = 0; i < fitting->books.len && wants_more(fitting); i++) {
        const struct gpu *gpu = fitting->books.loads[fitting->order[i]].gpu;
        const struct vgpu_card *card = gpu->own;
        if (!is_suitable(fitting, gpu))
            continue;
        if (fitting->demand->wants_one_numa_node && card->numa != numa) {
            has_dropped_some |= count_picked(fitting) > 0;
            fitting->picks.len = fitting->first_pick;
            numa = card->numa;
        }
        bool repeats = gpu->is_partitioned && does(fitting, HAMI_REPEATS_CARD);
        while (pick_card(fitting, fitting->order[i]) && repeats && wants_more(fitting))
            continue;
    }
    bool has_enough = (int64_t)count_picked(fitting) >= fitting->ask->count;
    if (!has_enough && has_dropped_some)
        TRIAL_REFUSE(fitting->trial, NULL, CARD_LAYOUT, "no NUMA node has enough GPUs with room");
    return has_enough;
}

static bool give_up(struct fitting *fitting, struct str reason)
{
    doubt_node(fitting->trial, reason);
    fitting->is_in_doubt = true;
    return false;
}

static bool keep_best_linked(struct fitting *fitting)
{
    struct arena *arena = fitting->trial->arena;
    struct pick *picks = fitting->picks.items + fitting->first_pick;
    size_t count = (size_t)fitting->ask->count;
    str_list uuids = {0};
    for (size_t i = 0; i < count_picked(fitting); i++)
        VEC_PUSH(arena, &uuids, fitting->books.loads[picks[i].card].gpu->uuid);
    size_t *chosen = arena_array(arena, count, sizeof *chosen);
    struct amount score = links_choose(arena, fitting->trial->node, uuids, count, chosen);
    if (!score.known)
        return give_up(fitting, STR("which of its GPUs are linked best is not known"));
    if (score.value == 0 && count > 1 && does(fitting, HAMI_NEEDS_LINK_SCORE))
        return give_up(fitting, STR("it lists no links between its GPUs, so HAMi may bind a "
                                    "topology-aware pod with no GPU"));
    for (size_t i = 0; i < count; i++)
        picks[i] = picks[chosen[i]];
    fitting->picks.len = fitting->first_pick + count;
    return true;
}

/* Rounds the pick up to the instance that it takes from the card. */
static bool cut_instance(struct fitting *fitting, struct pick *pick)
{
    struct vgpu_load *load = &fitting->books.loads[pick->card];
    int64_t mib = pick->held.mib.value;
    int64_t margin = load->layout.in_use && does(fitting, HAMI_NEEDS_LARGER);
    mig_choose_geometry(&load->layout, mib, does(fitting, HAMI_CUTS_BY_FIRST));
    if (load->layout.geometries.len && !load->layout.in_use)
        return give_up(fitting, STR("no MIG geometry is large enough, so HAMi may bind the pod "
                                    "with no instance"));
    const struct mig_piece *piece = mig_take_fitting(&load->layout, mib + margin);
    if (!piece) {
        TRIAL_REFUSE(fitting->trial, load->gpu, CARD_LAYOUT, "no MIG instance that large free");
        return false;
    }
    pick->held.mib = amount_of(piece->mib);
    if (does(fitting, HAMI_CHARGES_MIG_CORES))
        pick->held.cores = amount_of(piece->cores.value);
    return true;
}

static bool take_picks(struct fitting *fitting)
{
    struct vgpu_load *loads = fitting->books.loads;
    for (size_t i = fitting->first_pick; i < fitting->picks.len; i++) {
        struct pick *pick = &fitting->picks.items[i];
        if (loads[pick->card].gpu->is_partitioned && !cut_instance(fitting, pick))
            return false;
        for (size_t card = 0; card < fitting->books.len; card++)
            if (card == pick->card || does(fitting, HAMI_CONFUSES_CARDS))
                loads[card].used = measures_add(loads[card].used, pick->held);
    }
    return true;
}

static bool fit_container(struct fitting *fitting, const struct vgpu_ask *ask)
{
    fitting->ask = ask;
    fitting->first_pick = fitting->picks.len;
    vgpu_books_sort(&fitting->books, ask, fitting->order);
    return pick_cards(fitting) &&
           (count_picked(fitting) <= (size_t)ask->count || keep_best_linked(fitting)) &&
           take_picks(fitting);
}

static void start_afresh(struct fitting *fitting, const struct vgpu_books *books)
{
    fitting->books = vgpu_books_copy(books);
    for (size_t i = 0; i < books->len; i++) {
        const struct vgpu_card *card = books->loads[i].gpu->own;
        fitting->order[books->len - 1 - card->position] = i;
    }
}

/* The instances of an init container stay taken. */
static void keep_instances(struct vgpu_books *books, const struct vgpu_books *stage)
{
    for (size_t i = 0; i < books->len; i++)
        mig_merge(&books->loads[i].layout, &stage->loads[i].layout);
}

enum outcome vgpu_fit(struct vgpu_books *books)
{
    struct fitting fitting = {books->demand, books->trial, .books = *books};
    fitting.order = arena_array(books->trial->arena, books->len, sizeof *fitting.order);
    VEC(struct vgpu_books) stages = {0};
    const struct vgpu_ask *before = NULL;
    FOR_EACH (const struct vgpu_ask, ask, books->demand->asks) {
        if (!before || before->is_transient) {
            start_afresh(&fitting, books);
            VEC_PUSH(books->trial->arena, &stages, fitting.books);
        }
        if (does(&fitting, HAMI_QUOTA_BY_CONTAINER) ||
            (before && before->is_transient && !ask->is_transient))
            fitting.first_counted = fitting.picks.len;
        if (!fit_container(&fitting, ask))
            return fitting.is_in_doubt ? OUTCOME_UNKNOWN : OUTCOME_REFUSED;
        before = ask;
    }

    const struct measures *charges = charges_of(&fitting, 0);
    for (size_t i = 0; i < books->len; i++) {
        if (charges[i].slots.value == 0)
            continue;
        books->loads[i].used = measures_add(books->loads[i].used, charges[i]);
        books->quota_left = measures_combine(books->quota_left, charges[i], amount_sub);
    }
    FOR_EACH (const struct vgpu_books, stage, stages)
        keep_instances(books, stage);
    return OUTCOME_FITS;
}
