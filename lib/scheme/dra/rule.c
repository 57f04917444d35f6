/* How kube-scheduler places a pod with claims. The choice of devices is in allocator.c. */
#include "model/selector.h"
#include "scheme/dra/allocator.h"
#include "scheme/dra/draft.h"
#include "scheme/dra/stock.h"
#include "scheme/rule_parts.h"

/* The API server's ceiling on a claim's status.reservedFor. */
#define MAX_CLAIM_USERS 256

static enum resource_role role_of(const struct scheme_handle *handle, struct str resource)
{
    const struct dra_state *state = handle->state;
    return dra_class_serving(&state->classes, resource) ? RESOURCE_RULED : RESOURCE_OTHER;
}

static const struct dra_node *listing_of(const struct scheme_handle *handle,
                                         const struct gpu_node *node)
{
    return dra_inventory_find(&((const struct dra_state *)handle->state)->inventory, node->name);
}

static bool can_adopt(const struct scheme_handle *handle, const struct gpu_node *node)
{
    return listing_of(handle, node);
}

/* HAMi's webhook for DRA, if it is installed, makes claims on these drivers of these limits. */
static const struct conversion {
    const char *driver;
    const char *const *resources;
} conversions[] = {
    {"hami-core-gpu.project-hami.io", PATTERNS("nvidia.com/gpu*")},
    {"ascend.project-hami.io", PATTERNS("huawei.com/Ascend*")},
    {"dra.hygon.com", PATTERNS("hygon.com/*cunum")},
};

static bool may_convert(const struct scheme_handle *handle, const struct gpu_node *node,
                        const struct pod *pod)
{
    const struct dra_node *listed = listing_of(handle, node);
    for (size_t i = 0; listed && listed->devices.len && i < COUNT_OF(conversions); i++)
        if (str_is(listed->devices.items[0]->driver, conversions[i].driver))
            return marks_pod(&(struct marks){.resources = conversions[i].resources}, pod);
    return false;
}

/* Neither of two that offer a node's GPUs knows which the other has given out. */
static bool is_offered_twice(const struct dra_demand *own, const struct gpu_node *node)
{
    FOR_EACH (const struct dra_request, request, own->requests) {
        struct str resource = request->options.items[0].resource;
        if (resource.len && node->scheme && node_offers(node, resource))
            return true;
    }
    return false;
}

static int64_t count_added_users(const struct dra_claim *claim, const struct trial *trial)
{
    int64_t count = 0;
    for (const struct claimant *other = trial->claimants[IN_CLUSTER]; other;
         other = other->next[IN_CLUSTER])
        count += dra_claimant_uses(other, claim);
    return count;
}

static bool is_used_up(const struct dra_claim *claim, int64_t users, struct trial *trial)
{
    if (trial->is_empty || users + count_added_users(claim, trial) < MAX_CLAIM_USERS)
        return false;
    TRIAL_REFUSE(trial, NULL, CARD_BESIDE, "the claim %.*s has the %d pods that it can have",
                 STR_ARG(claim->meta->name), MAX_CLAIM_USERS);
    return true;
}

/* A saved file may have the slices that tell a claim's node, and not its node selector. */
static bool is_within_reach(const struct dra_tie *tie, const struct trial *trial)
{
    struct str node = tie->claim->node;
    return node_selector_matches(&tie->nodes, dra_trial_node(trial)) &&
           (node.len == 0 || (!trial->new_node && str_equal(node, trial->node->name)));
}

/* If the pod fits nowhere, the scheduler frees a claim that no other pod uses, and starts anew. */
static enum outcome check_tie(const struct demand *demand, const struct dra_tie *tie,
                              struct trial *trial)
{
    const struct dra_claim *claim = tie->claim;
    if (is_within_reach(tie, trial))
        return is_used_up(claim, tie->other_users, trial) ? OUTCOME_REFUSED : OUTCOME_FITS;
    bool may_be_freed = tie->other_users == 0 && demand->pod->node_name.len == 0 &&
                        count_added_users(claim, trial) == 0;
    enum card_refusal refusal = claim->is_for_gpus ? CARD_KIND : CARD_BESIDE;
    TRIAL_REFUSE(trial, NULL, may_be_freed ? CARD_UNCHECKED : refusal,
                 "the pod's claim holds devices of %.*s%s",
                 STR_ARG(str_or(claim->node, STR("other nodes"))),
                 may_be_freed ? ", which the scheduler may give up" : "");
    return may_be_freed ? OUTCOME_UNKNOWN : OUTCOME_REFUSED;
}

static enum outcome check_allocated(const struct demand *demand, struct trial *trial)
{
    const struct dra_demand *own = demand->own;
    enum outcome worst = OUTCOME_FITS;
    FOR_EACH (const struct dra_tie, tie, own->ties) {
        enum outcome outcome = check_tie(demand, tie, trial);
        worst = MAX(worst, outcome);
    }
    FOR_EACH (const struct dra_request, request, own->requests)
        if (request->is_shared && is_used_up(request->claim, 0, trial))
            return OUTCOME_REFUSED;
    return worst;
}

static enum outcome place(const struct demand *demand, struct trial *trial)
{
    const struct dra_demand *own = demand->own;
    if (demand->refusal.len)
        return refuse_node(trial, CARD_KIND, demand->refusal);
    enum outcome outcome = check_allocated(demand, trial);
    if (outcome != OUTCOME_FITS)
        return outcome;
    if (is_offered_twice(own, trial->node))
        return doubt_node(trial, STR("both a device plugin and a DRA driver offer its GPUs"));
    return own->doubt.len ? doubt_node(trial, own->doubt) : dra_allocate(demand, trial);
}

/* A claim that is allocated already needs no scheduler, so a pod may name its node. */
static struct str missed_scheduler(const struct demand *demand, const struct gpu_node *node)
{
    (void)node;
    const struct dra_demand *own = demand->own;
    if (demand->pod->node_name.len == 0 || own->requests.len == 0)
        return (struct str){0};
    return STR("missed the scheduler, which alone allocates its claim: leave nodeName out");
}

const struct rule dra_rule = {
    .allocates_claims = true,
    .role_of = role_of,
    .can_adopt = can_adopt,
    .may_convert = may_convert,
    .read_demand = dra_demand_read,
    .place = place,
    .missed_scheduler = missed_scheduler,
    .draft = dra_draft,
};
