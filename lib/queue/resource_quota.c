/* A ResourceQuota is no queue: the API server refuses what exceeds it, and nothing waits in it. It
 * is listed because people ask the same of it. */
#include "admission/quota_usage.h"
#include "placement/schedule.h"
#include "queue/ask.h"

/* HAMi's scheduler applies these itself, and the status does not count them. */
#define HAMI_ENTRIES PATTERNS("limits.*/gpumem", "limits.*/gpucores")

/* Of an extended resource, the API server heeds only the requests. */
static bool is_enforced(struct str entry)
{
    return str_matches_any(entry, PATTERNS("requests.*", "*.deviceclass.resource.k8s.io/devices"));
}

static void read_entry(struct queue *queue, const struct quota *quota, const struct doc *hard)
{
    struct str resource = quota_resource(hard->key);
    if (!counts_gpus(queue->hierarchy, resource) ||
        !(is_enforced(hard->key) || str_matches_any(hard->key, HAMI_ENTRIES)))
        return;
    struct allotment *allotment = allotment_of(queue, resource, STR(""));
    if (allotment->is_stated && !is_enforced(hard->key))
        return;
    const struct doc *used = is_enforced(hard->key) ? doc_member(quota->used, hard->key) : NULL;
    allotment->is_stated = true;
    allotment->guaranteed = AMOUNT_UNKNOWN;
    allotment->cap = queue_quantity(queue, resource, hard);
    allotment->used = used ? queue_quantity(queue, resource, used) : AMOUNT_UNKNOWN;
}

static bool keeps_out(const struct queue *queue, const struct quota *quota, const struct job *job)
{
    FOR_EACH (const struct pod_set, set, job->missing) {
        struct pod pod = *set->pod;
        pod.meta.namespace = job->namespace;
        basket asked = basket_of_pod(queue->hierarchy->scratch, &pod);
        FOR_EACH (const struct basket_entry, entry, asked) {
            const struct allotment *allotment = allotment_find(queue, entry->resource, STR(""));
            if (allotment && amount_exceeds(entry->amount, allotment_bound(allotment).left) &&
                quota_covers(quota, &pod))
                return true;
        }
    }
    return false;
}

/* Those whose pods are refused, and for which this quota has too few GPUs left. */
static struct amount count_refused(const struct queue *queue, const struct quota *quota)
{
    const struct hierarchy *hierarchy = queue->hierarchy;
    const job_list *short_jobs = index_get(hierarchy, &resource_quotas, queue->namespace, STR(""));
    int64_t count = 0;
    for (size_t i = 0; short_jobs && i < short_jobs->len; i++)
        count += keeps_out(queue, quota, short_jobs->items[i]);
    for (const char *const *kind = PATTERNS("Job", "Deployment"); *kind; kind++) {
        const char *list = workload_kind_of(STR(""), str_from(*kind))->list.name;
        if (snapshot_withholds(hierarchy->snapshot, list, queue->namespace))
            return AMOUNT_UNKNOWN;
    }
    return snapshot_withholds(hierarchy->snapshot, POD_LIST, queue->namespace) ? AMOUNT_UNKNOWN
                                                                               : amount_of(count);
}

/* Events expire, so a refusal may be missing from a job that nothing else keeps from making pods.
 */
static void note_if_short(struct hierarchy *hierarchy, struct job *job)
{
    if (!job->missing.len || job->is_suspended || (job->gangs.len && !job->refusal.len))
        return;
    job_list *jobs = index_get(hierarchy, &resource_quotas, job->namespace, STR(""));
    if (!jobs)
        jobs = index_put(hierarchy, &resource_quotas, job->namespace, STR(""),
                         ARENA_NEW(hierarchy->arena, job_list));
    VEC_PUSH(hierarchy->arena, jobs, job);
}

static void read_quotas(struct hierarchy *hierarchy)
{
    FOR_EACH (struct job *const, job, hierarchy->queues->jobs->all)
        note_if_short(hierarchy, *job);
    hierarchy->noun = resource_quotas.kind;
    object_list objects = hierarchy_list(hierarchy, &resource_quotas);
    FOR_EACH (const struct meta *, object, objects) {
        arena_reset(hierarchy->scratch);
        struct str namespace = (*object)->namespace;
        struct quota quota =
            quotas_in(hierarchy->scratch, (object_list){object, 1}, namespace).items[0];
        struct queue *queue = hierarchy_add(hierarchy, namespace, (*object)->name);
        size_t before = hierarchy->allotments.len;
        if (quota.hard && quota.hard->type != DOC_OBJECT)
            queue_warn(queue, STR("hard"));
        DOC_FOR_EACH (hard, quota.hard)
            read_entry(queue, &quota, hard);
        if (hierarchy->allotments.len > before)
            queue->waiting_jobs = count_refused(queue, &quota);
    }
}

const struct queue_system system_resource_quota = {
    .name = "resource-quota",
    .needs.api_resources = {&resource_quotas, 1},
    .read = read_quotas,
    .bound = allotment_bound,
};
