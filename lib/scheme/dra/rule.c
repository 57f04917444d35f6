/* How kube-scheduler places a pod with claims. The choice of devices is in allocator.c. */
#include "scheme/cards.h"
#include "scheme/dra/allocator.h"
#include "scheme/dra/match.h"
#include "scheme/rule_parts.h"

#include <inttypes.h>

static enum resource_role role_of(const struct scheme_handle *handle, struct str resource)
{
    const struct dra_state *state = handle->state;
    return dra_class_serving(&state->claims, resource) ? RESOURCE_RULED : RESOURCE_OTHER;
}

static const struct dra_node *listing_of(const struct scheme_handle *handle,
                                         const struct gpu_node *node)
{
    return dra_inventory_find(((const struct dra_state *)handle->state)->inventory, node->name);
}

static bool can_adopt(const struct scheme_handle *handle, const struct gpu_node *node)
{
    return listing_of(handle, node);
}

/* Where a device plugin advertises a resource, the limit goes to that and not to DRA. */
static struct str doubt_on(const struct dra_demand *own, const struct gpu_node *node)
{
    FOR_EACH (const struct dra_request, request, own->requests) {
        struct str resource = request->options.items[0].resource;
        if (resource.len && node_offers(node, resource))
            return STR("both a device plugin and a DRA driver offer its GPUs");
    }
    return own->doubt;
}

static enum outcome place(const struct demand *demand, struct trial *trial)
{
    const struct dra_demand *own = demand->own;
    const struct dra_node *listed = listing_of(demand->handle, trial->node);
    if (own->refusal.len)
        return refuse_node(trial, CARD_KIND, own->refusal);
    FOR_EACH (const struct str, name, own->nodes) {
        if (!str_equal(*name, trial->node->name)) {
            TRIAL_REFUSE(trial, NULL, CARD_KIND, "the pod's claim holds devices of %.*s",
                         STR_ARG(*name));
            return OUTCOME_REFUSED;
        }
    }
    struct str doubt = doubt_on(own, trial->node);
    if (doubt.len)
        return doubt_node(trial, doubt);
    if (!listed || listed->gap.len)
        return doubt_node(trial, listed ? listed->gap : STR("its ResourceSlices are not known"));

    enum outcome outcome = dra_allocate(listed, own, trial);
    return outcome == OUTCOME_FITS && own->caveat.len ? doubt_node(trial, own->caveat) : outcome;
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

static const char claim_text[] = "apiVersion: resource.k8s.io/v1\n"
                                 "kind: ResourceClaimTemplate\n"
                                 "metadata: {name: gpu}\n"
                                 "spec:\n"
                                 "  spec:\n"
                                 "    devices:\n"
                                 "      requests:\n"
                                 "      - name: gpu\n"
                                 "        exactly:\n";

#define INDENT "          "

/* A share is asked for as a capacity. A selector does for other devices, and in any cluster. */
static struct str ask_for_memory(struct arena *arena, const struct dra_device *device, int64_t mib,
                                 struct dra_option *option)
{
    if (device->is_shareable) {
        VEC_PUSH(arena, &option->capacities,
                 (struct dra_wanted){STR(DRA_MEMORY), amount_mul(amount_of(mib), amount_of(MIB))});
        return str_format(arena, INDENT "capacity: {requests: {memory: %" PRId64 "Mi}}\n", mib);
    }
    struct str expression = str_format(
        arena, "device.capacity['%.*s'].memory.compareTo(quantity('%" PRId64 "Mi')) >= 0",
        STR_ARG(device->driver), mib);
    VEC_PUSH(arena, &option->selectors, dra_selector_parse(arena, expression));
    return str_format(arena, INDENT "selectors:\n" INDENT "- cel:\n" INDENT "    expression: %s\n",
                      expression.ptr);
}

static const struct dra_class *class_for(const struct dra_claims *claims,
                                         const struct dra_device *device)
{
    const struct dra_class *found = NULL;
    FOR_EACH (const struct dra_class, class, claims->classes)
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

static const struct demand *demand_of(struct arena *arena, struct dra_option option)
{
    struct dra_request request = {0};
    struct dra_demand *own = ARENA_NEW(arena, struct dra_demand);
    struct demand *demand = ARENA_NEW(arena, struct demand);
    VEC_PUSH(arena, &request.options, option);
    VEC_PUSH(arena, &own->requests, request);
    VEC_PUSH(arena, &demand->not_checked, STR(DRA_NOT_CHECKED));
    demand->own = own;
    demand->is_manifest = true;
    return demand;
}

static struct draft draft(const struct scheme_handle *handle, const struct gpu_node *node,
                          const struct gpu_request *wanted)
{
    struct arena *arena = handle->arena;
    const struct dra_state *state = handle->state;
    const struct dra_device *device = device_for(listing_of(handle, node), wanted);
    if (!device)
        return (struct draft){.refusal = STR("it lists no device that large")};
    if (wanted->cores.value && (device->is_shareable || device->form != DRA_WHOLE))
        return (struct draft){.refusal = STR("DRA has no common measure for a share of compute")};
    if (wanted->gpus > 1 && device->is_shareable)
        return (struct draft){.refusal = STR("two of its shares may be the same GPU")};
    struct dra_option option = {.class = class_for(&state->claims, device), .count = wanted->gpus};
    if (!option.class)
        return (struct draft){.refusal = STR("no DeviceClass is known to select its GPUs")};

    struct amount mib = wanted->mib;
    if (!mib.known && device->is_shareable)
        mib = mib_of_bytes(device->stated_bytes);
    struct str memory = mib.known ? ask_for_memory(arena, device, mib.value, &option) : STR("");
    return (struct draft){
        .text =
            str_format(arena, "%s" INDENT "deviceClassName: %.*s\n" INDENT "count: %" PRId64 "\n%s",
                       claim_text, STR_ARG(option.class->name), wanted->gpus, memory.ptr),
        .claim_template = STR("gpu"),
        .demand = demand_of(arena, option),
    };
}

const struct rule dra_rule = {
    .role_of = role_of,
    .can_adopt = can_adopt,
    .read_demand = dra_demand_read,
    .place = place,
    .missed_scheduler = missed_scheduler,
    .draft = draft,
};
