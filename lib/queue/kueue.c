/* Kueue holds a job before it has pods, or keeps them gated, until its Workload has quota. A
 * Workload's own state says whether it does. The figures only say why, and whether that can end. */
#include "admission/priority.h"
#include "queue/ask.h"
#include "queue/kueue_rivals.h"
#include "queue/kueue_workloads.h"
#include "workload/needs.h"

#define PREFIX "kueue.x-k8s.io/"
#define PRIORITY_LABEL PREFIX "priority-class"
#define MIN_PARALLELISM PREFIX "job-min-parallelism"
#define GROUP_SIZE PREFIX "pod-group-total-count"
#define REQUIRED_TOPOLOGY PREFIX "podset-required-topology"

/* These have a Workload for each pod, or for each group of pods, and are never suspended. */
#define SERVING_KINDS PATTERNS("Deployment", "ReplicaSet", "LeaderWorkerSet", "InferenceService")

/* Kueue does not resume these, whoever has stopped them. */
#define PAUSED_BY_PEOPLE PATTERNS("CronJob", "Notebook", "Deployment", "InferenceService")

static void read_kueue(struct hierarchy *hierarchy)
{
    struct kueue kueue = {0};
    kueue_read_queues(hierarchy, &kueue);
    kueue_read_workloads(hierarchy, &kueue);
    kueue_settle(hierarchy);
}

static void check_namespace(struct ticket *ticket, const struct cluster_queue *queue)
{
    struct str namespace = ticket->grounds->job->namespace;
    enum likelihood match = namespace_matches(&queue->queue->hierarchy->queues->namespaces,
                                              &queue->namespaces, namespace);
    if (match == PERHAPS)
        ticket_object(
            ticket, STANDING_UNKNOWN, "namespace unknown",
            "the labels of its namespace, by which ClusterQueue %.*s selects, are unknown",
            STR_ARG(queue->queue->name));
    else if (match == SURELY_NOT && !queue->queue->is_doubtful)
        ticket_bar(ticket, "namespace not allowed",
                   str_format(ticket->grounds->hierarchy->scratch,
                              "ClusterQueue %.*s takes no jobs from namespace %.*s",
                              STR_ARG(queue->queue->name), STR_ARG(namespace)));
}

/* What holds a job whatever it asks for. The LocalQueue may be NULL. */
static void check_queues(struct ticket *ticket, const struct local_queue *local)
{
    if (ticket->queue_name.len == 0) {
        ticket_bar(ticket, "names no queue", STR("it names no LocalQueue"));
        return;
    }
    if (!local) {
        ticket_miss(ticket, &kueue_lists[LOCAL_QUEUES], ticket->queue_name);
        return;
    }
    if (local->is_stopped)
        ticket_bar(ticket, "queue is stopped", STR("that LocalQueue is on hold"));
    if (local->queue)
        ticket_check_open(ticket);
    if (local->cluster_queue)
        check_namespace(ticket, local->cluster_queue);
    else
        ticket_miss(ticket, &kueue_lists[CLUSTER_QUEUES], local->cluster_queue_name);
}

static void take_place(struct ticket *ticket, const struct local_queue *local, size_t place,
                       size_t local_place)
{
    const struct cluster_queue *queue = local->cluster_queue;
    if (local_place && local->line.is_whole) {
        ticket->local_position = amount_of((int64_t)local_place);
        ticket->grounds->ahead = (str_list){local->line.names.items, local_place - 1};
    }
    if (place && queue->line.is_whole && !queue->has_hidden_order) {
        ticket->position = amount_of((int64_t)place);
        ticket->grounds->ahead = (str_list){queue->line.names.items, place - 1};
    }
}

static void check_order(struct ticket *ticket, const struct cluster_queue *queue)
{
    if (!queue->is_strict)
        return;
    if (ticket->position.value > 1)
        ticket_object(ticket, STANDING_HELD, "jobs ahead of it",
                      "ClusterQueue %.*s admits strictly in order, and it is not first",
                      STR_ARG(queue->queue->name));
    else if (!ticket->position.known && (queue->line.workloads.len || !queue->line.is_whole))
        ticket_object(ticket, STANDING_UNKNOWN, "place unknown",
                      "ClusterQueue %.*s admits strictly in order, and its place is unknown",
                      STR_ARG(queue->queue->name));
}

/* Kueue's configuration may turn what pods ask for into other resources. */
static bool is_charge_known(const struct cluster_queue *queue, const struct job *job)
{
    const struct pod *pod = job_sample(job);
    return !queue->has_derived_quota && !(pod && pod_has_claims(pod));
}

static bool is_weighable(const struct kueue_workload *workload)
{
    const struct cluster_queue *queue = workload->request.queue;
    return queue && !queue->queue->is_doubtful &&
           (!workload->is_untried || !queue->has_derived_quota);
}

static void judge_pending(struct ticket *ticket, const struct kueue_workload *workload)
{
    const struct cluster_queue *queue = workload->request.queue;
    check_queues(ticket, workload->local);
    if (workload->local)
        take_place(ticket, workload->local, workload->place, workload->local_place);
    if (workload->is_backing_off)
        ticket_object(ticket, STANDING_HELD, "evicted, backing off",
                      "it was evicted, and Kueue waits before it tries it again");

    if (is_weighable(workload))
        request_weigh(ticket, &workload->request, 1);
    else if (workload->exceeds_quota)
        ticket_object(ticket, STANDING_NEVER, "exceeds its queue",
                      "Kueue says that it needs more than the queue could ever give");
    if (queue)
        check_order(ticket, queue);
    ticket_object(ticket, STANDING_HELD, "not admitted yet", "Kueue has not given it quota yet");
}

static void judge_workload(struct ticket *ticket, const struct kueue_workload *workload)
{
    ticket_enter(ticket, workload->queue_name, workload->queue);
    ticket->grounds->message = workload->message;
    ticket->is_resumed_by_queue = workload->state != WORKLOAD_DEACTIVATED;
    ticket->holds_quota = workload->state >= WORKLOAD_EVICTED;
    ticket_select(ticket, workload->gpu_flavors);
    FOR_EACH (const struct flavor *const, flavor, workload->flavors)
        ticket_tolerate(ticket, *flavor);

    switch (workload->state) {
    case WORKLOAD_PENDING:
        judge_pending(ticket, workload);
        break;
    case WORKLOAD_DEACTIVATED:
        ticket_object(ticket, STANDING_DEACTIVATED, "deactivated",
                      "its Workload %.*s has spec.active set to false",
                      STR_ARG(workload->object->name));
        if (is_weighable(workload))
            request_weigh(ticket, &workload->request, 1);
        break;
    case WORKLOAD_EVICTED:
        ticket_object(ticket, STANDING_HELD, "being evicted",
                      "Kueue is evicting it, and will queue it again");
        break;
    case WORKLOAD_RESERVED:
        ticket_object(ticket, STANDING_HELD, "admission check",
                      "it has quota, and has yet to pass %s%.*s",
                      workload->check.len ? "the admission check " : "its admission checks",
                      STR_ARG(workload->check));
        break;
    case WORKLOAD_ADMITTED:
        break;
    }
}

static bool is_owned_by(const struct meta *object, const struct pod *pod)
{
    FOR_EACH (const struct owner, owner, object->owners)
        if (str_is(owner->kind, "Pod") && str_equal(owner->name, pod->meta.name))
            return true;
    return false;
}

static bool is_sooner(const struct kueue_workload *a, const struct kueue_workload *b)
{
    return a->state != b->state ? a->state < b->state : a->local_place < b->local_place;
}

/* That of its first unplaced pod, if that is admitted. Otherwise the first in line. */
static const struct kueue_workload *deciding_workload(const struct hierarchy *hierarchy,
                                                      const struct job *job)
{
    const struct pod *pod = job->kueue_workloads.len > 1 ? job_sample(job) : NULL;
    const struct kueue_workload *first = NULL;
    FOR_EACH (const struct meta *const, object, job->kueue_workloads) {
        const struct kueue_workload *workload = kueue_workload_of(hierarchy, *object);
        if (workload && workload->state != WORKLOAD_PENDING && pod && is_owned_by(*object, pod))
            return workload;
        if (workload && (!first || is_sooner(workload, first)))
            first = workload;
    }
    return first;
}

static struct amount priority_of(const struct hierarchy *hierarchy, const struct job *job)
{
    if (job_marking(job, PRIORITY_LABEL).len)
        return AMOUNT_UNKNOWN;
    FOR_EACH (const struct pod_set, set, job->missing) {
        struct str class = pod_constraints(set->pod)->priority_class;
        if (class.len)
            return priority_of_class(hierarchy->scratch, hierarchy->snapshot, class);
    }
    return amount_of(0);
}

static size_t place_in(const struct line *line, struct amount priority)
{
    size_t ahead = 0;
    while (ahead < line->workloads.len && line->workloads.items[ahead]->priority >= priority.value)
        ahead++;
    return priority.known || line->workloads.len == 0 ? ahead + 1 : 0;
}

static flavor_list weigh_templates(struct ticket *ticket, const struct cluster_queue *queue,
                                   const struct job *job)
{
    const struct hierarchy *hierarchy = queue->queue->hierarchy;
    bool is_pod_by_pod = str_matches_any(job->owner.kind, SERVING_KINDS);
    struct amount least = amount_parse(job_marking(job, MIN_PARALLELISM));
    struct request whole = {queue, .is_manifest = job->is_manifest && !is_pod_by_pod};
    flavor_list chosen = {0};
    pod_set_list sets = job_unplaced(hierarchy->scratch, job);
    FOR_EACH (const struct pod_set, set, sets) {
        if (!is_pod_by_pod) {
            request_add(&whole, set->pod, kueue_total(hierarchy, set->pod, set->count), set->count,
                        least.value > 0 ? least.value : set->count);
            continue;
        }
        struct request one = {.queue = queue};
        request_add(&one, set->pod, kueue_total(hierarchy, set->pod, 1), 1, 1);
        flavor_list own = request_weigh(ticket, &one, set->count);
        VEC_PUSH_ALL(hierarchy->scratch, &chosen, own);
        if (!job->is_manifest)
            break;
    }
    return is_pod_by_pod ? chosen : request_weigh(ticket, &whole, 1);
}

static void check_flavors(struct ticket *ticket, flavor_list chosen)
{
    FOR_EACH (const struct flavor *const, flavor, chosen)
        if (!(*flavor)->is_in_sight)
            ticket_miss(ticket, &kueue_lists[FLAVORS], (*flavor)->name);
    if (ticket->standing != STANDING_ADMITTED)
        ticket->flavorings.len = 0;
    else if (!ticket_select(ticket, chosen) && ticket->flavorings.len == 0)
        ticket_object(ticket, STANDING_UNKNOWN, "several flavors",
                      "its pods would get different flavors, whose nodes were not checked");
}

static void foresee(struct ticket *ticket, const struct local_queue *local, const struct job *job)
{
    const struct cluster_queue *queue = local->cluster_queue;
    flavor_list chosen = {0};
    if (!is_charge_known(queue, job))
        ticket_object(ticket, STANDING_UNKNOWN, "charge unknown",
                      "what it is charged depends on Kueue's configuration");
    else if (!queue->queue->is_doubtful)
        chosen = weigh_templates(ticket, queue, job);
    if (!job->is_manifest)
        return;

    struct amount priority = priority_of(queue->queue->hierarchy, job);
    take_place(ticket, local, place_in(&queue->line, priority), place_in(&local->line, priority));
    check_order(ticket, queue);
    check_flavors(ticket, chosen);
    if (queue->has_checks)
        ticket_object(ticket, STANDING_UNKNOWN, "admission check",
                      "it would have to pass the admission checks of ClusterQueue %.*s",
                      STR_ARG(queue->queue->name));
    if (job_marking(job, REQUIRED_TOPOLOGY).len)
        ticket_object(ticket, STANDING_UNKNOWN, "topology not checked",
                      "the topology that it asks for was not checked");
    if (ticket->standing == STANDING_ADMITTED)
        ticket->position = ticket->local_position = AMOUNT_UNKNOWN;
}

static bool is_gated(const struct pod *pod)
{
    FOR_EACH (const struct gate, gate, pod_constraints(pod)->gates)
        if (str_is(gate->name, PREFIX "admission"))
            return true;
    return false;
}

/* Kueue's webhook gives a new job that names no queue the LocalQueue "default", if there is one. */
static struct str queue_name_of(const struct hierarchy *hierarchy, const struct job *job)
{
    struct str name =
        str_or(job_marking(job, KUEUE_QUEUE_LABEL), job_marking(job, PREFIX "local-queue-name"));
    if (!name.len && job->is_manifest &&
        kueue_local_queue(hierarchy, job->namespace, STR("default")))
        return STR("default");
    return name;
}

static void judge_without_workload(struct hierarchy *hierarchy, const struct job *job,
                                   struct ticket *ticket)
{
    struct list_status workloads = snapshot_list(hierarchy->snapshot, kueue_workloads.name);
    struct str name = queue_name_of(hierarchy, job);
    if (name.len == 0 || workloads.state == LIST_ABSENT ||
        snapshot_list(hierarchy->snapshot, kueue_lists[LOCAL_QUEUES].name).state == LIST_ABSENT)
        return;
    const struct local_queue *local = kueue_local_queue(hierarchy, job->namespace, name);
    const struct pod *pod = job_sample(job);
    bool has_gate = pod && is_gated(pod);
    ticket_enter(ticket, name, local ? local->queue : NULL);
    ticket->is_resumed_by_queue = !str_matches_any(job->owner.kind, PAUSED_BY_PEOPLE);
    ticket->holds_quota = !job->is_manifest && !job->is_suspended && !has_gate;
    if (ticket->holds_quota)
        return;

    check_queues(ticket, local);
    if (local && local->cluster_queue)
        foresee(ticket, local, job);
    if (job->is_manifest)
        return;
    struct str group_size = job_marking(job, GROUP_SIZE);
    if (group_size.len && list_covers(workloads, job->namespace))
        ticket_object(ticket, STANDING_HELD, "its group is incomplete",
                      "Kueue queues its group only once all %.*s pods of that exist",
                      STR_ARG(group_size));
    else if (list_covers(workloads, job->namespace))
        ticket_object(ticket, STANDING_HELD, "no Workload yet",
                      "Kueue has made no Workload for it");
    else if (has_gate)
        ticket_object(ticket, STANDING_HELD, "not admitted yet", "Kueue keeps its pods gated");
    else
        ticket_miss(ticket, &kueue_workloads, job->owner.name);
}

static void judge(struct hierarchy *hierarchy, const struct job *job, struct ticket *ticket)
{
    const struct kueue_workload *workload = deciding_workload(hierarchy, job);
    if (workload)
        judge_workload(ticket, workload);
    else
        judge_without_workload(hierarchy, job, ticket);
}

static bool has_several_flavors(const struct queue *queue)
{
    for (size_t i = 1; i < queue->resources.len; i++)
        if (str_equal(queue->resources.items[i - 1].name, queue->resources.items[i].name))
            return true;
    return false;
}

/* A job that is admitted as a whole stays so. */
static bool requeues(struct ticket *ticket)
{
    const struct job *job = ticket->grounds->job;
    const struct local_queue *local =
        kueue_local_queue(ticket->grounds->hierarchy, job->namespace, ticket->queue_name);
    if (!local || !job_marking(job, PREFIX "managed").len)
        return false;
    check_queues(ticket, local);
    if (local->cluster_queue && local->cluster_queue->has_checks)
        ticket_object(ticket, STANDING_UNKNOWN, "admission check",
                      "it would have to pass the admission checks again");
    if (has_several_flavors(ticket->queue))
        ticket_object(ticket, STANDING_UNKNOWN, "several flavors",
                      "it may get another flavor, with other nodes");
    return true;
}

static bool is_invoked_by(const struct pod *pod)
{
    return marks_pod(&(struct marks){.labels = PATTERNS(PREFIX "*")}, pod) || is_gated(pod);
}

static bool is_invoked_by_object(const struct unstructured *object)
{
    return str_is(object->list, KUEUE_WORKLOAD_LIST) ||
           pairs_find(object->meta.labels, STR(KUEUE_QUEUE_LABEL));
}

static struct amount stated_length(const struct cluster *cluster, const struct doc *queue)
{
    DOC_FOR_EACH (group, doc_get(queue, "spec.resourceGroups"))
        DOC_FOR_EACH (resource, doc_get(group, "coveredResources"))
            if (resource_is_gpu(cluster, doc_text(resource)))
                return doc_int(doc_get(queue, "status.pendingWorkloads"));
    return amount_of(0);
}

const struct queue_system system_kueue = {
    .name = "kueue",
    .needs = {.api_resources = {kueue_lists, KUEUE_LIST_COUNT},
              .annotations = PATTERNS(MIN_PARALLELISM, GROUP_SIZE, REQUIRED_TOPOLOGY),
              .is_invoked_by = is_invoked_by,
              .is_invoked_by_object = is_invoked_by_object},
    .shared_list = &namespace_list,
    .follow = kueue_follow,
    .read = read_kueue,
    .judge = judge,
    .requeues = requeues,
    .stated_length = stated_length,
    .bound = kueue_bound,
    .charge = kueue_draw,
};
