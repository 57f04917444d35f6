#include "scheme/vgpu/hami_names.h"

#include "model/quantity.h"
#include "scheme/resource_name.h"
#include "scheme/vgpu/register.h"

bool hami_schedules(const struct pod *pod)
{
    return str_matches_any(pod->scheduler_name, PATTERNS("hami-scheduler", "4pd-scheduler"));
}

static bool is_any_schemes_resource(const struct scheme_handle *handle, struct str name)
{
    FOR_EACH (const struct needs, needs, handle->read_set->needs)
        if (str_matches_any(name, needs->node.resources))
            return true;
    return false;
}

static int64_t count_slots(const struct vgpu_kind *kind, const struct node *node)
{
    struct arena scratch = {0};
    int64_t slots = 0;
    vgpu_record_list records = vgpu_register_read(&scratch, kind, node);
    FOR_EACH (const struct vgpu_record, record, records)
        slots += record->slots.value;
    arena_free(&scratch);
    return slots;
}

/* The plugin advertises one unit for each slot that it registers, which gives the name away. A
 * usual name that is left at 0 is more likely a dead plugin's than a match by chance is. */
struct str hami_count_resource(const struct scheme_handle *handle, const struct vgpu_kind *kind,
                               const struct node *node)
{
    struct str usual = kind->resources.count, found = {0};
    if (kind->is_configured || resource_amount(node->capacity, usual).value)
        return usual;
    int64_t slots = count_slots(kind, node);
    FOR_EACH (const struct pair, resource, node->capacity) {
        if (slots == 0 || quantity_parse(resource->value).value != slots ||
            !str_has_any_of(resource->key, "/") || is_any_schemes_resource(handle, resource->key))
            continue;
        if (resources_share_domain(resource->key, usual))
            return resource->key;
        if (!pairs_find(node->capacity, usual))
            found = str_or(found, resource->key);
    }
    return str_or(found, usual);
}

/* Empty if a node that has the kind offers it by its usual name, or none tells another. */
static struct str new_count_name(const struct scheme_handle *handle, object_list nodes,
                                 const struct vgpu_kind *kind)
{
    struct str usual = kind->resources.count, found = {0};
    for (size_t i = 0; i < nodes.len; i++) {
        const struct node *node = (const struct node *)nodes.items[i];
        if (vgpu_annotation(&node->meta, kind->register_keys).value.len == 0)
            continue;
        if (resource_amount(node->capacity, usual).value)
            return (struct str){0};
        struct str name = found.len ? found : hami_count_resource(handle, kind, node);
        found = str_equal(name, usual) ? found : name;
    }
    return found;
}

/* Of several, the first in the alphabet, since pods come in no order. */
static void note_name(struct vgpu_resources *seen, struct str name)
{
    struct str last;
    str_cut_last(name, '/', NULL, &last);
    struct str *role = str_contains(last, STR("percent")) ? &seen->percentage
                       : str_contains(last, STR("mem"))   ? &seen->memory
                       : str_contains(last, STR("core"))  ? &seen->cores
                                                          : NULL;
    if (role && (role->len == 0 || str_compare(name, *role) < 0))
        *role = name;
}

/* What the container asks for beside the count, in its domain or in that of the usual names. */
static void note_names(struct vgpu_resources *seen, const struct container *container,
                       struct str usual)
{
    if (!vgpu_names(container, seen->count))
        return;
    FOR_EACH (const struct pair, limit, container->limits)
        if (!str_equal(limit->key, seen->count) &&
            (resources_share_domain(limit->key, seen->count) ||
             resources_share_domain(limit->key, usual)))
            note_name(seen, limit->key);
}

/* Beside the usual count, an odd name is more likely a slip, unless its pod has been given a card.
 */
void hami_names_infer(const struct scheme_handle *handle, object_list nodes, struct vgpu_kind *kind)
{
    struct vgpu_resources *names = &kind->resources;
    struct str new_count = new_count_name(handle, nodes, kind);
    struct vgpu_resources seen = {.count = str_or(new_count, names->count)};
    MAP_FOR_EACH (const struct pod, pod, &handle->snapshot->objects[KIND_POD])
        if (new_count.len || vgpu_annotation(&pod->meta, kind->allocation_keys).value.len)
            FOR_EACH_CONTAINER (container, pod)
                note_names(&seen, container, names->count);
    names->count = seen.count;
    names->memory = str_or(seen.memory, names->memory);
    names->percentage = str_or(seen.percentage, names->percentage);
    names->cores = str_or(seen.cores, names->cores);
}
