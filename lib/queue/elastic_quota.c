/* ElasticQuotas. Those of scheduler-plugins bind one namespace each, and share the sum of their
 * guarantees. Koordinator's form a tree, and took over the API group that scheduler-plugins used
 * until v0.24. Both are applied by a scheduler, so they bind only the pods of that one. */
#include "codec/json.h"
#include "queue/ask.h"
#include "scheme/shares/koordinator_request.h"

#define KOORD "quota.scheduling.koordinator.sh"
#define QUOTA_LABEL STR(KOORD "/name")
#define KOORD_ROOT "koordinator-root-quota"
#define KOORD_DEFAULT "koordinator-default-quota"

/* A scheduler's message on a pod has one of these if a quota refused it. */
#define PLUGIN_WORD "ElasticQuota"
#define KOORD_WORD "quotaName"

#define ELASTIC_QUOTAS(name, version, ...)                                                         \
    {                                                                                              \
        name, "ElasticQuota", "elasticquotas", PATTERNS(version),                                  \
            .kept_paths = PATTERNS(__VA_ARGS__), .is_namespaced = true,                            \
            .without = "not all ElasticQuotas are known"                                           \
    }

/* A '*' stands for the '/' of a key, which would end it here. */
#define ANNOTATION(name) ("metadata/annotations/" KOORD "*" name)
#define QUOTA_PATHS "spec/min", "spec/max", "status/used"

static const struct api_resource plugin_quotas =
    ELASTIC_QUOTAS("elastic-quotas", "scheduling.x-k8s.io/v1alpha1", QUOTA_PATHS);
static const struct api_resource koordinator_quotas = ELASTIC_QUOTAS(
    "koordinator-elastic-quotas", "scheduling.sigs.k8s.io/v1alpha1", QUOTA_PATHS,
    ("metadata/labels/" KOORD "*parent"), ANNOTATION("runtime"), ANNOTATION("request"),
    ANNOTATION("non-preemptible-used"), ANNOTATION("namespaces"));

struct quotas {
    const struct api_resource *list;
    bool are_koordinators;
};

/* The scopes of the index. */
static const char by_name, by_namespace;

static struct str marking(const struct doc *body, const char *path, struct str key)
{
    return doc_text(doc_member(doc_get(body, path), key));
}

static const struct doc *annotation(const struct queue *queue, const struct doc *body,
                                    struct str key)
{
    return json_try_parse(queue->hierarchy->scratch, marking(body, "metadata.annotations", key));
}

/* Koordinator gives a quota no more than its pods ask for, so only a runtime below that is a bound.
 * It heeds only the resources that max names. */
static void read_koordinators(struct queue *queue, const struct doc *body)
{
    struct hierarchy *hierarchy = queue->hierarchy;
    const struct doc *runtime = annotation(queue, body, STR(KOORD "/runtime"));
    const struct doc *request = annotation(queue, body, STR(KOORD "/request"));
    DOC_FOR_EACH (max, doc_get(body, "spec.max")) {
        struct allotment *allotment = allotment_of(queue, max->key, STR(""));
        struct amount share = quota_parse(max->key, doc_text(doc_member(runtime, max->key)));
        struct amount asked = quota_parse(max->key, doc_text(doc_member(request, max->key)));
        if (share.known && (!request || amount_exceeds(asked, share)))
            allotment->share = share;
        if (doc_member(doc_get(body, "spec.min"), max->key))
            allotment->firm_cap = allotment->guaranteed;
    }
    queue_state(queue, annotation(queue, body, STR(KOORD "/non-preemptible-used")),
                ALLOTMENT(firm));
    queue->parent_name =
        str_copy(hierarchy->arena, marking(body, "metadata.labels", STR(KOORD "/parent")));

    index_put(hierarchy, &by_name, queue->name, STR(""), queue);
    if (str_equal(queue->name, queue->namespace))
        index_put(hierarchy, &by_namespace, queue->namespace, STR(""), queue);
    DOC_FOR_EACH (entry, annotation(queue, body, STR(KOORD "/namespaces"))) {
        VEC_PUSH(hierarchy->arena, &queue->users, str_copy(hierarchy->arena, doc_text(entry)));
        if (!index_get(hierarchy, &by_namespace, doc_text(entry), STR("")))
            index_put(hierarchy, &by_namespace, doc_text(entry), STR(""), queue);
    }
}

/* A max that leaves out CPU or memory allows none. A second quota in a namespace is ignored. */
static void read_plugins(struct queue *queue, const struct doc *body)
{
    const struct doc *max = doc_get(body, "spec.max");
    for (const char *const *name = PATTERNS("cpu", "memory"); max && *name; name++)
        if (!doc_get(max, *name) && !queue->is_doubtful)
            allotment_of(queue, str_from(*name), STR(""))->cap = amount_of(0);
    if (!index_get(queue->hierarchy, queue->hierarchy->own, queue->namespace, STR("")))
        index_put(queue->hierarchy, queue->hierarchy->own, queue->namespace, STR(""), queue);
}

static void read_quota(struct hierarchy *hierarchy, const struct meta *object)
{
    const struct quotas *quotas = hierarchy->own;
    struct queue *queue = hierarchy_add(hierarchy, object->namespace, object->name);
    const struct doc *body = hierarchy_body(hierarchy, object);
    const struct doc *spec = queue_field(queue, body, "spec", DOC_OBJECT);
    queue_state(queue, queue_field(queue, spec, "min", DOC_OBJECT), ALLOTMENT(guaranteed));
    queue_state(queue, queue_field(queue, spec, "max", DOC_OBJECT), ALLOTMENT(cap));
    queue_state(queue, queue_field(queue, body, "status.used", DOC_OBJECT), ALLOTMENT(used));
    if (quotas->are_koordinators)
        read_koordinators(queue, body);
    else
        read_plugins(queue, body);
    if (snapshot_withholds(hierarchy->snapshot, POD_LIST, queue->namespace))
        queue->waiting_jobs = AMOUNT_UNKNOWN;
}

static bool are_all_in_sight(const struct hierarchy *hierarchy)
{
    const struct quotas *quotas = hierarchy->own;
    return snapshot_list(hierarchy->snapshot, quotas->list->name).state == LIST_READ;
}

static void find_parents(struct hierarchy *hierarchy)
{
    FOR_EACH (struct queue *const, member, hierarchy->members) {
        struct queue *queue = *member;
        if (queue->parent_name.len == 0 || str_is(queue->parent_name, KOORD_ROOT))
            continue;
        queue->parent = index_get(hierarchy, &by_name, queue->parent_name, STR(""));
        queue->is_doubtful |= !queue->parent;
    }
}

static void form_pool(struct hierarchy *hierarchy)
{
    queue_list quotas = hierarchy->members;
    struct queue *pool = hierarchy_add(hierarchy, COHORTS, STR("(shared)"));
    pool->title = STR("the pool of all ElasticQuotas");
    FOR_EACH (struct queue *const, quota, quotas) {
        pool->is_doubtful |= (*quota)->is_doubtful;
        (*quota)->parent = are_all_in_sight(hierarchy) ? pool : NULL;
        (*quota)->is_doubtful |= !(*quota)->parent;
    }
}

static bool is_refused_by_quota(const struct pod *pod)
{
    return pod_was_refused_for(pod, PLUGIN_WORD) || pod_was_refused_for(pod, KOORD_WORD);
}

/* Either scheduler may run under any name, even in place of the default one. */
static enum likelihood applies_to(const struct quotas *quotas, const struct pod *pod)
{
    const struct condition *tried = condition_find(pod_progress(pod)->conditions, "PodScheduled");
    bool is_koordinator = str_is(pod->scheduler_name, KOORD_SCHEDULER);
    if (is_refused_by_quota(pod))
        return SURELY;
    if (pod_has_batch_scheduler(pod) || (is_koordinator && !quotas->are_koordinators))
        return SURELY_NOT;
    if (quotas->are_koordinators ? is_koordinator : !pod_has_default_scheduler(pod))
        return SURELY;
    if (quotas->are_koordinators && !pairs_find(pod->meta.labels, QUOTA_LABEL))
        return SURELY_NOT;
    return tried && str_is(tried->reason, "Unschedulable") ? SURELY_NOT : PERHAPS;
}

static struct queue *quota_of(const struct hierarchy *hierarchy, const struct job *job)
{
    const struct quotas *quotas = hierarchy->own;
    const struct pod *pod = job_sample(job);
    if (!quotas->are_koordinators || !pod)
        return index_get(hierarchy, quotas, job->namespace, STR(""));
    struct str name = pairs_get(pod->meta.labels, QUOTA_LABEL);
    struct queue *queue = name.len ? index_get(hierarchy, &by_name, name, STR(""))
                                   : index_get(hierarchy, &by_namespace, job->namespace, STR(""));
    return queue || !are_all_in_sight(hierarchy)
               ? queue
               : index_get(hierarchy, &by_name, STR(KOORD_DEFAULT), STR(""));
}

/* Nothing in the objects need say whose they are, if the API group is the one that both have used.
 */
static bool shows_koordinator(const struct hierarchy *hierarchy, object_list objects)
{
    FOR_EACH (const struct meta *const, object, objects)
        if (str_contains(((const struct unstructured *)*object)->body, STR(KOORD)) ||
            str_matches((*object)->name, "koordinator-*"))
            return true;
    MAP_FOR_EACH (const struct pod, pod, &hierarchy->snapshot->objects[KIND_POD])
        if (str_is(pod->scheduler_name, KOORD_SCHEDULER))
            return true;
    return objects.len == 0;
}

static void read_quotas(struct hierarchy *hierarchy)
{
    const struct api_resource *list = hierarchy->system->needs.api_resources.items;
    object_list objects = hierarchy_list(hierarchy, list);
    struct quotas *quotas = hierarchy->own = ARENA_NEW(hierarchy->arena, struct quotas);
    *quotas =
        (struct quotas){list, list == &koordinator_quotas && shows_koordinator(hierarchy, objects)};
    hierarchy->parents_bind = true;
    hierarchy->noun = list->kind;
    if (objects.len == 0)
        return;

    FOR_EACH (const struct meta *const, object, objects)
        read_quota(hierarchy, *object);
    if (quotas->are_koordinators)
        find_parents(hierarchy);
    else
        form_pool(hierarchy);
    hierarchy_link(hierarchy);
    FOR_EACH (struct job *const, job, hierarchy->queues->jobs->all) {
        struct queue *queue = (*job)->placed ? quota_of(hierarchy, *job) : NULL;
        if (queue &&
            (!quotas->are_koordinators || applies_to(quotas, job_sample(*job)) != SURELY_NOT))
            queue_note_holder(queue, *job, basket_of_pod);
    }
    hierarchy_settle(hierarchy);
}

/* All quotas together may use no more than the sum of their guarantees. */
static struct bound bound_of(const struct allotment *allotment)
{
    if (!allotment->queue->is_cohort)
        return allotment_bound(allotment);
    struct amount sum = allotment->queue->is_doubtful ? AMOUNT_UNKNOWN : allotment->promised;
    return (struct bound){allotment, sum, allotment->used, quota_excess(sum, allotment->used),
                          ", the sum of their min"};
}

/* Koordinator's webhook has yet to rewrite the resources of a pod that is to come. */
static basket price_to_come(struct arena *arena, const struct pod *pod)
{
    return basket_of_pod(arena, koord_mutated(arena, pod));
}

static void weigh(struct hierarchy *hierarchy, const struct job *job, struct ticket *ticket)
{
    const struct quotas *quotas = hierarchy->own;
    const struct gang *gang = job_gang(job, GANG_COSCHEDULING);
    bool is_to_come = quotas->are_koordinators && job->pods.len == 0;
    gang = gang ? gang : job_gang(job, GANG_KOORDINATOR);
    struct ask ask = ask_of(hierarchy, job, gang, is_to_come ? price_to_come : basket_of_pod);
    if (!ask.pod)
        return;
    /* To scheduler-plugins, what no quota names is guaranteed to none. */
    for (size_t i = 0; !quotas->are_koordinators && i < ask.next.len; i++)
        allotment_of(ticket->grounds->queue, ask.next.items[i].resource, STR(""));
    bool is_firm = quotas->are_koordinators &&
                   str_is(pairs_get(ask.pod->meta.labels, STR(KOORD "/preemptible")), "false");
    ask_weigh(ticket, &ask, amount_of(is_firm));
}

/* Whether the pod shows that it has a quota, which may then be among those out of sight. */
static bool may_have_hidden_quota(const struct hierarchy *hierarchy, const struct pod *pod)
{
    const struct quotas *quotas = hierarchy->own;
    struct list_status list = snapshot_list(hierarchy->snapshot, quotas->list->name);
    if (!quotas->are_koordinators)
        return !list_covers(list, pod->meta.namespace) && pod_was_refused_for(pod, PLUGIN_WORD);
    return !list_covers(list, STR("")) &&
           (pod_was_refused_for(pod, KOORD_WORD) || pairs_find(pod->meta.labels, QUOTA_LABEL));
}

/* Where the figures cannot tell, the scheduler's last word on the pod can. */
static void heed_scheduler(struct ticket *ticket, const struct pod *pod)
{
    ticket->grounds->message =
        condition_find(pod_progress(pod)->conditions, "PodScheduled")->message;
    if (ticket->standing == STANDING_UNKNOWN || (ticket->queue && ticket->queue->is_doubtful))
        ticket_object(ticket, STANDING_HELD, "over quota",
                      "its scheduler says that it is over its quota");
}

static void judge(struct hierarchy *hierarchy, const struct job *job, struct ticket *ticket)
{
    const struct quotas *quotas = hierarchy->own;
    const struct pod *pod = job_sample(job);
    enum likelihood applies = pod ? applies_to(quotas, pod) : SURELY_NOT;
    if (applies == SURELY_NOT)
        return;
    struct queue *queue = quota_of(hierarchy, job);
    if (!queue && !may_have_hidden_quota(hierarchy, pod))
        return;

    ticket_enter(ticket, queue ? queue->name : pairs_get(pod->meta.labels, QUOTA_LABEL), queue);
    if (queue)
        weigh(hierarchy, job, ticket);
    else if (job_state(job) != JOB_RUNNING)
        ticket_miss(ticket, quotas->list, ticket->queue_name);
    if (applies == PERHAPS &&
        (ticket->standing == STANDING_HELD || ticket->standing == STANDING_NEVER)) {
        ticket_admit(ticket);
        ticket_object(ticket, STANDING_UNKNOWN, "quota may apply",
                      "it exceeds that ElasticQuota, which its scheduler may or may not apply");
    }
    if (is_refused_by_quota(pod))
        heed_scheduler(ticket, pod);
    ticket->holds_quota = job->placed && ticket->standing == STANDING_ADMITTED;
}

static bool is_invoked_by(const struct pod *pod)
{
    return is_refused_by_quota(pod) ||
           (!pod_has_default_scheduler(pod) && !pod_has_batch_scheduler(pod)) ||
           marks_pod(&(struct marks){.labels = PATTERNS(KOORD "/*")}, pod);
}

#define ELASTIC_QUOTA_SYSTEM(list)                                                                 \
    {                                                                                              \
        .name = "elastic-quota",                                                                   \
        .needs = {.api_resources = {&(list), 1}, .is_invoked_by = is_invoked_by},                  \
        .binds_namespaces = true, .read = read_quotas, .judge = judge, .bound = bound_of,          \
    }

const struct queue_system system_elastic_quota = ELASTIC_QUOTA_SYSTEM(plugin_quotas);
const struct queue_system system_koordinator = ELASTIC_QUOTA_SYSTEM(koordinator_quotas);
