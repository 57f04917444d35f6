/* How kube-scheduler places a pod with claims. The choice of devices is in allocator.c. */
#include "cel/cel.h"
#include "model/selector.h"
#include "scheme/cards.h"
#include "scheme/dra/allocator.h"
#include "scheme/dra/match.h"
#include "scheme/dra/stock.h"
#include "scheme/rule_parts.h"

#include <inttypes.h>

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

/* Returns the request, for more to be added to it. */
static struct doc *write_template(struct arena *arena, const struct dra_option *option,
                                  struct doc *template)
{
    doc_put(template, "apiVersion", doc_new_string(arena, STR("resource.k8s.io/v1")));
    doc_put(template, "kind", doc_new_string(arena, STR("ResourceClaimTemplate")));
    doc_put(doc_put_path(arena, template, "metadata"), "name", doc_new_string(arena, STR("gpu")));
    struct doc *request = doc_put_path(arena, template, "spec.spec.devices.requests[]");
    doc_put(request, "name", doc_new_string(arena, STR("gpu")));
    struct doc *exactly = doc_put_path(arena, request, "exactly");
    doc_put(exactly, "deviceClassName", doc_new_string(arena, option->class->name));
    doc_put(exactly, "count", doc_new_amount(arena, amount_of(option->count)));
    return exactly;
}

/* A share is asked for as a capacity. A selector does for other devices, and in any cluster. */
static void ask_for_memory(struct arena *arena, const struct dra_device *device, int64_t mib,
                           struct dra_option *option, struct doc *request)
{
    struct str quantity = str_format(arena, "%" PRId64 "Mi", mib);
    if (device->is_shareable) {
        VEC_PUSH(arena, &option->capacities,
                 (struct dra_wanted){STR(DRA_MEMORY), amount_mul(amount_of(mib), amount_of(MIB))});
        doc_put(doc_put_path(arena, request, "capacity.requests"), DRA_MEMORY,
                doc_new_string(arena, quantity));
        return;
    }
    struct str expression =
        str_format(arena, "device.capacity[%s].memory.compareTo(quantity('%s')) >= 0",
                   cel_quote(arena, device->driver).ptr, quantity.ptr);
    VEC_PUSH(arena, &option->selectors, dra_selector_parse(arena, expression));
    doc_put(doc_put_path(arena, request, "selectors[].cel"), "expression",
            doc_new_string(arena, expression));
}

static const struct dra_class *class_for(const struct dra_classes *classes,
                                         const struct dra_device *device)
{
    const struct dra_class *found = NULL;
    FOR_EACH (const struct dra_class, class, classes->all)
        if (class->is_for_gpus &&
            dra_matches(&(struct dra_option){.class = class}, device) == DRA_TRUE &&
            (!found || str_equal(class->name, device->driver)))
            found = class;
    return found;
}

static bool is_enough(const struct dra_device *device, const struct gpu_request *wanted)
{
    if (!wanted->mib.known)
        return device->form == DRA_WHOLE;
    return device->form != DRA_PASSTHROUGH &&
           device->stated_bytes.value / (int64_t)MIB >= wanted->mib.value;
}

/* The smallest that is enough. */
static const struct dra_device *device_for(const struct dra_node *listed,
                                           const struct gpu_request *wanted)
{
    const struct dra_device *best = NULL;
    for (size_t i = 0; listed && i < listed->devices.len; i++) {
        const struct dra_device *device = listed->devices.items[i];
        if (is_enough(device, wanted) && (!best || device->bytes.value < best->bytes.value))
            best = device;
    }
    return best;
}

static bool has_unsized_device(const struct dra_node *listed)
{
    for (size_t i = 0; listed && i < listed->devices.len; i++)
        if (listed->devices.items[i]->form == DRA_WHOLE &&
            !listed->devices.items[i]->stated_bytes.value)
            return true;
    return false;
}

static struct draft draft(const struct scheme_handle *handle, const struct gpu_node *node,
                          const struct gpu_request *wanted)
{
    struct arena *arena = handle->arena;
    const struct dra_state *state = handle->state;
    const struct dra_device *device = device_for(listing_of(handle, node), wanted);
    if (!device && wanted->mib.known && has_unsized_device(listing_of(handle, node)))
        return (struct draft){STR(SIZE_IS_UNKNOWN), .is_unknown = true};
    if (!device)
        return (struct draft){.refusal = STR("it lists no device that large")};
    if (wanted->cores.value && (device->is_shareable || device->form != DRA_WHOLE))
        return (struct draft){.refusal = STR("DRA has no common measure for a share of compute")};
    if (wanted->gpus > 1 && device->is_shareable)
        return (struct draft){.refusal = STR("two of its shares may be the same GPU")};
    struct dra_option option = {.class = class_for(&state->classes, device), .count = wanted->gpus};
    if (!option.class)
        return (struct draft){.refusal = STR("no DeviceClass is known to select its GPUs")};

    struct amount mib = wanted->mib;
    if (!mib.known && device->is_shareable)
        mib = mib_of_bytes(device->stated_bytes);
    struct doc *template = doc_new(arena, DOC_OBJECT);
    struct doc *request = write_template(arena, &option, template);
    if (mib.known)
        ask_for_memory(arena, device, mib.value, &option, request);
    return (struct draft){.claim_template = template, .demand = dra_demand_of(handle, option)};
}

const struct rule dra_rule = {
    .allocates_claims = true,
    .role_of = role_of,
    .can_adopt = can_adopt,
    .read_demand = dra_demand_read,
    .place = place,
    .missed_scheduler = missed_scheduler,
    .draft = draft,
};
