#include "scheme/dra/stock.h"

#include "model/selector.h"
#include "scheme/dra/match.h"
#include "scheme/dra/uses.h"

struct taking {
    const struct dra_state *state;
    const struct dra_demand *demand;
    const struct trial *trial;
    enum claimant_scope scope;
    struct dra_stock stock;
};

/* A claim, and how many of its pods were removed. */
struct departure {
    const struct dra_claim *claim;
    int64_t count;
};

typedef VEC(struct departure) departure_list;

const struct node *dra_trial_node(const struct trial *trial)
{
    return trial->new_node ? trial->new_node : trial->node->node;
}

bool dra_reaches(const struct dra_reach *reach, const struct trial *trial)
{
    return reach->node.len ? str_equal(reach->node, trial->node->name)
                           : node_selector_matches(&reach->selector, dra_trial_node(trial));
}

bool dra_claimant_uses(const struct claimant *claimant, const struct dra_claim *claim)
{
    if (!claimant->is_added || !str_equal(claimant->pod->meta.namespace, claim->meta->namespace))
        return false;
    FOR_EACH (const struct pod_claim, entry, claimant->pod->claims)
        if (str_equal(entry->claim_name, claim->meta->name))
            return true;
    return false;
}

static void use_up(struct dra_tally *tally, const struct dra_budget *budget, struct amount amount,
                   int64_t sign)
{
    int64_t *left = &tally->left[budget->position];
    *left = amount_sub(amount_of(*left), amount_mul(amount, amount_of(sign))).value;
}

static void count_draws(struct dra_tally *tally, const struct dra_device *device, int64_t sign)
{
    FOR_EACH (const struct dra_draw, draw, device->draws)
        use_up(tally, draw->counter, draw->amount, sign);
}

/* A device draws on its counters once, however many share it. */
static void count_holder(struct dra_tally *tally, const struct dra_device *device, int64_t sign)
{
    int64_t *holders = &tally->holders[device->position];
    if (*holders == 0 || *holders + sign == 0)
        count_draws(tally, device, sign);
    *holders += sign;
}

/* Admin access holds no device. While its pod is being placed, it draws like any other. */
void dra_offer_count(const struct dra_offer *offer, const struct dra_option *option, int64_t sign)
{
    const struct dra_device *device = offer->device;
    if (option->is_admin)
        count_draws(offer->tally, device, sign);
    else
        count_holder(offer->tally, device, sign);
    FOR_EACH (const struct dra_budget, capacity, device->capacities)
        use_up(offer->tally, capacity, dra_share_of(option, device, capacity), sign);
}

static struct dra_tally *new_tally(const struct trial *trial, const struct dra_pool *pool)
{
    struct dra_tally *tally = ARENA_NEW(trial->arena, struct dra_tally);
    *tally = (struct dra_tally){
        pool,
        /* A new node brings its own devices, and finds the others as they are. */
        .is_emptied = trial->is_empty && !(trial->new_node && pool->is_roaming),
        .holders = arena_array(trial->arena, pool->devices.len, sizeof(int64_t)),
        .left = arena_array(trial->arena, pool->budgets.len, sizeof(int64_t)),
    };
    for (size_t i = 0; i < pool->devices.len && !tally->is_emptied; i++)
        tally->holders[i] = (int64_t)pool->devices.items[i]->grants.len;
    for (size_t i = 0; i < pool->budgets.len; i++) {
        const struct dra_budget *budget = pool->budgets.items[i];
        tally->left[i] =
            (tally->is_emptied ? budget->total : amount_sub(budget->total, budget->used)).value;
    }
    return tally;
}

static void add_pool(struct taking *taking, const struct dra_pool *pool)
{
    const struct trial *trial = taking->trial;
    bool is_shared = dra_pool_is_shared(pool);
    if (is_shared && !taking->demand->sees_shared_pools)
        return;
    struct dra_tally *tally = NULL;
    const struct dra_reach *reach = NULL; /* most devices have that of their slice */
    bool is_in_reach = false;
    for (size_t i = 0; i < pool->devices.len; i++) {
        const struct dra_device *device = pool->devices.items[i];
        if (device->reach != reach) {
            reach = device->reach;
            is_in_reach =
                (reach->node.len || !taking->demand->is_draft) && dra_reaches(reach, trial);
        }
        if (is_in_reach && !tally)
            tally = *VEC_PUSH(trial->arena, &taking->stock.tallies, new_tally(trial, pool));
        if (is_in_reach && pool->flaw.len == 0)
            VEC_PUSH(trial->arena, &taking->stock.offers, (struct dra_offer){device, tally});
    }
    if (tally && is_shared)
        taking->scope = IN_CLUSTER;
}

/* NULL if the device is out of the node's reach, as is all of its pool. */
static struct dra_tally *tally_of(const struct taking *taking, const struct dra_device *device)
{
    FOR_EACH (struct dra_tally *const, tally, taking->stock.tallies)
        if (device && (*tally)->pool == device->pool)
            return *tally;
    return NULL;
}

/* It takes from the pools that were emptied (1), or gives back to the others (-1). */
static void count_grants(const struct taking *taking, dra_grant_list grants, int64_t sign)
{
    FOR_EACH (const struct dra_grant *const, grant, grants) {
        const struct dra_device *device = (*grant)->device;
        struct dra_tally *tally = tally_of(taking, device);
        if (!tally || tally->is_emptied != (sign > 0))
            continue;
        count_holder(tally, device, sign);
        for (size_t i = 0; i < (*grant)->consumed.len; i++)
            use_up(tally, &device->capacities.items[i], (*grant)->consumed.items[i], sign);
    }
}

static void count_claim(const struct taking *taking, const struct dra_claim *claim, int64_t sign)
{
    count_grants(taking, claim->grants, sign);
    count_grants(taking, claim->other_grants, sign);
}

static bool is_still_wanted(const struct taking *taking, const struct dra_claim *claim)
{
    FOR_EACH (const struct dra_tie, tie, taking->demand->ties)
        if (tie->claim == claim)
            return true;
    for (const struct claimant *other = taking->trial->claimants[taking->scope]; other;
         other = other->next[taking->scope])
        if (dra_claimant_uses(other, claim))
            return true;
    return false;
}

static int64_t count_departure(struct arena *arena, departure_list *departures,
                               const struct dra_claim *claim)
{
    FOR_EACH (struct departure, departure, *departures)
        if (departure->claim == claim)
            return ++departure->count;
    return VEC_PUSH(arena, departures, (struct departure){claim, 1})->count;
}

/* A claim is given up when the last of its pods has gone. One with no pod stays. */
static void count_removed(const struct taking *taking, const struct pod *pod,
                          departure_list *departures)
{
    struct arena *arena = taking->trial->arena;
    dra_use_list uses = dra_pod_uses(arena, &taking->state->claims, pod);
    FOR_EACH (const struct dra_use, use, uses)
        if (use->claim && !dra_use_repeats(uses, use) &&
            count_departure(arena, departures, use->claim) == dra_claim_users(use->claim) &&
            !is_still_wanted(taking, use->claim))
            count_claim(taking, use->claim, -1);
}

/* A new node has the pools of its model, but not the pods that were added to that. */
static void count_added(const struct taking *taking, const struct claimant *added)
{
    FOR_EACH (const struct device_grant, grant, added->devices) {
        struct dra_offer offer = {grant->device, tally_of(taking, grant->device)};
        if (offer.tally && !grant->option->is_admin &&
            (added->node == dra_trial_node(taking->trial) || dra_pool_is_shared(offer.tally->pool)))
            dra_offer_count(&offer, grant->option, 1);
    }
}

static bool is_overdrawn(const struct dra_tally *tally, const struct dra_device *device)
{
    FOR_EACH (const struct dra_draw, draw, device->draws)
        if (tally->left[draw->counter->position] < 0)
            return true;
    FOR_EACH (const struct dra_budget, capacity, device->capacities)
        if (tally->left[capacity->position] < 0)
            return true;
    return !device->is_shareable && tally->holders[device->position] > 1;
}

static bool are_lost(const struct taking *taking, dra_grant_list grants)
{
    FOR_EACH (const struct dra_grant *const, grant, grants) {
        const struct dra_tally *tally = tally_of(taking, (*grant)->device);
        if (tally && is_overdrawn(tally, (*grant)->device))
            return true;
    }
    return false;
}

struct dra_stock dra_stock_take(const struct dra_state *state, const struct dra_demand *demand,
                                const struct trial *trial)
{
    struct taking taking = {state, demand, trial, .scope = ON_NODE};
    /* The scheduler may take the pools in any order. This one leaves the least to other nodes. */
    FOR_EACH (const struct dra_pool *const, pool, state->inventory.roaming_pools)
        add_pool(&taking, *pool);
    dra_pool_list own_pools = dra_inventory_pools(&state->inventory, trial->node->name);
    FOR_EACH (const struct dra_pool *const, pool, own_pools)
        add_pool(&taking, *pool);

    /* The pod's own claims stay even on an empty node. */
    FOR_EACH (const struct dra_tie, tie, demand->ties)
        count_claim(&taking, tie->claim, 1);
    departure_list departures = {0};
    for (const struct claimant *other = trial->claimants[taking.scope]; other;
         other = other->next[taking.scope]) {
        if (other->is_added)
            count_added(&taking, other);
        else
            count_removed(&taking, other->pod, &departures);
    }
    FOR_EACH (const struct dra_tie, tie, demand->ties)
        taking.stock.has_lost_claim |=
            departures.len &&
            (are_lost(&taking, tie->claim->grants) || are_lost(&taking, tie->claim->other_grants));
    return taking.stock;
}
