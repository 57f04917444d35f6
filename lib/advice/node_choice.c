#include "advice/node_choice.h"

/* The most telling first. */
static const char *const telling_labels[] = {
    "*/gpu.product",
    "*/gpu.product-name",
    "*accelerator",
    "*/nvidia_name",
    "*/instance-gpu-name",
    "*/gpu.memory",
    "*/gpu.vram",
    "*/instance-gpu-memory",
    "*/gpu.sharing-strategy",
    "*/gke-gpu-sharing-strategy",
    "*/gke-gpu-partition-size",
    "*/gpu.replicas",
    "node.kubernetes.io/instance-type",
};

/* The values that the nodes have for a label, sorted. None if one of them lacks it. */
static str_list values_of(struct arena *arena, node_list nodes, struct str key)
{
    str_list values = {0};
    FOR_EACH (const struct node *const, node, nodes) {
        const struct str *value = pairs_find((*node)->meta.labels, key);
        if (!value)
            return (str_list){0};
        VEC_PUSH(arena, &values, *value);
    }
    VEC_SORT(&values, str_compare_items);
    VEC_KEEP(struct str, value, &values,
             value + 1 == values.items + values.len || !str_equal(*value, value[1]));
    return values;
}

/* Adds a requirement on the label if that keeps some of the unwanted out, and returns the rest. */
static node_list narrow(struct arena *arena, node_list wanted, node_list unwanted, struct str key,
                        expression_list *requirements)
{
    str_list values = values_of(arena, wanted, key);
    node_list rest = {0};
    FOR_EACH (const struct node *const, node, unwanted) {
        const struct str *value = pairs_find((*node)->meta.labels, key);
        if (values.len == 0 || (value && VEC_FIND(values, value, str_compare_items)))
            VEC_PUSH(arena, &rest, *node);
    }
    if (rest.len < unwanted.len)
        VEC_PUSH(arena, requirements, (struct expression){key, STR("In"), values});
    return rest;
}

/* None if labels cannot tell the nodes apart. */
static expression_list by_labels(struct arena *arena, node_list wanted, node_list unwanted)
{
    expression_list requirements = {0};
    node_list rest = unwanted;
    for (size_t i = 0; i < COUNT_OF(telling_labels); i++)
        FOR_EACH (const struct pair, label, wanted.items[0]->meta.labels)
            if (rest.len && str_matches(label->key, telling_labels[i]))
                rest = narrow(arena, wanted, rest, label->key, &requirements);
    if (rest.len) {
        requirements.len = 0;
        rest = narrow(arena, wanted, unwanted, STR(HOSTNAME_LABEL), &requirements);
    }
    return rest.len ? (expression_list){0} : requirements;
}

/* A requirement on a field takes one value, so each node has a term of its own. */
static void add_name_term(struct arena *arena, struct node_selector *affinity, struct str name)
{
    struct expression field = {STR("metadata.name"), .test = STR("In")};
    struct node_term term = {0};
    VEC_PUSH(arena, &field.values, name);
    VEC_PUSH(arena, &term.fields, field);
    VEC_PUSH(arena, &affinity->terms, term);
}

void node_choice_make(struct arena *arena, node_list wanted, node_list unwanted,
                      struct pod_constraints *spec)
{
    if (wanted.len == 0 || unwanted.len == 0)
        return;
    expression_list requirements = by_labels(arena, wanted, unwanted);
    struct node_term term = {0};
    FOR_EACH (const struct expression, requirement, requirements) {
        if (requirement->values.len == 1)
            VEC_PUSH(arena, &spec->node_selector,
                     (struct pair){requirement->key, requirement->values.items[0]});
        else
            VEC_PUSH(arena, &term.labels, *requirement);
    }
    if (term.labels.len)
        VEC_PUSH(arena, &spec->node_affinity.terms, term);
    for (size_t i = 0; requirements.len == 0 && i < wanted.len; i++)
        add_name_term(arena, &spec->node_affinity, wanted.items[i]->meta.name);
    spec->node_affinity.is_set = spec->node_affinity.terms.len;
}
