#include "model/needs.h"

#include "model/quantity.h"

const char *const *patterns_add(struct arena *arena, const char *const *list,
                                const char *const *more)
{
    if (!more)
        return list;
    VEC(const char *) all = {0};
    for (const char *const *pattern = list; pattern && *pattern; pattern++)
        VEC_PUSH(arena, &all, *pattern);
    for (; *more; more++)
        if (!str_matches_any(str_from(*more), list))
            VEC_PUSH(arena, &all, *more);
    VEC_PUSH(arena, &all, NULL);
    return all.items;
}

bool read_set_has(const struct read_set *read_set, const struct api_resource *list)
{
    FOR_EACH (const struct needs, needs, read_set->needs)
        FOR_EACH (const struct api_resource, other, needs->api_resources)
            if (other == list)
                return true;
    return false;
}

enum depth read_set_depth(const struct read_set *read_set)
{
    return read_set->is_thorough || read_set->wants_details ? DEPTH_DETAILS : DEPTH_PLAIN;
}

static bool has_key(pair_list pairs, const char *const *patterns)
{
    if (!patterns)
        return false;
    FOR_EACH (const struct pair, pair, pairs)
        if (str_matches_any(pair->key, patterns))
            return true;
    return false;
}

static bool is_marking(const struct marks *marks, struct str resource)
{
    /* Only a resource with a domain can be a GPU, and most are cpu or memory. */
    return str_cut(resource, '/', NULL, NULL) &&
           (str_matches_any(resource, marks->resources) ||
            (marks->is_gpu && marks->is_gpu(marks->vendors, resource)));
}

bool marks_resources(const struct marks *marks, pair_list resources)
{
    if (!marks->resources && !marks->is_gpu)
        return false;
    FOR_EACH (const struct pair, resource, resources) {
        if (!is_marking(marks, resource->key))
            continue;
        struct amount amount = quantity_parse(resource->value);
        if (amount.value || !amount.known)
            return true;
    }
    return false;
}

static bool marks_meta(const struct marks *marks, const struct meta *meta)
{
    return has_key(meta->labels, marks->labels) || has_key(meta->annotations, marks->annotations);
}

bool marks_node(const struct marks *marks, const struct node *node)
{
    return marks_resources(marks, node->capacity) || marks_resources(marks, node->allocatable) ||
           marks_meta(marks, &node->meta);
}

bool marks_node_ever(const struct marks *marks, const struct node *node)
{
    FOR_EACH (const struct pair, resource, node->capacity)
        if (is_marking(marks, resource->key))
            return true;
    return false;
}

bool marks_pod(const struct marks *marks, const struct pod *pod)
{
    FOR_EACH_CONTAINER (container, pod)
        if (marks_resources(marks, container->limits) ||
            marks_resources(marks, container->requests))
            return true;
    return marks_meta(marks, &pod->meta) ||
           (marks->claims && (pod->claims.len || pod->extended_claim_name.len));
}

bool read_set_marks_pod(const struct read_set *read_set, const struct pod *pod)
{
    FOR_EACH (const struct needs, needs, read_set->needs)
        if (marks_pod(&needs->pod, pod))
            return true;
    return false;
}

bool needs_are_invoked_by(const struct needs *needs, const struct pod *pod)
{
    return needs->is_invoked_by && needs->is_invoked_by(pod);
}

bool needs_name_plugin(const struct needs *needs, const struct pod *pod)
{
    for (const char *const *label = needs->plugin_labels; label && *label; label++) {
        struct str key, value;
        str_cut(str_from(*label), '=', &key, &value);
        if (str_equal(pairs_get(pod->meta.labels, key), value))
            return true;
    }
    return false;
}

bool api_resource_has(const struct api_resource *list, const struct meta *meta)
{
    return (!list->namespace || str_is(meta->namespace, list->namespace)) &&
           (!list->object_name || str_matches(meta->name, list->object_name));
}
