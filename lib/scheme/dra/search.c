#include "scheme/dra/search.h"

#include "scheme/dra/api.h"
#include "scheme/dra/constraints.h"
#include "scheme/dra/match.h"

/* The search is exponential at worst, so it gives up after so many looks at a device. */
#define MAX_LOOKS 100000

/* What holds of an option and a device, whatever is picked. */
struct verdict {
    bool is_made, is_unsure;
    enum dra_bar bar;
};

static const struct dra_offer *offer_of(const struct dra_search *search, struct dra_pick pick)
{
    return &search->stock.offers.items[pick.offer];
}

static enum dra_bar bar_of_capacities(const struct dra_option *option,
                                      const struct dra_offer *offer)
{
    FOR_EACH (const struct dra_budget, capacity, offer->device->capacities) {
        struct amount share = dra_share_of(option, offer->device, capacity);
        if (!share.known)
            return DRA_INVALID_SHARE;
        if (share.value > offer->tally->left[capacity->position])
            return DRA_TOO_FULL;
    }
    return DRA_NO_BAR;
}

/* Later releases use no incomplete pool. Whether a device is too full is settled here for a request
 * for all devices, which passes over those that are so before anything is picked. */
static struct verdict judge(const struct dra_search *search, const struct dra_option *option,
                            const struct dra_offer *offer)
{
    enum dra_truth match = dra_matches(option, offer->device);
    if (match == DRA_FALSE || match == DRA_ERROR)
        return (struct verdict){true, .bar = match == DRA_ERROR ? DRA_FAILS : DRA_OTHER_KIND};
    enum dra_truth tolerates = dra_tolerates(option, offer->device, search->taint_rules);
    enum dra_bar bar = option->count ? DRA_NO_BAR : bar_of_capacities(option, offer);
    return (struct verdict){
        true,
        .is_unsure =
            match == DRA_UNKNOWN || tolerates == DRA_UNKNOWN || offer->device->pool->gap.len,
        .bar = !bar && tolerates == DRA_FALSE ? DRA_TAINTED : bar,
    };
}

static struct verdict verdict_on(const struct dra_search *search, struct dra_pick pick)
{
    struct verdict *verdict = &pick.choice->verdicts[pick.offer];
    if (!verdict->is_made)
        *verdict = judge(search, pick.choice->option, offer_of(search, pick));
    return *verdict;
}

static bool is_of_same_claim(const struct dra_pick *a, const struct dra_pick *b)
{
    return a->choice->request->claim_number == b->choice->request->claim_number;
}

/* Admin access may have any device but those of its own claim. Others may not have one that it
 * has been given for the same pod. */
static bool is_taken(const struct dra_search *search, struct dra_pick pick)
{
    const struct dra_offer *offer = offer_of(search, pick);
    bool is_admin = pick.choice->option->is_admin;
    if (offer->device->is_shareable)
        return false;
    if (!is_admin && offer->tally->holders[offer->device->position])
        return true;
    FOR_EACH (const struct dra_pick, earlier, search->picks)
        if (earlier->offer == pick.offer && (!is_admin || is_of_same_claim(earlier, &pick)))
            return true;
    return false;
}

static enum dra_bar bar_of_budgets(const struct dra_option *option, const struct dra_offer *offer)
{
    enum dra_bar bar = bar_of_capacities(option, offer);
    if (bar || (!option->is_admin && offer->tally->holders[offer->device->position]))
        return bar;
    FOR_EACH (const struct dra_draw, draw, offer->device->draws)
        if (draw->amount.value > offer->tally->left[draw->counter->position])
            return DRA_OVERLAPS;
    return DRA_NO_BAR;
}

enum dra_bar dra_search_bar(struct dra_search *search, struct dra_pick pick)
{
    struct verdict verdict = verdict_on(search, pick);
    if (verdict.bar)
        return verdict.bar;
    return is_taken(search, pick) ? DRA_TAKEN
                                  : bar_of_budgets(pick.choice->option, offer_of(search, pick));
}

static bool holds(struct dra_search *search, const struct dra_constraint *constraint,
                  const struct dra_device *device, const struct dra_device *earlier)
{
    enum dra_truth truth = dra_constraint_test(constraint, device, earlier);
    if (truth == DRA_UNKNOWN)
        search->unsure_constraint = constraint;
    return truth == DRA_TRUE || (truth == DRA_UNKNOWN && search->is_hopeful);
}

static bool keeps_constraint(struct dra_search *search, const struct dra_constraint *constraint,
                             struct dra_pick pick)
{
    const struct dra_device *device = offer_of(search, pick)->device;
    FOR_EACH (const struct dra_pick, earlier, search->picks)
        if (is_of_same_claim(earlier, &pick) &&
            dra_constraint_covers(constraint, earlier->choice->option) &&
            !holds(search, constraint, device, offer_of(search, *earlier)->device))
            return false;
    return holds(search, constraint, device, NULL);
}

static void note_leak(struct dra_search *search, struct dra_pick pick)
{
    FOR_EACH (const size_t, offer, search->leaked)
        if (*offer == pick.offer)
            return;
    if (offer_of(search, pick)->device->draws.len)
        VEC_PUSH(search->arena, &search->leaked, pick.offer);
}

static bool share_a_counter(const struct dra_device *a, const struct dra_device *b)
{
    FOR_EACH (const struct dra_draw, first, a->draws)
        FOR_EACH (const struct dra_draw, second, b->draws)
            if (first->counter == second->counter)
                return true;
    return false;
}

bool dra_search_needs_leaked(const struct dra_search *search)
{
    FOR_EACH (const size_t, offer, search->leaked)
        FOR_EACH (const struct dra_pick, pick, search->picks)
            if (share_a_counter(search->stock.offers.items[*offer].device,
                                offer_of(search, *pick)->device))
                return true;
    return false;
}

static bool keeps_constraints(struct dra_search *search, struct dra_pick pick)
{
    FOR_EACH (const struct dra_constraint *const, constraint, pick.choice->option->constraints) {
        if (!keeps_constraint(search, *constraint, pick)) {
            note_leak(search, pick);
            return false;
        }
    }
    return true;
}

static void note_failure(struct dra_search *search, struct dra_pick pick)
{
    if (verdict_on(search, pick).bar == DRA_FAILS && !search->failed.choice)
        search->failed = pick;
}

/* As in the allocator, no selector is tried on a device that is taken. */
static bool is_free(struct dra_search *search, struct dra_pick pick)
{
    search->looks_left--;
    if (is_taken(search, pick))
        return false;
    note_failure(search, pick);
    enum dra_bar bar = dra_search_bar(search, pick);
    if (bar == DRA_TAINTED && !bar_of_budgets(pick.choice->option, offer_of(search, pick)))
        note_leak(search, pick);
    if (bar)
        return false;
    if (!verdict_on(search, pick).is_unsure)
        return true;
    search->unsure = pick;
    return search->is_hopeful;
}

/* False only if there are too few: a shareable device may serve one request several times. */
static bool may_have(struct dra_search *search, struct dra_pick pick, int64_t count,
                     bool is_constrained)
{
    for (; pick.offer < search->stock.offers.len && count > 0; pick.offer++)
        if (is_free(search, pick) && (!is_constrained || keeps_constraints(search, pick)))
            count -= offer_of(search, pick)->device->is_shareable ? count : 1;
    return count == 0;
}

bool dra_search_is_short(struct dra_search *search, const struct dra_choice *choice)
{
    return !may_have(search, (struct dra_pick){choice, 0}, choice->option->count, false);
}

static bool sees_alike(const struct dra_search *search, const struct dra_choice *choice, size_t a,
                       size_t b)
{
    struct verdict first = verdict_on(search, (struct dra_pick){choice, a});
    struct verdict second = verdict_on(search, (struct dra_pick){choice, b});
    if (first.bar != second.bar || first.is_unsure != second.is_unsure)
        return false;
    FOR_EACH (const struct dra_constraint *const, constraint, choice->option->constraints)
        if (!dra_constraint_sees_alike(*constraint, search->stock.offers.items[a].device,
                                       search->stock.offers.items[b].device))
            return false;
    return true;
}

/* If no request can tell two free devices apart, the second leads no further than the first. */
static bool are_alike(struct dra_search *search, size_t a, size_t b)
{
    const struct dra_device *first = search->stock.offers.items[a].device;
    const struct dra_device *second = search->stock.offers.items[b].device;
    if (first->draws.len || second->draws.len || first->is_shareable || second->is_shareable)
        return false;
    FOR_EACH (const dra_choice_list, choices, search->requests) {
        FOR_EACH (const struct dra_choice, choice, *choices) {
            search->looks_left--;
            if (!sees_alike(search, choice, a, b) ||
                is_taken(search, (struct dra_pick){choice, a}) !=
                    is_taken(search, (struct dra_pick){choice, b}))
                return false;
        }
    }
    return true;
}

static void push_pick(struct dra_search *search, struct dra_pick pick)
{
    VEC_PUSH(search->arena, &search->picks, pick);
    dra_offer_count(offer_of(search, pick), pick.choice->option, 1);
}

static void drop_picks(struct dra_search *search, size_t kept)
{
    while (search->picks.len > kept) {
        struct dra_pick pick = search->picks.items[--search->picks.len];
        dra_offer_count(offer_of(search, pick), pick.choice->option, -1);
    }
}

static int64_t room_in_claim(const struct dra_search *search, struct dra_pick pick)
{
    int64_t room = DRA_MAX_RESULTS;
    FOR_EACH (const struct dra_pick, earlier, search->picks)
        room -= is_of_same_claim(earlier, &pick);
    return room;
}

/* Every device that matches has to be free, and there has to be one. */
static bool pick_all(struct dra_search *search, struct dra_pick pick)
{
    bool has_any = false;
    for (; pick.offer < search->stock.offers.len; pick.offer++) {
        struct verdict verdict = verdict_on(search, pick);
        search->looks_left--;
        if (verdict.bar && verdict.bar != DRA_TAINTED)
            continue;
        search->has_long_fallback |=
            has_any && pick.choice->option != pick.choice->request->options.items;
        has_any = true;
        if (verdict.is_unsure) {
            search->unsure = pick;
            if (search->is_hopeful)
                continue;
        }
        if (!is_free(search, pick) || room_in_claim(search, pick) == 0)
            return false;
        if (!keeps_constraints(search, pick)) {
            search->has_broken_all = true;
            return false;
        }
        push_pick(search, pick);
    }
    return has_any;
}

static bool meet_from(struct dra_search *search, size_t request);

// NOLINTBEGIN(misc-no-recursion): bounded by the ceilings on requests and results
static bool pick_some(struct dra_search *search, size_t request, struct dra_pick pick,
                      int64_t count)
{
    if (count == 0)
        return meet_from(search, request + 1);
    if (count > 1 && !may_have(search, pick, count, true))
        return false;
    size_t kept = search->picks.len, tried = SIZE_MAX;
    for (; pick.offer < search->stock.offers.len && search->looks_left > 0; pick.offer++) {
        if (!is_free(search, pick) || !keeps_constraints(search, pick) ||
            (tried != SIZE_MAX && are_alike(search, tried, pick.offer)))
            continue;
        push_pick(search, pick);
        struct dra_pick next = pick;
        next.offer += !offer_of(search, pick)->device->is_shareable;
        if (pick_some(search, request, next, count - 1))
            return true;
        drop_picks(search, kept);
        tried = pick.offer;
    }
    return false;
}

static bool meet_from(struct dra_search *search, size_t request)
{
    if (request == search->requests.len)
        return true;
    size_t kept = search->picks.len;
    FOR_EACH (const struct dra_choice, choice, search->requests.items[request]) {
        struct dra_pick pick = {choice, 0};
        int64_t count = choice->option->count;
        if (search->looks_left <= 0 || count > room_in_claim(search, pick))
            continue;
        if (count ? pick_some(search, request, pick, count)
                  : pick_all(search, pick) && meet_from(search, request + 1))
            return true;
        drop_picks(search, kept);
    }
    return false;
}
// NOLINTEND(misc-no-recursion)

void dra_search_add(struct dra_search *search, const struct dra_request *request)
{
    dra_choice_list choices = {0};
    FOR_EACH (const struct dra_option, option, request->options)
        VEC_PUSH(search->arena, &choices,
                 (struct dra_choice){
                     request, option,
                     arena_array(search->arena, search->stock.offers.len, sizeof(struct verdict))});
    VEC_PUSH(search->arena, &search->requests, choices);
}

/* Spares the search from trying all ways to meet the others. */
static bool has_hopeless_request(struct dra_search *search)
{
    FOR_EACH (const dra_choice_list, choices, search->requests) {
        bool is_short = true;
        FOR_EACH (const struct dra_choice, choice, *choices)
            is_short = is_short && dra_search_is_short(search, choice);
        if (is_short)
            return true;
    }
    return false;
}

/* The allocator tries each request for all devices on every one before it picks any. */
static void list_all_devices(struct dra_search *search)
{
    FOR_EACH (const dra_choice_list, choices, search->requests)
        FOR_EACH (const struct dra_choice, choice, *choices)
            for (size_t i = 0; choice->option->count == 0 && i < search->stock.offers.len; i++)
                note_failure(search, (struct dra_pick){choice, i});
}

bool dra_search_run(struct dra_search *search, bool is_hopeful)
{
    search->is_hopeful = is_hopeful;
    search->has_given_up = false;
    if (search->requests.len > 1 && has_hopeless_request(search))
        return false;
    search->failed.choice = NULL;
    search->looks_left = MAX_LOOKS;
    list_all_devices(search);
    if (meet_from(search, 0))
        return true;
    search->has_given_up = search->looks_left <= 0;
    return false;
}
