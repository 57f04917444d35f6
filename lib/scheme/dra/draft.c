#include "scheme/dra/draft.h"

#include "cel/cel.h"
#include "scheme/cards.h"
#include "scheme/dra/api.h"
#include "scheme/dra/demand.h"
#include "scheme/dra/match.h"
#include "scheme/rule_parts.h"

#include <inttypes.h>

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

/* For a device that is not shared. Unlike a capacity, a selector works in any cluster. */
static void select_by_memory(struct arena *arena, const struct dra_device *device, int64_t mib,
                             struct dra_option *option, struct doc *request)
{
    struct str expression =
        str_format(arena, "device.capacity[%s].memory.compareTo(quantity('%" PRId64 "Mi')) >= 0",
                   cel_quote(arena, device->driver).ptr, mib);
    VEC_PUSH(arena, &option->selectors, dra_selector_parse(arena, expression));
    doc_put(doc_put_path(arena, request, "selectors[].cel"), "expression",
            doc_new_string(arena, expression));
}

/* Unknown if the policy names no least share. */
static struct amount least_share(const struct dra_policy *policy)
{
    struct amount least = policy->min;
    FOR_EACH (const struct amount, size, policy->values)
        least = amount_or(amount_min(least, *size), *size);
    return least;
}

/* Unknown if the default will do. That is mostly all compute. */
static struct amount cores_for(const struct dra_device *device, const struct gpu_request *wanted)
{
    const struct dra_budget *cores = dra_device_cores(device);
    if (cores && wanted->cores.value)
        return amount_div(amount_add(amount_mul(cores->total, wanted->cores), amount_of(99)),
                          amount_of(100));
    return cores && wanted->mib.known ? least_share(cores->policy) : AMOUNT_UNKNOWN;
}

static void ask_for_share(struct arena *arena, int64_t mib, struct amount cores,
                          struct dra_option *option, struct doc *request)
{
    struct doc *capacities = doc_put_path(arena, request, "capacity.requests");
    VEC_PUSH(arena, &option->capacities,
             (struct dra_wanted){STR(DRA_MEMORY), amount_mul(amount_of(mib), amount_of(MIB))});
    doc_put(capacities, DRA_MEMORY, doc_new_string(arena, str_format(arena, "%" PRId64 "Mi", mib)));
    if (!cores.known)
        return;
    VEC_PUSH(arena, &option->capacities, (struct dra_wanted){STR(DRA_CORES), cores});
    doc_put(capacities, DRA_CORES, doc_new_amount(arena, cores));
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
    for (size_t i = 0; i < listed->devices.len; i++)
        if (listed->devices.items[i]->form != DRA_PASSTHROUGH &&
            !listed->devices.items[i]->stated_bytes.value)
            return true;
    return false;
}

static struct draft doubt(struct str reason)
{
    return (struct draft){reason, .is_unknown = true};
}

static struct draft without_device(const struct dra_state *state, const struct dra_node *listed,
                                   const struct gpu_request *wanted)
{
    if (!state->has_slices || (listed && listed->gap.len))
        return doubt(STR("not all of its devices are known"));
    if (listed && wanted->mib.known && has_unsized_device(listed))
        return doubt(STR(SIZE_IS_UNKNOWN));
    return (struct draft){.refusal = STR("it lists no device that large")};
}

/* A class may be out of sight, select in a way that is not evaluated, or not seem meant for GPUs.
 */
static struct draft without_class(const struct scheme_handle *handle,
                                  const struct dra_device *device)
{
    const struct dra_state *state = handle->state;
    struct draft draft = {STR("no DeviceClass is known to select its GPUs"),
                          .is_unknown = !dra_list_is_known(handle, DRA_CLASS_LIST)};
    FOR_EACH (const struct dra_class, class, state->classes.all)
        draft.is_unknown |= dra_matches(&(struct dra_option){.class = class}, device) != DRA_FALSE;
    return draft;
}

struct draft dra_draft(const struct scheme_handle *handle, const struct gpu_node *node,
                       const struct gpu_request *wanted)
{
    struct arena *arena = handle->arena;
    const struct dra_state *state = handle->state;
    const struct dra_node *listed = dra_inventory_find(&state->inventory, node->name);
    const struct dra_device *device = device_for(listed, wanted);
    if (!device)
        return without_device(state, listed, wanted);
    bool has_cores = dra_device_cores(device) && device->stated_bytes.known;
    if (wanted->cores.value && !has_cores && (device->is_shareable || device->form != DRA_WHOLE))
        return (struct draft){.refusal = STR("its devices set no share of compute aside")};

    struct amount mib = wanted->mib, size = mib_of_bytes(device->stated_bytes);
    if (!mib.known && device->is_shareable)
        mib = size;
    if (wanted->gpus > 1 && device->is_shareable && mib.value <= size.value / 2)
        return (struct draft){STR("two of its shares may be the same GPU"),
                              .is_unknown =
                                  !amount_exceeds(amount_of(wanted->gpus), node->gpu_count)};
    struct dra_option option = {.class = class_for(&state->classes, device), .count = wanted->gpus};
    if (!option.class)
        return without_class(handle, device);

    struct doc *template = doc_new(arena, DOC_OBJECT);
    struct doc *request = write_template(arena, &option, template);
    if (mib.known && device->is_shareable)
        ask_for_share(arena, mib.value, cores_for(device, wanted), &option, request);
    else if (mib.known)
        select_by_memory(arena, device, mib.value, &option, request);
    return (struct draft){.claim_template = template, .demand = dra_demand_of(handle, option)};
}
