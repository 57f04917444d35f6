#include "admission/priority.h"

#include "admission/plugin.h"
#include "model/gaps.h"
#include "scheme/rule.h"

#include <inttypes.h>

#define DEFAULT_POLICY STR("PreemptLowerPriority")

const struct api_resource priority_classes = {
    .name = "priority-classes",
    .kind = "PriorityClass",
    .resource = "priorityclasses",
    .api_versions = PATTERNS("scheduling.k8s.io/v1"),
    .kept_paths = PATTERNS("value", "globalDefault", "preemptionPolicy"),
    .without = "priority classes are not known",
};

/* Every cluster has these two. */
static struct amount built_in_priority(struct str class)
{
    return str_is(class, "system-cluster-critical") ? amount_of(2000000000)
           : str_is(class, "system-node-critical")  ? amount_of(2000001000)
                                                    : AMOUNT_UNKNOWN;
}

struct amount priority_of_class(struct arena *scratch, const struct snapshot *snapshot,
                                struct str name)
{
    const struct unstructured *class =
        snapshot_object(snapshot, priority_classes.name, STR(""), name);
    return class ? doc_int(doc_get(unstructured_body(scratch, &class->meta), "value"))
                 : built_in_priority(name);
}

/* A pod of the cluster has its priority already. */
static bool is_invoked_by(const struct pod *pod)
{
    const struct pod_constraints *spec = pod_constraints(pod);
    return !pod->meta.key.len &&
           (spec->priority_class.len || spec->priority || spec->preemption_policy.len) &&
           !built_in_priority(spec->priority_class).known;
}

/* The default class matters only against a pod that has been promised room, or a quota's scope. */
static bool is_nominated(const struct pod *pod)
{
    return pod->node_name.len == 0 && pod_progress(pod)->nominated_node.len;
}

static bool is_scoped_by_class(const struct unstructured *object)
{
    return str_is(object->list, QUOTA_LIST) && str_contains(object->body, STR("PriorityClass"));
}

static bool default_class_matters(const struct review *review)
{
    FOR_EACH (const struct meta *const, quota, review->facts->quotas)
        if (str_equal((*quota)->namespace, review->pod->meta.namespace) &&
            is_scoped_by_class((const struct unstructured *)*quota))
            return true;
    return review->facts->has_nominee;
}

/* Of several, the one with the lowest value. Empty if there is none. */
static struct str default_class(struct arena *arena, const struct snapshot *snapshot)
{
    struct str name = {0};
    int64_t lowest = INT64_MAX;
    object_list objects = snapshot_objects(arena, snapshot, priority_classes.name);
    FOR_EACH (const struct meta *const, object, objects) {
        const struct doc *class = unstructured_body(arena, *object);
        int64_t value = doc_int(doc_get(class, "value")).value;
        if (doc_is_true(doc_get(class, "globalDefault")) && value < lowest) {
            name = (*object)->name;
            lowest = value;
        }
    }
    return name;
}

static void survey(struct arena *arena, const struct snapshot *snapshot,
                   struct admission_facts *facts)
{
    facts->default_class = default_class(arena, snapshot);
    MAP_FOR_EACH (const struct pod, pod, &snapshot->objects[KIND_POD])
        facts->has_nominee |= is_nominated(pod);
}

static void set_priority(struct review *review, int64_t priority, struct str policy)
{
    struct pod_constraints *spec = review->pod->constraints;
    if (spec->priority && spec->priority != priority)
        review_refuse(review, "only a PriorityClass can give it the priority %" PRId64,
                      spec->priority);
    if (spec->preemption_policy.len && !str_equal(spec->preemption_policy, policy))
        review_refuse(review, "only a PriorityClass can give it the preemptionPolicy %.*s",
                      STR_ARG(spec->preemption_policy));
    spec->priority = priority;
    spec->preemption_policy = policy;
}

static void mutate(struct review *review)
{
    struct pod_constraints *spec = review->pod->constraints;
    if (spec->priority_class.len == 0)
        spec->priority_class = review->facts->default_class;
    struct amount built_in = built_in_priority(spec->priority_class);
    if (built_in.known) {
        set_priority(review, built_in.value, DEFAULT_POLICY);
    } else if (spec->priority_class.len) {
        const struct doc *class = review_class(review, &priority_classes, spec->priority_class);
        if (class)
            set_priority(review, doc_int(doc_get(class, "value")).value,
                         str_or(doc_text_at(class, "preemptionPolicy"), DEFAULT_POLICY));
    } else if (snapshot_list(review->snapshot, priority_classes.name).state == LIST_READ) {
        set_priority(review, 0, DEFAULT_POLICY);
    } else if (default_class_matters(review)) {
        gaps_format(review->arena, &review->not_checked, "the default priority class");
    }
}

const struct admission_plugin admission_priority = {
    mutate,
    .needs = {.api_resources = {&priority_classes, 1},
              .is_invoked_by = is_invoked_by,
              .is_invoked_by_other_pod = is_nominated,
              .is_invoked_by_object = is_scoped_by_class},
    .survey = survey,
};
