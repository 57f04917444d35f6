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
            if (str_is(doc_text(doc_get(condition, "type")), "DisruptionTarget"))
                return doc_text(doc_get(rule, "action"));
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

int64_t replacements_left(struct arena *scratch, const struct snapshot *snapshot,
                          const struct pod *pod)
{
    /* Argo and Tekton run a step once. */
    const struct owner *owner = controller_of(pod);
    if (!owner || str_matches_any(owner->kind, PATTERNS("Workflow", "TaskRun")))
        return 0;
    bool is_of_job = owner_is_of(owner, &workload_kind_of(STR("batch/v1"), STR("Job"))->list);
    const struct meta *job = is_of_job ? controller_object(snapshot, pod) : NULL;
    return job ? retries_left(unstructured_body(scratch, job)) : INT64_MAX;
}

bool controller_names_a_node(struct arena *scratch, const struct snapshot *snapshot,
                             const struct pod *pod)
{
    const struct doc *controller = unstructured_body(scratch, controller_object(snapshot, pod));
    return doc_text(doc_get(controller, "spec.template.spec.nodeName")).len;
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
