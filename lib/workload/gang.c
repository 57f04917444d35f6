#include "workload/gang.h"

#include "model/gaps.h"

#define KOORDINATOR_MIN_LABEL "pod-group.scheduling.sigs.k8s.io/min-available"
#define KOORDINATOR_MIN "gang.scheduling.koordinator.sh/min-available"
#define KOORDINATOR_GROUPS "gang.scheduling.koordinator.sh/groups"

#define POD_GROUPS(name, version, ...)                                                             \
    {                                                                                              \
        name, "PodGroup", "podgroups", PATTERNS(version),                                          \
            .kept_paths = PATTERNS("spec/minMember", __VA_ARGS__), .keeps_labels = true,           \
            .keeps_owners = true, .is_namespaced = true, .is_slow = true                           \
    }

const struct api_resource pod_group_lists[GANG_SYSTEM_COUNT] = {
    [GANG_VOLCANO] = POD_GROUPS("volcano-pod-groups", "scheduling.volcano.sh/v1beta1", "spec/queue",
                                "spec/minTaskMember", "spec/minResources",
                                "spec/networkTopology/mode", ("spec/subGroupPolicy/" PRESENCE),
                                "status/phase", "status/succeeded", "status/conditions/type",
                                ("status/conditions/" WHERE("type", "Unschedulable") "/message")),
    [GANG_KAI] = POD_GROUPS(
        "kai-pod-groups", "scheduling.run.ai/v2alpha2", "spec/queue", "spec/priorityClassName",
        "spec/preemptibility", ("spec/subGroups/" PRESENCE),
        "spec/topologyConstraint/requiredTopologyLevel", "status/schedulingConditions/message",
        "status/schedulingConditions/reasons/reason"),
    /* Members that have succeeded do not count here, so their number is not kept. */
    [GANG_COSCHEDULING] = POD_GROUPS("pod-groups", "scheduling.x-k8s.io/v1alpha1", "status/phase"),
    [GANG_KOORDINATOR] = POD_GROUPS("koordinator-pod-groups", "scheduling.sigs.k8s.io/v1alpha1",
                                    "status/phase", "status/succeeded"),
};

const char *const gang_annotations[] = {KOORDINATOR_MIN, KOORDINATOR_GROUPS, NULL};

/* What may keep back a gang whose pods would all fit. */
static struct str further_rule(const struct meta *meta, const struct doc *spec)
{
    if (meta_marking(meta, KOORDINATOR_GROUPS).len)
        return STR("the gangs that it is tied to were not checked");
    if (doc_first(doc_get(spec, "subGroups")) || doc_first(doc_get(spec, "subGroupPolicy")))
        return STR("the subgroups of its gang were not checked");
    if (doc_get(spec, "topologyConstraint.requiredTopologyLevel") ||
        (doc_get(spec, "networkTopology") &&
         !str_is(doc_text_at(spec, "networkTopology.mode"), "soft")))
        return STR("the topology that its gang asks for was not checked");
    return (struct str){0};
}

struct gang *gang_of_object(struct arena *arena, enum gang_system system, const struct meta *object)
{
    struct arena scratch = {0};
    const struct doc *body = unstructured_body(&scratch, object), *spec = doc_get(body, "spec");
    const struct doc *least = doc_get(spec, "minMember");
    struct gang *gang = ARENA_NEW(arena, struct gang);
    *gang = (struct gang){
        .system = system,
        .namespace = object->namespace,
        .name = object->name,
        .object = object,
        .queue = str_copy(arena, doc_text_at(spec, "queue")),
        .min_members = least ? doc_int(least) : amount_of(0),
        .doubt = further_rule(object, spec),
        .counts_tasks = doc_first(doc_get(spec, "minTaskMember")) &&
                        doc_first(doc_get(spec, "minTaskMember"))->next,
        .is_finished = str_matches_any(doc_text_at(body, "status.phase"),
                                       PATTERNS("Completed", "Finished", "Failed")),
        .finished = MAX(MIN(doc_int(doc_get(body, "status.succeeded")).value, INT32_MAX), 0),
    };
    gang->is_malformed = !gang->min_members.known || gang->min_members.value < 0 ||
                         gang->min_members.value > INT32_MAX || doc_type(spec) == DOC_ARRAY;
    if (gang->is_malformed) {
        gang->min_members = AMOUNT_UNKNOWN;
        gang->doubt = STR("the PodGroup of its gang is malformed");
    }
    arena_free(&scratch);
    return gang;
}

struct gang *gang_without_object(struct arena *arena, const struct snapshot *snapshot,
                                 const struct pod *pod)
{
    struct pod_group group = pod_group_of(pod);
    struct list_status list = snapshot_list(snapshot, pod_group_lists[group.system].name);
    struct str stated = str_or(meta_marking(&pod->meta, KOORDINATOR_MIN_LABEL),
                               meta_marking(&pod->meta, KOORDINATOR_MIN));
    if (list.state == LIST_ABSENT && pod_has_default_scheduler(pod))
        return NULL;

    struct gang *gang = ARENA_NEW(arena, struct gang);
    *gang = (struct gang){group.system, pod->meta.namespace, .name = group.name};
    struct amount least = amount_parse(stated);
    if (group.system == GANG_KOORDINATOR && least.value > 0 && least.value <= INT32_MAX) {
        gang->min_members = least;
        gang->doubt = further_rule(&pod->meta, NULL);
    } else if (list_covers(list, pod->meta.namespace)) {
        gang->is_absent = true;
    } else {
        gang->doubt = gap_of_list(arena, list, "podgroups", "its gang and queue were not checked");
    }
    return gang;
}

bool gang_is_complete(const struct gang *gang)
{
    return gang->min_members.known && gang->placed + gang->finished >= gang->min_members.value;
}

int gang_compare(const void *a, const void *b)
{
    const struct gang *first = *(struct gang *const *)a, *second = *(struct gang *const *)b;
    int order = str_compare(first->name, second->name);
    return order ? order : COMPARE(first->system, second->system);
}
