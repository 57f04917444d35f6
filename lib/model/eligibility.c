#include "model/eligibility.h"

#include "model/selector.h"

static const struct pair *unmatched_selector(const struct pod *pod, const struct node *node)
{
    FOR_EACH (const struct pair, wanted, pod_constraints(pod)->node_selector) {
        const struct str *value = pairs_find(node->meta.labels, wanted->key);
        if (!value || !str_equal(*value, wanted->value))
            return wanted;
    }
    return NULL;
}

bool pod_selects_node(const struct pod *pod, const struct node *node)
{
    return !unmatched_selector(pod, node) &&
           node_selector_matches(&pod_constraints(pod)->node_affinity, node);
}

static bool value_is_tolerated(const struct toleration *toleration, struct str value)
{
    if (str_is(toleration->test, "Gt"))
        return amount_exceeds(amount_parse(value), amount_parse(toleration->value));
    if (str_is(toleration->test, "Lt"))
        return amount_exceeds(amount_parse(toleration->value), amount_parse(value));
    return str_is(toleration->test, "Exists") || str_equal(toleration->value, value);
}

bool pod_tolerates(const struct pod *pod, const struct taint *taint)
{
    FOR_EACH (const struct toleration, toleration, pod_constraints(pod)->tolerations)
        if ((toleration->effect.len == 0 || str_equal(toleration->effect, taint->effect)) &&
            (toleration->key.len == 0 || str_equal(toleration->key, taint->key)) &&
            value_is_tolerated(toleration, taint->value))
            return true;
    return false;
}

bool pod_tolerates_cordon(const struct pod *pod)
{
    return pod_tolerates(
        pod, &(struct taint){STR("node.kubernetes.io/unschedulable"), .effect = STR("NoSchedule")});
}

bool taint_is_among(const struct taint *taint, const char *const *patterns)
{
    struct str domain;
    str_cut(taint->key, '/', &domain, NULL);
    return str_matches_any(taint->key, patterns) || str_matches_any(domain, patterns);
}

const struct taint *untolerated_taint(const struct pod *pod, const struct node *node,
                                      const char *const *ignored)
{
    FOR_EACH (const struct taint, taint, node->taints)
        if (!str_is(taint->effect, "PreferNoSchedule") && !pod_tolerates(pod, taint) &&
            !taint_is_among(taint, ignored))
            return taint;
    return NULL;
}

struct str taint_objection(struct arena *arena, const struct taint *taint)
{
    return str_format(arena, "its taint %.*s%s%.*s:%.*s is not tolerated", STR_ARG(taint->key),
                      taint->value.len ? "=" : "", STR_ARG(taint->value), STR_ARG(taint->effect));
}

str_list eligibility_objections(struct arena *arena, const struct pod *pod, const struct node *node,
                                const char *const *ignored_taints)
{
    str_list objections = {0};
    const struct pair *label = unmatched_selector(pod, node);
    const struct taint *taint = untolerated_taint(pod, node, ignored_taints);
    if (pod->node_name.len && !str_equal(pod->node_name, node->meta.name))
        str_list_add(arena, &objections, "nodeName asks for %.*s", STR_ARG(pod->node_name));
    if (label)
        str_list_add(arena, &objections, "it lacks the label %.*s=%.*s of the node selector",
                     STR_ARG(label->key), STR_ARG(label->value));
    if (!node_selector_matches(&pod_constraints(pod)->node_affinity, node))
        VEC_PUSH(arena, &objections, STR("it does not match the required node affinity"));
    if (taint)
        VEC_PUSH(arena, &objections, taint_objection(arena, taint));
    return objections;
}
