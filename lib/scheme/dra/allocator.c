#include "scheme/dra/allocator.h"

#include "scheme/cards.h"
#include "scheme/dra/api.h"
#include "scheme/dra/match.h"
#include "scheme/dra/refusal.h"
#include "scheme/rule_parts.h"

static const struct dra_device *device_of(const struct dra_search *search, struct dra_pick pick)
{
    return search->stock.offers.items[pick.offer].device;
}

static void leave_unchecked(struct trial *trial, struct str text)
{
    VEC_PUSH(trial->arena, &trial->not_checked, text);
}

enum standing {
    TO_ALLOCATE,
    NOTHING_TO_DO,
    OUT_OF_REACH,
};

/* Of a request whose claim an added pod may have allocated: the first decides for all. */
static enum standing standing_of_shared(const struct dra_claim *claim, const struct trial *trial)
{
    enum standing standing = TO_ALLOCATE;
    for (const struct claimant *other = trial->claimants[IN_CLUSTER];
         other && standing == TO_ALLOCATE; other = other->next[IN_CLUSTER]) {
        FOR_EACH (const struct device_grant, grant, other->devices) {
            if (grant->claim != claim)
                continue;
            const struct dra_device *device = grant->device;
            if (device->reach->node.len || device->binds_to_node
                    ? other->node != dra_trial_node(trial)
                    : !dra_reaches(device->reach, trial))
                return OUT_OF_REACH;
            standing = NOTHING_TO_DO;
        }
    }
    return standing;
}

/* Where a device plugin advertises a resource, the limit goes to that and not to DRA. */
static enum standing standing_of(const struct dra_request *request, const struct trial *trial)
{
    struct str resource = request->options.items[0].resource;
    if (resource.len && node_offers(trial->node, resource))
        return NOTHING_TO_DO;
    return request->is_shared ? standing_of_shared(request->claim, trial) : TO_ALLOCATE;
}

static void grant_picks(const struct dra_search *search, struct trial *trial)
{
    FOR_EACH (const struct dra_pick, pick, search->picks) {
        const struct dra_device *device = device_of(search, *pick);
        const struct dra_option *option = pick->choice->option;
        VEC_PUSH(trial->arena, &trial->devices,
                 (struct device_grant){device, option, pick->choice->request->claim});
        struct gpu *gpu = dra_gpu_of(trial, device);
        if (!gpu || option->is_admin)
            continue;
        struct amount bytes = device->bytes;
        FOR_EACH (const struct dra_budget, capacity, device->capacities)
            if (str_is(capacity->name, DRA_MEMORY))
                bytes = dra_share_of(option, device, capacity);
        trial_grant(trial, gpu, (struct measures){mib_of_bytes(bytes), .slots = amount_of(1)});
    }
}

/* Whether kube-scheduler 1.34 may decide otherwise than the API promises. */
static bool may_misjudge_capacities(const struct dra_search *search)
{
    FOR_EACH (const struct dra_pick, pick, search->picks) {
        const struct dra_device *device = device_of(search, *pick);
        if ((device->is_shareable || pick->choice->option->capacities.len) &&
            device->pool->devices.len > 1)
            return true;
    }
    return false;
}

/* Pools and slices are searched in no fixed order, so another might be reached first. */
static bool failure_is_certain(const struct dra_search *search)
{
    struct dra_pick pick = search->failed;
    const struct dra_pool *pool = device_of(search, pick)->pool;
    if (pick.choice->option->count == 0)
        return true;
    FOR_EACH (const struct dra_offer, offer, search->stock.offers)
        if (offer->device->pool != pool &&
            dra_matches(pick.choice->option, offer->device) != DRA_FALSE)
            return false;
    return pool->slices.len == 1;
}

/* What may keep the scheduler from taking the devices that were found. Empty if nothing does. */
static struct str fault_beside(const struct dra_search *search, const struct dra_demand *own,
                               const struct trial *trial)
{
    if (search->failed.choice)
        return dra_selector_fault(trial->arena, search->failed.choice->option,
                                  device_of(search, search->failed));
    if (search->has_broken_all)
        return STR("it asks for all devices, and some break its constraint");
    FOR_EACH (const struct dra_fault, fault, own->faults)
        if (trial->new_node || !str_equal(fault->node, trial->node->name))
            return fault->text;
    return (struct str){0};
}

static enum outcome accept(const struct dra_search *search, const struct demand *demand,
                           struct trial *trial)
{
    const struct dra_state *state = demand->handle->state;
    struct str fault = fault_beside(search, demand->own, trial);
    if (fault.len && search->failed.choice && failure_is_certain(search))
        return refuse_node(trial, CARD_KIND, fault);
    /* An empty node is only asked whether it could ever hold the pod. */
    if (fault.len && (!trial->is_empty || trial->new_node))
        return leave_open(trial, str_format(trial->arena,
                                            "kube-scheduler may give up on the pod, since %.*s",
                                            STR_ARG(fault)));
    if ((!trial->is_empty || trial->new_node) && dra_search_needs_leaked(search))
        return leave_open(trial, STR("kube-scheduler 1.34 may miss the free partitions, since it "
                                     "keeps the counters of those that it has ruled out"));
    if (!trial->is_empty &&
        (state->file_lacks_claims ||
         list_is_cut_short(snapshot_list(demand->handle->snapshot, DRA_CLAIM_LIST))))
        return doubt_node(trial, STR("not all that it holds could be read"));

    if (may_misjudge_capacities(search))
        leave_unchecked(trial, STR("the release of kube-scheduler: 1.34 misjudges capacities on a "
                                   "node with several devices"));
    if (!state->has_taint_rules)
        leave_unchecked(trial, STR("DeviceTaintRules"));
    grant_picks(search, trial);
    return OUTCOME_FITS;
}

/* The pod fits only if what cannot be told turns out well. */
static enum outcome doubt(const struct dra_search *search, struct trial *trial)
{
    const struct dra_constraint *constraint = search->unsure_constraint;
    struct dra_pick unsure = search->unsure;
    struct str subject;
    if (unsure.choice)
        subject = str_format(trial->arena, "a CEL selector that bears on the class %.*s",
                             STR_ARG(unsure.choice->option->class->name));
    else
        subject = str_format(trial->arena,
                             constraint->is_distinct
                                 ? "a distinct %.*s, which kube-scheduler 1.34 does not enforce"
                                 : "the attribute %.*s",
                             STR_ARG(constraint->attribute));
    leave_unchecked(trial, subject);
    const struct dra_device *device =
        unsure.choice ? search->stock.offers.items[unsure.offer].device : NULL;
    struct str reason = device && dra_matches(unsure.choice->option, device) == DRA_UNKNOWN
                            ? dra_mismatch_reason(trial->arena, unsure.choice->option, device)
                            : STR("");
    return leave_open(trial, str_format(trial->arena, "it depends on %s%s%.*s", subject.ptr,
                                        reason.len ? ": " : "", STR_ARG(reason)));
}

/* Why the node may have more of the devices that are asked for than are listed. */
static struct str gap_in_stock(const struct dra_search *search, const struct dra_state *state,
                               const struct trial *trial)
{
    const struct dra_node *listed = dra_inventory_find(&state->inventory, trial->node->name);
    FOR_EACH (const dra_choice_list, choices, search->requests) {
        FOR_EACH (const struct dra_choice, choice, *choices) {
            if (listed && listed->gap.len && choice->option->class->is_for_gpus)
                return listed->gap;
            FOR_EACH (const struct dra_offer, offer, search->stock.offers)
                if (offer->device->pool->gap.len &&
                    dra_matches(choice->option, offer->device) != DRA_FALSE)
                    return offer->device->pool->gap;
        }
    }
    return (struct str){0};
}

static bool is_for_gpus(const struct dra_request *request)
{
    FOR_EACH (const struct dra_option, option, request->options)
        if (option->class->is_for_gpus)
            return true;
    return false;
}

/* Whether it is only the other devices that are lacking. */
static bool has_gpus_enough(const struct dra_search *failed)
{
    struct dra_search search = {failed->arena, failed->stock, .taint_rules = failed->taint_rules};
    FOR_EACH (const dra_choice_list, choices, failed->requests)
        if (is_for_gpus(choices->items[0].request))
            dra_search_add(&search, choices->items[0].request);
    return search.requests.len < failed->requests.len && dra_search_run(&search, true);
}

static enum outcome decide(struct dra_search *search, const struct demand *demand,
                           struct trial *trial)
{
    bool is_met = dra_search_run(search, false);
    if (search->has_long_fallback)
        return leave_open(trial,
                          STR("kube-scheduler 1.34 miscounts an alternative for all devices"));
    if (is_met)
        return accept(search, demand, trial);
    struct str gap = gap_in_stock(search, demand->handle->state, trial);
    if (gap.len)
        return leave_open(trial, gap);
    if (!search->has_given_up && (search->unsure.choice || search->unsure_constraint) &&
        dra_search_run(search, true))
        return doubt(search, trial);
    if (search->has_given_up)
        return leave_open(trial, STR("its devices have too many combinations to try"));
    if (trial->wants_reasons)
        dra_explain_refusal(search, trial);
    if (has_gpus_enough(search))
        trial->refusals = 1U << CARD_BESIDE;
    return OUTCOME_REFUSED;
}

enum outcome dra_allocate(const struct demand *demand, struct trial *trial)
{
    const struct dra_state *state = demand->handle->state;
    const struct dra_demand *own = demand->own;
    struct dra_search search = {trial->arena, dra_stock_take(state, own, trial),
                                .taint_rules = state->taint_rules};
    if (search.stock.has_lost_claim)
        return leave_open(trial, STR("its claim would have to be allocated anew"));
    FOR_EACH (const struct dra_request, request, own->requests) {
        enum standing standing = standing_of(request, trial);
        if (standing == OUT_OF_REACH) {
            TRIAL_REFUSE(trial, NULL, CARD_KIND,
                         "the first pod has allocated the claim %.*s on another node",
                         STR_ARG(request->claim->meta->name));
            return OUTCOME_REFUSED;
        }
        if (standing == TO_ALLOCATE)
            dra_search_add(&search, request);
    }
    if (search.requests.len == 0)
        return OUTCOME_FITS;
    if (!state->has_slices)
        return doubt_node(trial, STR("its ResourceSlices are not known"));
    return decide(&search, demand, trial);
}
