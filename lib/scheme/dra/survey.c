#include "scheme/dra/survey.h"

#include "model/eligibility.h"
#include "scheme/dra/api.h"
#include "scheme/dra/constraints.h"
#include "scheme/dra/match.h"

#include <assert.h>

/* What a request meets in one pool. */
struct sighting {
    size_t matches;
    bool has_roaming_match;
    bool breaks_constraint;           /* if it takes all that match */
    const struct dra_device *failing; /* the first on which a selector fails */
};

static bool can_join(const struct dra_option *option, const struct dra_device *device,
                     const struct dra_device *earlier)
{
    FOR_EACH (const struct dra_constraint *const, constraint, option->constraints)
        if (dra_constraint_test(*constraint, device, earlier) == DRA_FALSE)
            return false;
    return true;
}

static struct sighting look_at(const struct dra_option *option, const struct dra_pool *pool)
{
    struct sighting seen = {0};
    const struct dra_device *last = NULL;
    for (size_t i = 0; i < pool->devices.len; i++) {
        const struct dra_device *device = pool->devices.items[i];
        enum dra_truth match = dra_matches(option, device);
        if (match == DRA_ERROR && !seen.failing)
            seen.failing = device;
        if (match == DRA_FALSE)
            continue;
        seen.matches++;
        seen.has_roaming_match |= device->reach->node.len == 0;
        if (option->count == 0 && match == DRA_TRUE) {
            seen.breaks_constraint |= !can_join(option, device, last);
            last = device;
        }
    }
    return seen;
}

/* NULL if nothing keeps a request for all devices from being judged. kube-scheduler 1.34 counts
 * only the slices that one node can use, so a pool of several nodes seems incomplete to it. */
static const char *bar_to_taking_all(const struct dra_pool *pool, const struct sighting *seen)
{
    if (pool->gap.len || (dra_pool_is_shared(pool) && pool->slices.len > 1))
        return "is incomplete";
    if (seen->matches > DRA_MAX_RESULTS)
        return "has more than a claim can hold";
    return seen->breaks_constraint ? "has some that break its constraint" : NULL;
}

const struct dra_survey *dra_survey(const struct scheme_handle *handle,
                                    const struct dra_option *option)
{
    const struct dra_state *state = handle->state;
    if (!*handle->memo)
        *handle->memo =
            arena_array(handle->arena, state->classes.survey_count, sizeof(struct dra_survey));
    struct dra_survey *survey = (struct dra_survey *)*handle->memo + option->survey;
    if (survey->is_done)
        return survey;
    survey->is_done = true;
    /* A class's survey serves many options, so it goes by the class alone. */
    struct dra_option plain = {option->class, .count = 1};
    option = option->survey == option->class->survey ? &plain : option;
    FOR_EACH (const struct dra_pool *const, pool, state->inventory.pools) {
        struct sighting seen = look_at(option, *pool);
        survey->sees_shared_pools |= seen.matches && dra_pool_is_shared(*pool);
        survey->sees_roaming_devices |= seen.has_roaming_match;
        if ((*pool)->flaw.len || seen.failing ||
            (option->count == 0 && bar_to_taking_all(*pool, &seen)))
            VEC_PUSH(handle->arena, &survey->faulty_pools, *pool);
    }
    return survey;
}

struct str dra_selector_fault(struct arena *arena, const struct dra_option *option,
                              const struct dra_device *device)
{
    struct str reason = dra_mismatch_reason(arena, option, device);
    return str_format(arena, "a CEL selector fails on the device %.*s of the pool %.*s (%.*s)",
                      STR_ARG(device->name), STR_ARG(device->pool->name), STR_ARG(reason));
}

static struct dra_fault fault_in(struct arena *arena, const struct dra_option *option,
                                 const struct dra_pool *pool)
{
    if (pool->flaw.len)
        return (struct dra_fault){.text = pool->flaw};
    struct sighting seen = look_at(option, pool);
    const char *bar = option->count ? NULL : bar_to_taking_all(pool, &seen);
    if (bar)
        return (struct dra_fault){
            .text = str_format(arena, "it asks for all devices, and the DRA pool %.*s/%.*s %s",
                               STR_ARG(pool->driver), STR_ARG(pool->name), bar)};
    assert(seen.failing); /* the third reason for which the survey lists a pool */

    /* Only within a slice is the order of the search fixed. */
    bool is_ordered = pool->slices.len == 1 && !dra_pool_is_shared(pool);
    return (struct dra_fault){dra_selector_fault(arena, option, seen.failing),
                              is_ordered ? pool->nodes.items[0] : (struct str){0}};
}

/* The allocator is asked only about nodes that the other filters have let through. */
static bool may_meet(const struct snapshot *snapshot, const struct pod *pod,
                     const struct dra_pool *pool)
{
    FOR_EACH (const struct str, name, pool->nodes) {
        const struct node *node = snapshot_node(snapshot, *name);
        if (node && !node->unschedulable && pod_selects_node(pod, node) &&
            !untolerated_taint(pod, node, NULL))
            return true;
    }
    return pool->is_roaming;
}

void dra_add_faults(const struct scheme_handle *handle, const struct pod *pod,
                    const struct dra_option *option, dra_fault_list *faults)
{
    const struct dra_survey *survey = dra_survey(handle, option);
    FOR_EACH (const struct dra_pool *const, pool, survey->faulty_pools) {
        if (faults->len > 1 || (faults->len && faults->items[0].node.len == 0))
            return;
        if (!may_meet(handle->snapshot, pod, *pool))
            continue;
        struct dra_fault fault = fault_in(handle->arena, option, *pool);
        if (faults->len == 0 || !str_equal(fault.node, faults->items[0].node))
            VEC_PUSH(handle->arena, faults, fault);
    }
}
