#include "scheme/dra/allocator.h"

#include "scheme/cards.h"
#include "scheme/dra/match.h"
#include "scheme/rule_parts.h"

/* The API server's ceiling on the devices of a claim. */
#define MAX_RESULTS 32

/* The search is exponential at worst, so it gives up after so many looks at a device. */
#define MAX_STEPS 20000

struct pick {
    const struct dra_request *request;
    const struct dra_option *option;
    size_t device;
};

struct search {
    const struct dra_node *listed;
    const struct dra_demand *demand;
    struct trial *trial;
    int64_t *holders;                 /* for each of the node's devices */
    int64_t *left;                    /* for each of its budgets */
    enum dra_truth least;             /* how sure a match has to be */
    const struct dra_option *doubted; /* one that might or might not match a device */
    int64_t steps_left;
    VEC(struct pick) picks;
};

enum obstacle {
    NO_OBSTACLE,
    /* The nearer a device came to serving, the later. */
    OTHER_KIND,
    TAINTED,
    INVALID_SHARE,
    OVERLAPS,
    TAKEN,
    TOO_FULL,
};

static struct gpu *gpu_of(const struct trial *trial, const struct dra_device *device)
{
    return ledger_find_gpu(trial->node, device->card->index.value);
}

/* A claim is given up when the last of its pods has gone. One with no pod stays. */
static bool is_released(const struct trial *trial, const struct gpu *gpu,
                        const struct dra_grant *grant)
{
    bool had_pod = false;
    FOR_EACH (const struct dra_holder, holder, ((const struct dra_holders *)gpu->own)->list) {
        if (holder->grant == grant && gpu_has_pod(gpu, holder->pod))
            return false;
        had_pod |= holder->grant == grant;
    }
    return had_pod || trial->is_empty;
}

static void add_to(int64_t *left, struct amount amount, int64_t times)
{
    *left = amount_add(amount_of(*left), amount_mul(amount, amount_of(times))).value;
}

/* A device draws on its counters once, however many share it. */
static void count_holder(const struct search *search, size_t position, int64_t change)
{
    int64_t *holders = &search->holders[position];
    if (*holders == 0 || *holders + change == 0)
        FOR_EACH (const struct dra_draw, draw, search->listed->devices.items[position]->draws)
            add_to(&search->left[draw->position], draw->amount, -change);
    *holders += change;
}

static void release_grants(const struct search *search, size_t position)
{
    const struct dra_device *device = search->listed->devices.items[position];
    search->holders[position] = (int64_t)device->grants.len;
    for (size_t i = 0; i < device->grants.len; i++) {
        const struct dra_grant *grant = device->grants.items[i];
        if (!is_released(search->trial, gpu_of(search->trial, device), grant))
            continue;
        count_holder(search, position, -1);
        for (size_t j = 0; j < grant->consumed.len; j++)
            add_to(&search->left[device->capacities.items[j].position], grant->consumed.items[j],
                   1);
    }
}

static enum obstacle obstacle_in_use(const struct search *search, const struct dra_option *option,
                                     size_t position)
{
    const struct dra_device *device = search->listed->devices.items[position];
    if (search->holders[position] && !device->is_shareable)
        return TAKEN;
    FOR_EACH (const struct dra_budget, capacity, device->capacities) {
        struct amount share = dra_share_of(option, device, capacity);
        if (!share.known)
            return INVALID_SHARE;
        if (share.value > search->left[capacity->position])
            return TOO_FULL;
    }
    FOR_EACH (const struct dra_draw, draw, device->draws)
        if (search->holders[position] == 0 && draw->amount.value > search->left[draw->position])
            return OVERLAPS;
    return NO_OBSTACLE;
}

static enum obstacle obstacle_to(struct search *search, const struct dra_option *option,
                                 size_t position)
{
    const struct dra_device *device = search->listed->devices.items[position];
    enum dra_truth match = dra_matches(option, device);
    search->steps_left--;
    if (match == DRA_ERROR)
        match = DRA_UNKNOWN;
    if (match == DRA_UNKNOWN)
        search->doubted = option;
    if (match < search->least)
        return OTHER_KIND;
    if (!dra_tolerates(option, device))
        return TAINTED;
    return option->is_admin ? NO_OBSTACLE : obstacle_in_use(search, option, position);
}

static void consume(const struct search *search, const struct pick *pick, int64_t change)
{
    const struct dra_device *device = search->listed->devices.items[pick->device];
    if (pick->option->is_admin)
        return;
    count_holder(search, pick->device, change);
    FOR_EACH (const struct dra_budget, capacity, device->capacities)
        add_to(&search->left[capacity->position], dra_share_of(pick->option, device, capacity),
               -change);
}

/* An added pod's grant holds the option that it met, and the position of its device. */
static void count_in_use(struct search *search)
{
    const struct dra_node *listed = search->listed;
    search->holders = arena_array(search->trial->arena, listed->devices.len, sizeof(int64_t));
    search->left = arena_array(search->trial->arena, listed->budgets.len, sizeof(int64_t));
    for (size_t i = 0; i < listed->budgets.len; i++)
        search->left[i] =
            amount_sub(listed->budgets.items[i]->total, listed->budgets.items[i]->used).value;
    for (size_t i = 0; i < listed->devices.len; i++)
        release_grants(search, i);
    for (const struct card_grant *grant = search->trial->earlier_grants; grant; grant = grant->next)
        consume(search, &(struct pick){.option = grant->own, .device = grant->part}, 1);
}

static void push_pick(struct search *search, struct pick pick)
{
    consume(search, VEC_PUSH(search->trial->arena, &search->picks, pick), 1);
}

static void drop_picks(struct search *search, size_t kept)
{
    while (search->picks.len > kept)
        consume(search, &search->picks.items[--search->picks.len], -1);
}

static int64_t room_in_claim(const struct search *search, const struct dra_request *request)
{
    int64_t room = MAX_RESULTS;
    FOR_EACH (const struct pick, pick, search->picks)
        room -= pick->request->claim == request->claim;
    return room;
}

/* No less than could be had: a shareable device may serve one request several times. */
static int64_t count_usable(struct search *search, const struct pick *from)
{
    int64_t count = 0;
    for (size_t i = from->device; i < search->listed->devices.len; i++)
        if (obstacle_to(search, from->option, i) == NO_OBSTACLE)
            count += search->listed->devices.items[i]->is_shareable ? MAX_RESULTS : 1;
    return count;
}

static bool meet_from(struct search *search, const struct dra_request *request);

// NOLINTBEGIN(misc-no-recursion): bounded by the ceilings on requests and results
static bool pick_some(struct search *search, struct pick pick, int64_t count)
{
    if (count == 0)
        return meet_from(search, pick.request + 1);
    if (count > 1 && count_usable(search, &pick) < count)
        return false;
    size_t kept = search->picks.len;
    for (; pick.device < search->listed->devices.len && search->steps_left > 0; pick.device++) {
        if (obstacle_to(search, pick.option, pick.device) != NO_OBSTACLE)
            continue;
        push_pick(search, pick);
        struct pick next = pick;
        next.device += !search->listed->devices.items[pick.device]->is_shareable;
        if (pick_some(search, next, count - 1))
            return true;
        drop_picks(search, kept);
    }
    return false;
}

/* Every device that matches has to be free, and there has to be one. */
static bool pick_all(struct search *search, struct pick pick)
{
    size_t kept = search->picks.len;
    bool are_free = true;
    for (; pick.device < search->listed->devices.len && are_free; pick.device++) {
        enum obstacle obstacle = obstacle_to(search, pick.option, pick.device);
        if (obstacle == NO_OBSTACLE)
            push_pick(search, pick);
        are_free = obstacle == NO_OBSTACLE || obstacle == OTHER_KIND;
    }
    if (are_free && search->picks.len > kept && room_in_claim(search, pick.request) >= 0 &&
        meet_from(search, pick.request + 1))
        return true;
    drop_picks(search, kept);
    return false;
}

/* The first replica has allocated the claim that they all share. */
static bool is_met(const struct search *search, const struct dra_request *request)
{
    for (const struct card_grant *grant = search->trial->earlier_grants;
         grant && request->is_shared; grant = grant->next)
        FOR_EACH (const struct dra_option, option, request->options)
            if (grant->own == option)
                return true;
    return false;
}

static bool meet_from(struct search *search, const struct dra_request *request)
{
    if (request == search->demand->requests.items + search->demand->requests.len)
        return true;
    if (is_met(search, request))
        return meet_from(search, request + 1);
    FOR_EACH (const struct dra_option, option, request->options) {
        struct pick pick = {request, option, 0};
        if (search->steps_left > 0 && option->count <= room_in_claim(search, request) &&
            (option->count ? pick_some(search, pick, option->count) : pick_all(search, pick)))
            return true;
    }
    return false;
}
// NOLINTEND(misc-no-recursion)

static bool run(struct search *search, enum dra_truth least)
{
    search->least = least;
    search->steps_left = MAX_STEPS;
    return search->demand->requests.len == 0 || meet_from(search, search->demand->requests.items);
}

static void grant_picks(const struct search *search)
{
    FOR_EACH (const struct pick, pick, search->picks) {
        const struct dra_device *device = search->listed->devices.items[pick->device];
        struct amount bytes = device->bytes;
        FOR_EACH (const struct dra_budget, capacity, device->capacities)
            if (str_is(capacity->name, DRA_MEMORY))
                bytes = dra_share_of(pick->option, device, capacity);
        if (pick->option->is_admin)
            continue;
        struct card_grant *grant =
            trial_grant(search->trial, gpu_of(search->trial, device),
                        (struct measures){mib_of_bytes(bytes), .slots = amount_of(1)});
        grant->own = pick->option;
        grant->part = pick->device;
    }
}

static void refuse_card(const struct search *search, const struct gpu *gpu, enum obstacle obstacle)
{
    struct trial *trial = search->trial;
    struct amount free_mib = amount_sub(gpu->total.mib, gpu->allocated.mib);
    if (obstacle == OTHER_KIND)
        TRIAL_REFUSE(trial, gpu, CARD_KIND, "not of the kind or size asked for");
    else if (obstacle == TAINTED)
        TRIAL_REFUSE(trial, gpu, CARD_HEALTH, "tainted");
    else if (obstacle == INVALID_SHARE)
        TRIAL_REFUSE(trial, gpu, CARD_KIND, "its request policy allows no such share");
    else if (obstacle == OVERLAPS)
        TRIAL_REFUSE(trial, gpu, CARD_LAYOUT, "other partitions are in the way");
    else if (obstacle == TAKEN)
        TRIAL_REFUSE(trial, gpu, CARD_IN_USE, "held by another claim");
    else if (obstacle == TOO_FULL)
        TRIAL_REFUSE(trial, gpu, CARD_MEMORY, "too full, with %s free",
                     format_size(trial->arena, amount_max(free_mib, amount_of(0))).ptr);
}

/* A card's reason is that of its device that came nearest to serving. A card with a free device has
 * none, unless the request is for all devices. */
static void explain_option(struct search *search, const struct dra_option *option)
{
    FOR_EACH (const struct gpu, gpu, search->trial->node->gpus) {
        enum obstacle nearest = OTHER_KIND;
        bool has_free = false;
        for (size_t i = 0; i < search->listed->devices.len; i++) {
            if (search->listed->devices.items[i]->card->index.value != gpu->index)
                continue;
            enum obstacle obstacle = obstacle_to(search, option, i);
            has_free |= obstacle == NO_OBSTACLE;
            nearest = MAX(nearest, obstacle);
        }
        if (!has_free || (option->count == 0 && nearest != OTHER_KIND))
            refuse_card(search, gpu, nearest);
    }
}

static bool is_short(struct search *search, const struct dra_request *request)
{
    FOR_EACH (const struct dra_option, option, request->options)
        if (option->count &&
            count_usable(search, &(struct pick){request, option, 0}) >= option->count)
            return false;
    return true;
}

static void explain(struct search *search)
{
    FOR_EACH (const struct dra_request, request, search->demand->requests) {
        if (!is_met(search, request) && is_short(search, request)) {
            explain_option(search, &request->options.items[request->options.len - 1]);
            break;
        }
    }
    if (search->trial->reasons.len == 0)
        TRIAL_REFUSE(search->trial, NULL, CARD_COUNT, "it has too few such devices free at once");
}

/* Whether kube-scheduler 1.34 may decide otherwise than the API promises. */
static bool meets_scheduler_fault(const struct dra_node *listed, const struct dra_demand *demand)
{
    bool uses_capacities = false;
    for (size_t i = 0; i < listed->devices.len; i++)
        uses_capacities |= listed->devices.items[i]->is_shareable;
    FOR_EACH (const struct dra_request, request, demand->requests)
        FOR_EACH (const struct dra_option, option, request->options)
            uses_capacities |= option->capacities.len > 0;
    return uses_capacities && listed->devices.len > 1;
}

enum outcome dra_allocate(const struct dra_node *listed, const struct dra_demand *demand,
                          struct trial *trial)
{
    struct search search = {listed, demand, .trial = trial};
    count_in_use(&search);

    if (meets_scheduler_fault(listed, demand))
        VEC_PUSH(trial->arena, &trial->not_checked,
                 STR("the release of kube-scheduler: 1.34 misjudges capacities on a node with "
                     "several devices"));
    bool fits = run(&search, DRA_TRUE);
    if (search.doubted)
        VEC_PUSH(trial->arena, &trial->not_checked,
                 str_format(trial->arena,
                            "a CEL selector or a capacity of the request for the class %.*s",
                            STR_ARG(search.doubted->class->name)));
    if (fits) {
        grant_picks(&search);
        return OUTCOME_FITS;
    }
    if (search.doubted && run(&search, DRA_UNKNOWN))
        return doubt_node(trial, STR("it depends on a selector that is not evaluated"));
    if (search.steps_left <= 0)
        return doubt_node(trial, STR("its devices have too many combinations to try"));
    if (trial->wants_reasons)
        explain(&search);
    return OUTCOME_REFUSED;
}
