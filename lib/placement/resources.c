#include "placement/resources.h"

#include "scheme/resource_name.h"

static void add_names(struct arena *arena, str_list *names, pair_list resources)
{
    FOR_EACH (const struct pair, resource, resources)
        if (names->len < MAX_POD_RESOURCES)
            str_list_add_once(arena, names, resource->key);
}

static void add_container_names(struct arena *arena, str_list *names, container_list containers)
{
    FOR_EACH (const struct container, container, containers) {
        add_names(arena, names, container->limits);
        add_names(arena, names, container->requests);
    }
}

str_list pod_resource_names(struct arena *arena, const struct pod *pod)
{
    str_list names = {0};
    VEC_PUSH(arena, &names, STR("pods"));
    add_container_names(arena, &names, pod->containers);
    add_container_names(arena, &names, pod->init_containers);
    add_names(arena, &names, pod_constraints(pod)->limits);
    add_names(arena, &names, pod_constraints(pod)->requests);
    add_names(arena, &names, pod->overhead);
    VEC_SORT(&names, str_compare_items);
    return names;
}

struct amount pod_takes(const struct pod *pod, struct str resource)
{
    return str_is(resource, "pods") ? amount_of(1) : pod_request(pod, resource);
}

bool resource_is_unreported(const struct node *node, struct str resource)
{
    return !pairs_find(node->allocatable, resource) &&
           str_matches_any(resource, PATTERNS("pods", "cpu", "memory"));
}

str_list resource_other_names(struct arena *arena, const struct gpu_node *node, struct str resource)
{
    str_list names = {0};
    if (!node->node || resource_amount(node->node->capacity, resource).value)
        return names;
    FOR_EACH (const struct slot_pool, pool, node->pools)
        if (pool->offered.value && !pool->is_measure &&
            resources_share_domain(pool->resource, resource))
            VEC_PUSH(arena, &names, pool->resource);
    return names;
}

bool resource_is_bytes(struct str resource)
{
    return str_matches_any(resource, PATTERNS("memory", "ephemeral-storage", "hugepages-*"));
}

struct str resource_text(struct arena *arena, struct str resource, int64_t amount)
{
    bool is_bytes = resource_is_bytes(resource);
    if (amount == INT64_MAX)
        return str_format(arena, "an impossible amount of %.*s", STR_ARG(resource));
    if (str_is(resource, "cpu"))
        return str_format(arena, "%s CPU%s", format_thousandths(arena, amount_of(amount)).ptr,
                          amount == 1000 ? "" : "s");
    struct str number = is_bytes ? format_size(arena, amount_of(amount / (int64_t)MIB))
                                 : format_amount(arena, amount_of(amount));
    return str_format(arena, "%s of %.*s", number.ptr, STR_ARG(resource));
}
