#include "scheme/scheme.h"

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
    return node->node && resource_amount(node->node->allocatable, resource).value > 0;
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
