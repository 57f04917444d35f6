#include "room/job.h"

#include "model/owners.h"
#include "model/pod_group.h"
#include "workload/kind.h"

/* A Job that sets no backoffLimit. */
#define DEFAULT_BACKOFF_LIMIT 6

/* What names a group that no scheduler knows of, and that still runs as a whole. */
static const char *const gang_labels[] = {
    "kueue.x-k8s.io/pod-group-name",
    "jobset.sigs.k8s.io/jobset-name",
    "leaderworkerset.sigs.k8s.io/group-key",
    "training.kubeflow.org/job-name",
};

/* Argo, Tekton and Flyte run a step once, and Spark a driver. */
static const char *const one_shot_kinds[] = {
    "Workflow", "TaskRun", "FlyteWorkflow", "flyteworkflow", "SparkApplication", NULL,
};

/* These make a pod like the one that was evicted, and go on. */
static const char *const replacing_kinds[] = {
    "ReplicaSet", "ReplicationController", "StatefulSet", "Job", "RayCluster", "CloneSet", NULL,
};

bool owners_are_cut_short(const struct snapshot *snapshot)
{
    for (const char *const *kind = PATTERNS("Job", "StatefulSet", "ReplicaSet"); *kind; kind++)
        if (list_is_cut_short(
                snapshot_list(snapshot, workload_kind_of(STR(""), str_from(*kind))->list.name)))
            return true;
    return false;
}

/* Empty if the pod is in none. Volcano makes up a group, with a minimum of one, for the pods of any
 * controller that names none. */
static struct str gang_name(const struct pod *pod)
{
    struct str name = {0}, group = pod_group_of(pod).name;
    for (size_t i = 0; i < COUNT_OF(gang_labels) && !name.len; i++)
        name = pairs_get(pod->meta.labels, str_from(gang_labels[i]));
    return name.len || str_starts_with(group, STR("podgroup-")) ? name : group;
}

static bool is_same_name(struct str a, struct str b)
{
    return a.len && str_equal(a, b);
}

bool pods_share_a_job(const struct snapshot *snapshot, const struct pod *a, const struct pod *b)
{
    if (!str_equal(a->meta.namespace, b->meta.namespace))
        return false;
    if (is_same_name(pod_group_of(a).name, pod_group_of(b).name) ||
        is_same_name(gang_name(a), gang_name(b)))
        return true;
    struct owner first = workload_of(snapshot, a), second = workload_of(snapshot, b);
    return str_equal(first.kind, second.kind) && str_equal(first.name, second.name);
}

/* A Job counts an evicted pod as failed, unless the first rule that matches says otherwise. */
static struct str action_on_eviction(const struct doc *job)
{
    DOC_FOR_EACH (rule, doc_get(job, "spec.podFailurePolicy.rules"))
        DOC_FOR_EACH (condition, doc_get(rule, "onPodConditions"))
            if (str_is(doc_text_at(condition, "type"), "DisruptionTarget"))
                return doc_text_at(rule, "action");
    return STR("Count");
}

static int64_t retries_left(const struct doc *job)
{
    struct str action = action_on_eviction(job);
    if (!str_is(action, "Count"))
        return str_is(action, "Ignore") ? INT64_MAX : 0;
    struct amount per_index = doc_int(doc_get(job, "spec.backoffLimitPerIndex"));
    if (per_index.known)
        return per_index.value > 0 ? INT64_MAX : 0;
    struct amount limit =
        amount_or(doc_int(doc_get(job, "spec.backoffLimit")), amount_of(DEFAULT_BACKOFF_LIMIT));
    return amount_sub(limit, amount_of(doc_int(doc_get(job, "status.failed")).value)).value;
}

static const struct owner *controller_of(const struct pod *pod)
{
    FOR_EACH (const struct owner, owner, pod->meta.owners)
        if (owner->is_controller)
            return owner;
    return NULL;
}

/* NULL if the pod has no controller, or that was not read. */
static const struct meta *controller_object(const struct snapshot *snapshot, const struct pod *pod)
{
    const struct owner *owner = controller_of(pod);
    return owner ? owner_object(snapshot, pod->meta.namespace, owner) : NULL;
}

static bool is_an_eviction(const struct doc *event)
{
    return str_is(doc_text(event), "*") ||
           str_matches_any(doc_text(event), PATTERNS("PodEvicted", "PodFailed"));
}

static bool ends_on_eviction(const struct doc *policies)
{
    DOC_FOR_EACH (policy, policies) {
        bool applies = is_an_eviction(doc_get(policy, "event"));
        DOC_FOR_EACH (event, doc_get(policy, "events"))
            applies |= is_an_eviction(event);
        if (applies && str_matches_any(doc_text_at(policy, "action"),
                                       PATTERNS("AbortJob", "TerminateJob", "CompleteJob")))
            return true;
    }
    return false;
}

static bool volcano_job_would_end(const struct doc *job, const struct pod *pod)
{
    DOC_FOR_EACH (task, doc_get(job, "spec.tasks"))
        if (str_equal(doc_text_at(task, "name"),
                      meta_marking(&pod->meta, "volcano.sh/task-spec")) &&
            ends_on_eviction(doc_get(task, "policies")))
            return true;
    return ends_on_eviction(doc_get(job, "spec.policies"));
}

int64_t replacements_left(struct arena *scratch, const struct snapshot *snapshot,
                          const struct pod *pod)
{
    const struct owner *owner = controller_of(pod);
    if (!owner || str_matches_any(owner->kind, one_shot_kinds))
        return 0;
    const struct meta *job = str_is(owner->kind, "Job") ? controller_object(snapshot, pod) : NULL;
    if (!job)
        return INT64_MAX;
    if (owner_is_of(owner, &workload_kind_of(STR("batch/v1"), STR("Job"))->list))
        return retries_left(unstructured_body(scratch, job));
    return volcano_job_would_end(unstructured_body(scratch, job), pod) ? 0 : INT64_MAX;
}

bool pod_keeps_its_name(const struct pod *pod)
{
    const struct owner *owner = controller_of(pod);
    return owner && str_is(owner->kind, "StatefulSet");
}

/* Unless its StatefulSet was scaled down past it. */
static bool is_still_wanted(const struct doc *set, const struct pod *pod)
{
    struct str ordinal = {0};
    str_cut_last(pod->meta.name, '-', NULL, &ordinal);
    struct amount end = amount_add(amount_of(doc_int(doc_get(set, "spec.ordinals.start")).value),
                                   doc_int(doc_get(set, "spec.replicas")));
    return !amount_exceeds(amount_add(amount_parse(ordinal), amount_of(1)), end);
}

struct str controller_doubt(struct arena *arena, const struct snapshot *snapshot,
                            const struct pod *pod)
{
    const struct owner *owner = controller_of(pod);
    const struct doc *set =
        pod_keeps_its_name(pod) ? unstructured_body(arena, controller_object(snapshot, pod)) : NULL;
    if (pod_is_terminating(pod))
        return pod_keeps_its_name(pod) && is_still_wanted(set, pod)
                   ? STR("where its StatefulSet's next pod of that name goes")
                   : STR("");
    if (!str_matches_any(owner->kind, replacing_kinds))
        return str_format(arena, "whether its %.*s would replace it", STR_ARG(owner->kind));
    struct str newest = doc_text_at(set, "status.updateRevision");
    struct str own = pairs_get(pod->meta.labels, STR("controller-revision-hash"));
    return newest.len && own.len && !str_equal(newest, own)
               ? STR("what it asks for under its StatefulSet's newer template")
               : STR("");
}

bool job_is_out_of_sight(const struct snapshot *snapshot, const struct pod *pod)
{
    const struct owner *owner = controller_of(pod);
    return owner && str_is(owner->kind, "Job") && !controller_object(snapshot, pod);
}

bool controller_names_a_node(struct arena *scratch, const struct snapshot *snapshot,
                             const struct pod *pod)
{
    const struct doc *controller = unstructured_body(scratch, controller_object(snapshot, pod));
    return doc_text_at(controller, "spec.template.spec.nodeName").len;
}

bool pods_share_a_controller(const struct pod *a, const struct pod *b)
{
    const struct owner *first = controller_of(a), *second = controller_of(b);
    return first && second && str_equal(a->meta.namespace, b->meta.namespace) &&
           str_equal(first->kind, second->kind) && str_equal(first->name, second->name);
}

/* NULL if the pod is in none. */
static size_t *size_of_gang(struct gangs *gangs, const struct pod *pod)
{
    struct str name = gang_name(pod);
    if (name.len == 0)
        return NULL;
    struct str key = pod_key(&gangs->arena, pod->meta.namespace, name);
    size_t *size = map_get(&gangs->sizes, key);
    if (!size)
        map_put(&gangs->sizes, key, size = ARENA_NEW(&gangs->arena, size_t));
    return size;
}

static void count_members(struct gangs *gangs)
{
    MAP_FOR_EACH (const struct pod, pod, &gangs->snapshot->objects[KIND_POD]) {
        size_t *size = pod_is_terminating(pod) ? NULL : size_of_gang(gangs, pod);
        if (size && pod->node_name.len)
            ++*size;
    }
}

bool pod_runs_in_a_gang(struct gangs *gangs, const struct pod *pod)
{
    /* A Ray cluster loses all its work with its head. */
    if (str_is(pairs_get(pod->meta.labels, STR("ray.io/node-type")), "head"))
        return true;
    bool are_counted = gangs->sizes.len;
    const size_t *size = size_of_gang(gangs, pod);
    if (size && !are_counted)
        count_members(gangs);
    return size && *size > 1;
}

void gangs_free(struct gangs *gangs)
{
    map_free(&gangs->sizes);
    arena_free(&gangs->arena);
}
