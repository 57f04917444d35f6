/* A RuntimeClass gives its pods an overhead, a node selector and tolerations. */
#include "admission/plugin.h"
#include "admission/requirements.h"

static const struct api_resource classes = {
    .name = "runtime-classes",
    .kind = "RuntimeClass",
    .resource = "runtimeclasses",
    .api_versions = PATTERNS("node.k8s.io/v1"),
    .kept_paths =
        PATTERNS("overhead/podFixed", "scheduling/nodeSelector", "scheduling/tolerations"),
    .without = "runtime classes are not known",
};

static bool is_invoked_by(const struct pod *pod)
{
    return pod_constraints(pod)->runtime_class.len;
}

static bool are_equal(pair_list resources, pair_list others)
{
    FOR_EACH (const struct pair, resource, resources)
        if (resource_amount(resources, resource->key).value !=
            resource_amount(others, resource->key).value)
            return false;
    return resources.len == others.len;
}

static void set_overhead(struct review *review, pair_list overhead)
{
    if (review->pod->overhead.len && !are_equal(review->pod->overhead, overhead))
        review_refuse(review, "only a RuntimeClass can give it that overhead");
    review->pod->overhead = overhead;
}

static void set_scheduling(struct review *review, const struct doc *scheduling)
{
    struct pod_constraints *spec = review->pod->constraints;
    pair_list labels = doc_pairs(review->arena, doc_get(scheduling, "nodeSelector"));
    FOR_EACH (const struct pair, label, labels) {
        const struct str *own = pairs_find(spec->node_selector, label->key);
        if (own && !str_equal(*own, label->value))
            review_refuse(review,
                          "it selects nodes with %.*s=%.*s, and RuntimeClass %.*s with %.*s",
                          STR_ARG(label->key), STR_ARG(*own), STR_ARG(spec->runtime_class),
                          STR_ARG(label->value));
    }
    pairs_default(review->arena, &spec->node_selector, labels);
    DOC_FOR_EACH (entry, doc_get(scheduling, "tolerations"))
        VEC_PUSH(review->arena, &spec->tolerations,
                 (struct toleration){doc_text_at(entry, "key"), doc_text_at(entry, "operator"),
                                     doc_text_at(entry, "value"), doc_text_at(entry, "effect")});
}

static void mutate(struct review *review)
{
    struct str name = review->pod->constraints->runtime_class;
    const struct doc *class = name.len ? review_class(review, &classes, name) : NULL;
    if (name.len && !class)
        return;
    set_overhead(review, doc_pairs(review->arena, doc_get(class, "overhead.podFixed")));
    set_scheduling(review, doc_get(class, "scheduling"));
}

const struct admission_plugin admission_runtime_class = {
    mutate,
    .needs = {.api_resources = {&classes, 1}, .is_invoked_by = is_invoked_by},
};
