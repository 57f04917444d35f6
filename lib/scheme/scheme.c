#include "scheme/scheme.h"

#include "scheme/gpu_labels.h"

/* Those that keep their own books come first, since their nodes advertise plain GPUs too. */
const struct scheme *const schemes[] = {
    &scheme_hami,        &scheme_volcano,  &scheme_volcano_legacy,
    &scheme_koordinator, &scheme_gpushare, &scheme_kai,
    &scheme_mig,         &scheme_mps,      &scheme_time_slicing,
    &scheme_whole,       &scheme_dra,      NULL,
};

str_list scheme_names(struct arena *arena)
{
    str_list names = {0};
    for (const struct scheme *const *scheme = schemes; *scheme; scheme++)
        if (!str_list_has(names, str_from((*scheme)->name)))
            VEC_PUSH(arena, &names, str_from((*scheme)->name));
    return names;
}

struct interest schemes_interest(struct arena *arena)
{
    struct interest interest = {0};
    for (const struct scheme *const *scheme = schemes; *scheme; scheme++)
        VEC_PUSH(arena, &interest.needs, (*scheme)->needs);
    VEC_PUSH(arena, &interest.needs, (struct needs){.node_traces.labels = gpu_labels});
    return interest;
}

struct str node_label(const struct gpu_node *node, const char *key)
{
    return node->node ? pairs_get(node->node->meta.labels, str_from(key)) : (struct str){0};
}

struct str node_annotation(const struct gpu_node *node, const char *key)
{
    return node->node ? pairs_get(node->node->meta.annotations, str_from(key)) : (struct str){0};
}

bool node_has_pod(const struct books *books, const struct gpu_node *node,
                  bool (*test)(const struct books *books, const struct pod *pod))
{
    for (size_t i = 0; i < node->pods.len; i++)
        if (test(books, node->pods.items[i]))
            return true;
    return false;
}
