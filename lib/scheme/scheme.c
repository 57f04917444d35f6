#include "scheme/scheme.h"

#include "codec/json.h"
#include "model/quantity.h"
#include "scheme/gpu_labels.h"

#define ADDRESS(name) &scheme_##name,

const struct scheme *const schemes[] = {SCHEMES(ADDRESS) NULL};

str_list scheme_names(struct arena *arena)
{
    str_list names = {0};
    for (const struct scheme *const *scheme = schemes; *scheme; scheme++)
        if (!str_list_has(names, str_from((*scheme)->name)))
            VEC_PUSH(arena, &names, str_from((*scheme)->name));
    return names;
}

struct read_set schemes_read_set(struct arena *arena)
{
    struct read_set read_set = {0};
    for (const struct scheme *const *scheme = schemes; *scheme; scheme++)
        VEC_PUSH(arena, &read_set.needs, (*scheme)->needs);
    VEC_PUSH(arena, &read_set.needs, (struct needs){.node_traces.labels = gpu_labels});
    return read_set;
}

struct str node_label(const struct gpu_node *node, const char *key)
{
    return node->node ? pairs_get(node->node->meta.labels, str_from(key)) : (struct str){0};
}

struct str node_annotation(const struct gpu_node *node, const char *key)
{
    return node->node ? pairs_get(node->node->meta.annotations, str_from(key)) : (struct str){0};
}

bool node_offers(const struct gpu_node *node, struct str resource)
{
    return node->node && quantity_of(node->node->allocatable, resource).value > 0;
}

struct str node_plugin_flag(const struct gpu_node *node, const struct needs *needs,
                            const char *name)
{
    struct str staying = {0}, leaving = {0};
    bool has_staying_pod = false;
    for (size_t i = 0; i < node->pods.len; i++) {
        const struct pod *pod = node->pods.items[i];
        if (!needs_name_plugin(needs, pod))
            continue;
        struct str *flag = pod_is_terminating(pod) ? &leaving : &staying;
        *flag = str_or(pod_flag(pod, name), *flag);
        has_staying_pod |= !pod_is_terminating(pod);
    }
    return has_staying_pod ? staying : leaving;
}

bool node_has_pod(const struct scheme_handle *handle, const struct gpu_node *node,
                  bool (*test)(const struct scheme_handle *handle, const struct pod *pod))
{
    for (size_t i = 0; i < node->pods.len; i++)
        if (test(handle, node->pods.items[i]))
            return true;
    return false;
}

const struct doc *unstructured_body(struct arena *arena, const struct meta *object)
{
    return object ? json_try_parse(arena, ((const struct unstructured *)object)->body) : NULL;
}
