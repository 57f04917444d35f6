#include "account/evidence.h"

#include "model/quantity.h"
#include "scheme/gpu_labels.h"
#include "scheme/gpu_resources.h"
#include "scheme/notices.h"
#include "scheme/resource_name.h"
#include "scheme/slots/nvidia_labels.h"
#include "scheme/slots/resources.h"

str_list evidence_candidates(struct arena *arena, const struct vendors *vendors,
                             const struct node *node)
{
    str_list names = {0};
    FOR_EACH (const struct pair, resource, node->capacity)
        if (names.len < SLOT_MAX_RESOURCES && may_be_gpu(vendors, resource->key) &&
            !is_slot_resource(vendors, resource->key) && quantity_parse(resource->value).value > 0)
            VEC_PUSH(arena, &names, resource->key);
    return names;
}

/* The one resource that has a unit for each labelled card; or else those whose names suggest GPUs,
 * unless their sum is not that number. Too much comes once to a node for a count of 1 to tell. */
static str_list promised_by_labels(const struct scheme_handle *handle, const struct gpu_node *node,
                                   str_list candidates)
{
    struct amount promised = nvidia_labelled_slots(node), suggested = amount_of(0);
    str_list matching = {0}, suggestive = {0};
    FOR_EACH (const struct str, resource, candidates) {
        struct resource_name name = resource_name_read(*resource, handle->vendors->domains);
        struct amount units = resource_amount(node->node->capacity, *resource);
        if (name.unit == UNIT_MEASURE || is_of_another_maker(handle->vendors, *resource))
            continue;
        if (units.value == promised.value && (units.value > 1 || name.sign == NAME_SUGGESTS))
            VEC_PUSH(handle->arena, &matching, *resource);
        if (name.sign == NAME_SUGGESTS) {
            VEC_PUSH(handle->arena, &suggestive, *resource);
            suggested = amount_add(suggested, units);
        }
    }
    if (matching.len == 1)
        return matching;
    return !promised.known || suggested.value == promised.value ? suggestive : (str_list){0};
}

void evidence_weigh(struct evidence *evidence, const struct gpu_node *node, str_list candidates,
                    bool has_scheme)
{
    const struct scheme_handle *handle = evidence->handle;
    size_t named_before = evidence->by_name.len;
    FOR_EACH (const struct str, resource, candidates) {
        if (has_scheme)
            str_set_add(&evidence->beside_gpus, *resource);
        else if (is_named_as_gpu(handle->vendors, *resource))
            VEC_PUSH(handle->arena, &evidence->by_name, *resource);
    }
    /* A listed resource at 0 is more likely an outage than a plugin that took a silent name. */
    if (has_scheme || evidence->by_name.len > named_before ||
        !gpu_label_of(handle->vendors, node->node) ||
        marks_node_ever(&(struct marks){.resources = handle->vendors->resources}, node->node))
        return;
    str_list promised = promised_by_labels(handle, node, candidates);
    VEC_PUSH_ALL(handle->arena, &evidence->by_label, promised);
}

const struct vendors *evidence_conclude(struct evidence *evidence)
{
    const struct scheme_handle *handle = evidence->handle;
    str_list all = evidence->by_name;
    FOR_EACH (const struct str, resource, evidence->by_label)
        if (!str_set_has(&evidence->beside_gpus, *resource))
            VEC_PUSH(handle->arena, &all, *resource);
    str_set_free(&evidence->beside_gpus);

    struct vendors *vendors = ARENA_NEW(handle->arena, struct vendors);
    *vendors = *handle->vendors;
    size_t count = 0;
    FOR_EACH (const struct str, resource, all) {
        if (str_matches_any(*resource, vendors->found_resources))
            continue;
        if (++count > SLOT_MAX_RESOURCES) {
            notice_cluster(handle, NOTICE_PARTIAL,
                           "its nodes offer GPUs under more than %d unknown names, and the rest "
                           "were not counted",
                           SLOT_MAX_RESOURCES);
            handle->ledger->is_partial = true;
            break;
        }
        vendors->found_resources = patterns_add(handle->arena, vendors->found_resources,
                                                PATTERNS(str_copy(handle->arena, *resource).ptr));
    }
    return vendors;
}
