#include "workload/needs.h"

#include "model/owners.h"
#include "workload/gang.h"
#include "workload/kind.h"

#define RUNTIME_PATHS PATTERNS("spec/mlPolicy/numNodes", REPLICATED_JOB_PATHS("spec/template/spec"))
#define TRAINER_VERSIONS PATTERNS("trainer.kubeflow.org/v1alpha1")

#define EVENTS(name, reason)                                                                       \
    {                                                                                              \
        name, "Event", "events", PATTERNS("v1"),                                                   \
            .kept_paths =                                                                          \
                PATTERNS("involvedObject/apiVersion", "involvedObject/kind",                       \
                         "involvedObject/name", "involvedObject/uid", "message", "lastTimestamp"), \
            .field_selector = "reason=" reason, .filter_path = "reason",                           \
            .filter_values = PATTERNS(reason), .is_namespaced = true, .is_slow = true              \
    }

#define ASSIGNED(path) ("status/admission/podSetAssignments/" path)

static const char *const workload_paths[] = {
    "metadata/uid",
    "spec/active",
    "spec/priority",
    "spec/queueName",
    "spec/podSets/name",
    "spec/podSets/*ount",
    TEMPLATE("spec/podSets/template"),
    "status/admission/clusterQueue",
    ASSIGNED("name"),
    ASSIGNED("count"),
    ASSIGNED("flavors"),
    ASSIGNED("resourceUsage"),
    "status/admissionChecks/name",
    "status/admissionChecks/state",
    "status/admissionChecks/message",
    CONDITIONS,
    "status/conditions/reason",
    "status/conditions/lastTransitionTime",
    MESSAGE_OF("QuotaReserved"),
    MESSAGE_OF("Evicted"),
    "status/reclaimablePods/name",
    "status/reclaimablePods/count",
    "status/requeueState/requeueAt",
    "status/resourceRequests/name",
    "status/resourceRequests/resources",
    NULL,
};

const struct api_resource kueue_workloads = {
    .name = KUEUE_WORKLOAD_LIST,
    .kind = "Workload",
    .resource = "workloads",
    .api_versions = KUEUE_VERSIONS,
    .kept_paths = workload_paths,
    .keeps_owners = true,
    .is_namespaced = true,
    .is_slow = true,
};

const struct api_resource training_runtimes = {
    "training-runtimes", "TrainingRuntime",           "trainingruntimes",
    TRAINER_VERSIONS,    .kept_paths = RUNTIME_PATHS, .is_namespaced = true,
};

const struct api_resource cluster_training_runtimes = {
    "cluster-training-runtimes", "ClusterTrainingRuntime",
    "clustertrainingruntimes",   TRAINER_VERSIONS,
    .kept_paths = RUNTIME_PATHS,
};

const struct api_resource refusal_events[2] = {
    EVENTS("failed-creates", "FailedCreate"),
    EVENTS("failed-pod-creates", "FailedCreatePod"),
};

struct owner refusal_subject(const struct doc *event)
{
    const struct doc *involved = doc_get(event, "involvedObject");
    return (struct owner){doc_text_at(involved, "apiVersion"), doc_text_at(involved, "kind"),
                          .name = doc_text_at(involved, "name")};
}

static bool is_of_a_job(const struct pod *pod)
{
    return owner_of_kind(&pod->meta, "Job");
}

static bool is_of_a_stateful_set(const struct pod *pod)
{
    return owner_of_kind(&pod->meta, "StatefulSet");
}

/* The hash already tells a pod's Deployment. */
static bool is_of_an_unusual_replica_set(const struct pod *pod)
{
    return owner_of_kind(&pod->meta, "ReplicaSet") &&
           !pairs_find(pod->meta.labels, STR("pod-template-hash"));
}

/* What the guards against evictions ask of a pod's controller. */
static const struct {
    const char *kind;
    bool (*is_invoked_by)(const struct pod *pod);
} controllers[] = {
    {"Job", is_of_a_job},
    {"StatefulSet", is_of_a_stateful_set},
    {"ReplicaSet", is_of_an_unusual_replica_set},
};

static const char *const stop_annotations[] = {NOTEBOOK_STOPPED, SERVICE_STOPPED, NULL};

static struct needs *add_lists(struct arena *arena, struct read_set *read_set,
                               const struct api_resource *lists, size_t count)
{
    return VEC_PUSH(
        arena, &read_set->needs,
        (struct needs){.api_resources = {lists, count}, .always_lists = read_set->judged.are_jobs});
}

void workload_needs(struct arena *arena, struct read_set *read_set)
{
    if (read_set_has(read_set, &kueue_workloads))
        return;
    add_lists(arena, read_set, &kueue_workloads, 1)->annotations = stop_annotations;
    add_lists(arena, read_set, pod_group_lists, GANG_SYSTEM_COUNT)->annotations =
        patterns_add(arena, pod_group_keys, gang_annotations);
    add_lists(arena, read_set, refusal_events, COUNT_OF(refusal_events));
    add_lists(arena, read_set, &training_runtimes, 1);
    add_lists(arena, read_set, &cluster_training_runtimes, 1);
    FOR_EACH (const struct workload_kind, kind, workload_kinds) {
        struct needs *needs = add_lists(arena, read_set, &kind->list, 1);
        for (size_t i = 0; i < COUNT_OF(controllers); i++)
            if (workload_kind_of(STR(""), str_from(controllers[i].kind)) == kind)
                needs->is_invoked_by = controllers[i].is_invoked_by;
    }
}
