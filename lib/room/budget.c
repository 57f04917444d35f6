#include "room/budget.h"

#include "model/decode_doc.h"
#include "model/selector.h"

static const struct api_resource budget_list = {
    .name = "pod-disruption-budgets",
    .kind = "PodDisruptionBudget",
    .is_namespaced = true,
    .resource = "poddisruptionbudgets",
    .api_versions = PATTERNS("policy/v1"),
    .kept_paths =
        PATTERNS("metadata/generation", "spec/selector", "spec/unhealthyPodEvictionPolicy",
                 "status/observedGeneration", "status/disruptionsAllowed", "status/*Healthy"),
    .without = "disruption budgets are not checked",
};

static bool might_be_evicted(const struct pod *pod)
{
    return pod->node_name.len && pod->meta.owners.len;
}

const struct needs budget_needs = {.api_resources = {&budget_list, 1},
                                   .is_invoked_by = might_be_evicted};

static struct budget read_budget(struct arena *arena, const struct doc *body)
{
    struct budget budget = {0};
    if (!decode_part(arena, &label_selector_schema, doc_get(body, "spec.selector"),
                     &budget.selector))
        return (struct budget){.selector.is_set = true}; /* it may cover any pod */

    struct amount desired = doc_int(doc_get(body, "status.desiredHealthy"));
    budget.lets_unready_go =
        str_is(doc_text_at(body, "spec.unhealthyPodEvictionPolicy"), "AlwaysAllow") ||
        (desired.value > 0 &&
         doc_int(doc_get(body, "status.currentHealthy")).value >= desired.value);

    /* The server refuses evictions until the controller has seen the latest spec. */
    if (doc_int(doc_get(body, "status.observedGeneration")).value >=
        doc_int(doc_get(body, "metadata.generation")).value)
        budget.allowed = doc_int(doc_get(body, "status.disruptionsAllowed")).value;
    return budget;
}

struct budgets budgets_read(struct arena *arena, const struct snapshot *snapshot)
{
    enum list_state state = snapshot_list(snapshot, budget_list.name).state;
    struct budgets budgets = {.are_known = state == LIST_READ};
    object_list objects = snapshot_objects(arena, snapshot, budget_list.name);
    FOR_EACH (const struct meta *const, object, objects) {
        struct budget *budget = ARENA_NEW(arena, struct budget);
        *budget = read_budget(arena, unstructured_body(arena, *object));
        budget->next = map_put(&budgets.by_namespace, (*object)->namespace, budget);
    }
    return budgets;
}

void budgets_free(struct budgets *budgets)
{
    map_free(&budgets->by_namespace);
}

const struct budget *budget_of(const struct budgets *budgets, const struct pod *pod)
{
    /* The server evicts no pod that has two. */
    static const struct budget several = {.is_several = true};
    if (pod_is_terminating(pod) || str_is(pod->phase, "Pending"))
        return NULL;
    const struct budget *found = NULL;
    for (const struct budget *budget = map_get(&budgets->by_namespace, pod->meta.namespace); budget;
         budget = budget->next)
        if (label_selector_matches(&budget->selector, pod->meta.labels))
            found = found ? &several : budget;
    const struct condition *ready = condition_find(pod_progress(pod)->conditions, "Ready");
    return found && found->lets_unready_go && ready && !str_is(ready->status, "True") ? NULL
                                                                                      : found;
}
