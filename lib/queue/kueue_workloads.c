#include "queue/kueue_workloads.h"

#include "model/decode_doc.h"
#include "model/gaps.h"
#include "model/owners.h"
#include "placement/resources.h"
#include "text/timestamp.h"
#include "workload/needs.h"

/* Kueue's own definitions allow fewer. */
#define MAX_POD_SETS 32

/* The scopes of the index. */
static const char passed_over, jobs_by_workload;

static int64_t time_at(const struct doc *object, const char *path, int64_t if_absent)
{
    int64_t seconds;
    return timestamp_parse(doc_text_at(object, path), &seconds) ? seconds : if_absent;
}

static const struct doc *entry_for(const struct doc *body, const char *path, const struct doc *set)
{
    DOC_FOR_EACH (entry, doc_get(body, path))
        if (str_equal(doc_text_at(entry, "name"), doc_text_at(set, "name")))
            return entry;
    return NULL;
}

/* Unknown if it is malformed. */
static struct amount count_at(const struct doc *object, const char *path, int64_t if_absent)
{
    const struct doc *field = doc_get(object, path);
    struct amount count = field ? doc_int(field) : amount_of(if_absent);
    return count.value < 0 || count.value > INT32_MAX ? AMOUNT_UNKNOWN : count;
}

static int64_t reclaimed(const struct doc *body, const struct doc *set)
{
    return count_at(entry_for(body, "status.reclaimablePods", set), "count", 0).value;
}

static bool is_passed_over(const struct hierarchy *hierarchy, struct str resource)
{
    return index_get(hierarchy, &passed_over, resource, STR(""));
}

basket kueue_total(const struct hierarchy *hierarchy, const struct pod *pod, int64_t count)
{
    basket total = {0};
    basket_add_all(hierarchy->scratch, &total, basket_of_pod(hierarchy->scratch, pod), count);
    VEC_KEEP(struct basket_entry, entry, &total, !is_passed_over(hierarchy, entry->resource));
    return total;
}

/* Kueue's configuration is out of sight, but an admission shows what it leaves out and adds. */
static void note_configuration(struct hierarchy *hierarchy, struct cluster_queue *queue,
                               const struct doc *set, const struct doc *flavors)
{
    const struct pod *pod = decode_pod_template(hierarchy->scratch, doc_get(set, "template"));
    basket asked = basket_of_pod(hierarchy->scratch, pod);
    FOR_EACH (const struct basket_entry, entry, asked)
        if (flavors && !doc_member(flavors, entry->resource) &&
            !is_passed_over(hierarchy, entry->resource))
            index_put(hierarchy, &passed_over, entry->resource, STR(""), hierarchy);
    DOC_FOR_EACH (entry, flavors)
        if (queue && str_has_any_of(entry->key, "/") && !pod_has_claims(pod))
            queue->has_derived_quota |=
                !str_list_has(pod_resource_names(hierarchy->scratch, pod), entry->key);
}

/* The stated usage does not shrink as pods finish, and the charge does. */
static void read_assignment(struct hierarchy *hierarchy, struct kueue_workload *workload,
                            const struct doc *body, const struct doc *set, struct str holder)
{
    const struct doc *assigned = entry_for(body, "status.admission.podSetAssignments", set);
    int64_t wanted = count_at(set, "count", 1).value;
    int64_t count = count_at(assigned, "count", wanted).value;
    int64_t left = MAX(MIN(count, wanted - reclaimed(body, set)), 0);
    DOC_FOR_EACH (entry, doc_get(assigned, "flavors")) {
        const struct flavor *flavor = kueue_flavor(hierarchy, doc_text(entry));
        struct amount usage = quota_parse(
            entry->key, doc_text(doc_member(doc_get(assigned, "resourceUsage"), entry->key)));
        struct allotment *allotment =
            workload->queue ? allotment_find(workload->queue, entry->key, flavor->name) : NULL;
        if (allotment)
            allotment_hold(allotment, holder,
                           quota_times(amount_div(usage, amount_of(count)), left));
        if (flavor->tolerations.len)
            VEC_PUSH(hierarchy->arena, &workload->flavors, flavor);
        if (allotment && allotment->is_gpu)
            VEC_PUSH(hierarchy->arena, &workload->gpu_flavors, flavor);
    }
    note_configuration(hierarchy, workload->queue ? workload->queue->own : NULL, set,
                       doc_get(assigned, "flavors"));
}

static void read_checks(struct arena *arena, struct kueue_workload *workload,
                        const struct doc *body)
{
    DOC_FOR_EACH (check, doc_get(body, "status.admissionChecks")) {
        if (workload->check.len || str_is(doc_text_at(check, "state"), "Ready"))
            continue;
        workload->check = str_copy(arena, doc_text_at(check, "name"));
        workload->message = str_copy(arena, doc_text_at(check, "message"));
    }
}

static void read_request(struct hierarchy *hierarchy, struct kueue_workload *workload,
                         const struct doc *body, const struct doc *set)
{
    struct arena *scratch = hierarchy->scratch;
    const struct pod *pod = decode_pod_template(scratch, doc_get(set, "template"));
    const struct doc *stated = entry_for(body, "status.resourceRequests", set);
    int64_t count = count_at(set, "count", 1).value - reclaimed(body, set);
    count = MAX(count, 0);
    workload->is_untried |= !stated;
    request_add(&workload->request, pod,
                stated ? basket_read(scratch, doc_get(stated, "resources"))
                       : kueue_total(hierarchy, pod, count),
                count, count_at(set, "minCount", count).value);
}

static void join_lines(struct hierarchy *hierarchy, struct kueue_workload *workload,
                       const struct doc *body)
{
    const struct doc *evicted = kueue_condition(body, "Evicted", "True");
    bool starts_over = str_matches_any(doc_text_at(evicted, "reason"),
                                       PATTERNS("PodsReadyTimeout", "AdmissionCheck"));
    workload->priority = doc_int(doc_get(body, "spec.priority")).value;
    workload->queued_at =
        time_at(starts_over ? evicted : NULL, "lastTransitionTime", workload->object->created_at);
    workload->uid = str_copy(hierarchy->arena, doc_text_at(body, "metadata.uid"));
    workload->is_backing_off =
        kueue_condition(body, "Requeued", "False") ||
        time_at(body, "status.requeueState.requeueAt", 0) > hierarchy->snapshot->now;

    struct local_queue *local = workload->local;
    if (!local || local->is_stopped)
        return;
    VEC_PUSH(hierarchy->arena, &local->line.workloads, workload);
    if (local->cluster_queue)
        VEC_PUSH(hierarchy->arena, &local->cluster_queue->line.workloads, workload);
}

static enum workload_state state_of(const struct doc *body)
{
    const struct doc *active = doc_get(body, "spec.active");
    bool is_admitted = kueue_condition(body, "Admitted", "True");
    if (active && !doc_is_true(active))
        return WORKLOAD_DEACTIVATED;
    if (!is_admitted && !kueue_condition(body, "QuotaReserved", "True"))
        return WORKLOAD_PENDING;
    if (kueue_condition(body, "Evicted", "True"))
        return WORKLOAD_EVICTED;
    return is_admitted ? WORKLOAD_ADMITTED : WORKLOAD_RESERVED;
}

static bool is_malformed(const struct doc *body)
{
    size_t count = 0;
    DOC_FOR_EACH (set, doc_get(body, "spec.podSets"))
        if (set->type != DOC_OBJECT || !count_at(set, "count", 1).known ||
            !count_at(set, "minCount", 1).known || count++ == MAX_POD_SETS)
            return true;
    return count == 0;
}

static struct str name_of(struct arena *arena, const struct meta *object, const struct job *job)
{
    if (job && job->kueue_workloads.len == 1)
        return job_key(arena, job);
    const struct owner *pod = owner_of_kind(object, "Pod");
    return str_format(arena, "%.*s/%s/%.*s", STR_ARG(object->namespace), pod ? "pod" : "workload",
                      STR_ARG(pod ? pod->name : object->name));
}

static void read_pod_sets(struct hierarchy *hierarchy, struct kueue_workload *workload,
                          const struct doc *body, const struct job *job)
{
    if (workload->is_malformed) {
        gaps_format(hierarchy->arena, &hierarchy->queues->gaps,
                    "the Workload %.*s/%.*s has malformed podSets, so what it needs is unknown",
                    STR_ARG(workload->object->namespace), STR_ARG(workload->object->name));
        return;
    }
    bool has_quota = doc_get(body, "status.admission") && workload->state != WORKLOAD_PENDING;
    struct str holder = job && has_quota ? job_key(hierarchy->arena, job) : workload->name;
    if (!has_quota && workload->local)
        workload->request.queue = workload->local->cluster_queue;
    DOC_FOR_EACH (set, doc_get(body, "spec.podSets")) {
        if (has_quota)
            read_assignment(hierarchy, workload, body, set, holder);
        else if (workload->request.queue)
            read_request(hierarchy, workload, body, set);
    }
}

static void read_workload(struct hierarchy *hierarchy, const struct meta *object)
{
    struct arena *arena = hierarchy->arena;
    const struct doc *body = hierarchy_body(hierarchy, object);
    if (kueue_condition(body, "Finished", "True"))
        return;
    const struct job *job =
        index_get(hierarchy, &jobs_by_workload, object->namespace, object->name);
    const struct doc *refusal = kueue_condition(body, "QuotaReserved", "False");
    const struct doc *eviction = kueue_condition(body, "Evicted", "True");
    struct str queue_name = str_copy(arena, doc_text_at(body, "spec.queueName"));
    struct local_queue *local = kueue_local_queue(hierarchy, object->namespace, queue_name);
    struct queue *holding =
        hierarchy_find(hierarchy, STR(""), doc_text_at(body, "status.admission.clusterQueue"));
    enum workload_state state = state_of(body);
    /* A deactivated one may keep the refusal of its time in the line. */
    const struct doc *last_word = state == WORKLOAD_PENDING && refusal ? refusal : eviction;

    struct kueue_workload *workload = ARENA_NEW(arena, struct kueue_workload);
    *workload = (struct kueue_workload){
        .object = object,
        .name = name_of(arena, object, job),
        .state = state,
        .queue_name = queue_name,
        .local = local,
        .queue = holding || !local ? holding : local->queue,
        .message = str_copy(arena, doc_text_at(last_word, "message")),
        .is_malformed = is_malformed(body),
        .exceeds_quota = str_is(doc_text_at(refusal, "reason"), "ExceedsMaxQuota"),
    };
    index_put(hierarchy, &kueue_workloads, object->namespace, object->name, workload);
    read_pod_sets(hierarchy, workload, body, job);
    if (state == WORKLOAD_RESERVED)
        read_checks(arena, workload, body);
    if (state == WORKLOAD_PENDING)
        join_lines(hierarchy, workload, body);
}

static int compare_waiting(const void *a, const void *b)
{
    const struct kueue_workload *first = *(struct kueue_workload *const *)a;
    const struct kueue_workload *second = *(struct kueue_workload *const *)b;
    int order = COMPARE(second->priority, first->priority);
    order = order ? order : COMPARE(first->queued_at, second->queued_at);
    order = order ? order : str_compare(first->uid, second->uid);
    return order ? order : meta_compare(first->object, second->object);
}

/* A status lags, so it is believed only where the lists may lack something: a plain file does not
 * say whether it has all namespaces. */
static bool is_whole(const struct snapshot *snapshot, const struct line *line, struct str namespace)
{
    struct list_status workloads = snapshot_list(snapshot, kueue_workloads.name);
    struct list_status locals = snapshot_list(snapshot, kueue_lists[LOCAL_QUEUES].name);
    bool lacks_some = amount_exceeds(line->stated_length, amount_of((int64_t)line->workloads.len));
    if (list_covers(workloads, namespace) && list_covers(locals, namespace))
        return snapshot->context.len || !lacks_some;
    return line->stated_length.known ? !lacks_some : workloads.state == LIST_UNREAD;
}

static void form_line(const struct hierarchy *hierarchy, struct line *line, struct str namespace)
{
    line->is_whole = is_whole(hierarchy->snapshot, line, namespace);
    VEC_SORT(&line->workloads, compare_waiting);
    FOR_EACH (struct kueue_workload *const, workload, line->workloads) {
        VEC_PUSH(hierarchy->arena, &line->names, (*workload)->name);
        *(namespace.len ? &(*workload)->local_place : &(*workload)->place) = line->names.len;
    }
}

static void lose_count(struct queue *queue)
{
    for (; queue; queue = queue->parent)
        queue->waiting_jobs = AMOUNT_UNKNOWN;
}

static bool has_admission(const struct meta *object)
{
    return str_contains(((const struct unstructured *)object)->body, STR("\"podSetAssignments\""));
}

/* Those with quota come first, since they show which resources Kueue passes over. */
void kueue_read_workloads(struct hierarchy *hierarchy, struct kueue *kueue)
{
    FOR_EACH (struct job *const, job, hierarchy->queues->jobs->all)
        FOR_EACH (const struct meta *const, object, (*job)->kueue_workloads)
            index_put(hierarchy, &jobs_by_workload, (*object)->namespace, (*object)->name, *job);
    object_list objects =
        snapshot_objects(hierarchy->arena, hierarchy->snapshot, kueue_workloads.name);
    FOR_EACH (const struct meta *const, object, objects)
        if (has_admission(*object))
            read_workload(hierarchy, *object);
    FOR_EACH (const struct meta *const, object, objects)
        if (!has_admission(*object))
            read_workload(hierarchy, *object);

    FOR_EACH (struct cluster_queue *const, queue, kueue->cluster_queues) {
        form_line(hierarchy, &(*queue)->line, STR(""));
        if (!(*queue)->line.is_whole)
            lose_count((*queue)->queue);
    }
    FOR_EACH (struct local_queue *const, local, kueue->local_queues) {
        form_line(hierarchy, &(*local)->line, (*local)->namespace);
        if (!(*local)->line.is_whole && !(*local)->cluster_queue)
            lose_count((*local)->queue);
    }
}

const struct kueue_workload *kueue_workload_of(const struct hierarchy *hierarchy,
                                               const struct meta *object)
{
    return index_get(hierarchy, &kueue_workloads, object->namespace, object->name);
}
