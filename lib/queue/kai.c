/* The KAI scheduler holds a pod group against the limit of its queue and of each above it, and one
 * that cannot be preempted against their quotas too. Its order of jobs is not in the API. */
#include "admission/priority.h"
#include "model/pod_group.h"
#include "queue/ask.h"
#include "scheme/slots/resources.h"

#define GPU STR(NVIDIA_GPU)

/* Work of this priority or more is not preempted. */
#define FIRM_PRIORITY 100

#define LIMITS(resource)                                                                           \
    ("spec/resources/" resource "/quota"), ("spec/resources/" resource "/limit")

static const struct api_resource queue_objects = {
    "kai-queues",
    "Queue",
    "queues",
    PATTERNS("scheduling.run.ai/v2"),
    .kept_paths = PATTERNS("spec/parentQueue", LIMITS("gpu"), LIMITS("cpu"), LIMITS("memory"),
                           "status/allocated", "status/allocatedNonPreemptible"),
    .without = "KAI's limits are unknown",
};

/* A queue states plain numbers: of GPUs, of millicores, and of millions of bytes. */
static const struct {
    const char *key;
    struct str resource;
    double unit;
} dimensions[] = {
    {"gpu", STR_INIT(NVIDIA_GPU), ONE},
    {"cpu", STR_INIT("cpu"), 1},
    {"memory", STR_INIT("memory"), 1e6},
};

/* -1 is no bound, and what is left out is 0. */
static struct amount read_number(const struct queue *queue, const struct doc *field, double unit)
{
    double number = 0;
    if (field && (field->type != DOC_NUMBER || !str_to_double(field->text, &number) ||
                  !(number >= 0 || number == -1))) {
        queue_warn(queue, field->key);
        return AMOUNT_UNKNOWN;
    }
    number *= unit;
    return number < 0 || number >= (double)UNBOUNDED.value ? UNBOUNDED
                                                           : amount_of((int64_t)(number + 0.5));
}

static void read_usage(struct queue *queue, const struct doc *resources, bool is_firm)
{
    DOC_FOR_EACH (entry, resources) {
        struct str resource = str_matches(entry->key, "*/gpu") ? GPU : entry->key;
        struct allotment *allotment = allotment_find(queue, resource, STR(""));
        if (!allotment)
            continue;
        struct amount *sum = is_firm ? &allotment->firm : &allotment->used;
        *sum = quota_add(*sum, queue_quantity(queue, entry->key, entry));
    }
}

static void read_queue(struct hierarchy *hierarchy, const struct meta *object)
{
    struct queue *queue = hierarchy_add(hierarchy, STR(""), object->name);
    const struct doc *body = hierarchy_body(hierarchy, object);
    const struct doc *spec = queue_field(queue, body, "spec", DOC_OBJECT);
    const struct doc *resources = queue_field(queue, spec, "resources", DOC_OBJECT);
    queue->parent_name =
        str_copy(hierarchy->arena, doc_text(queue_field(queue, spec, "parentQueue", DOC_STRING)));
    for (size_t i = 0; i < COUNT_OF(dimensions); i++) {
        const struct doc *stated = queue_field(queue, resources, dimensions[i].key, DOC_OBJECT);
        struct allotment *allotment = allotment_of(queue, dimensions[i].resource, STR(""));
        allotment->is_stated = stated || queue->is_doubtful;
        allotment->guaranteed = read_number(queue, doc_get(stated, "quota"), dimensions[i].unit);
        allotment->cap = read_number(queue, doc_get(stated, "limit"), dimensions[i].unit);
        if (queue->is_doubtful)
            allotment->guaranteed = allotment->cap = AMOUNT_UNKNOWN;
        allotment->firm_cap = allotment->guaranteed;
    }
    read_usage(queue, queue_field(queue, body, "status.allocated", DOC_OBJECT), false);
    read_usage(queue, queue_field(queue, body, "status.allocatedNonPreemptible", DOC_OBJECT), true);
    if (snapshot_withholds(hierarchy->snapshot, POD_LIST, STR("")))
        queue->waiting_jobs = AMOUNT_UNKNOWN;
}

/* A share in MiB, a MIG instance and a claim are parts of a card that depend on the node. */
static basket price(struct arena *arena, const struct pod *pod)
{
    basket charged = {0}, asked = basket_of_pod(arena, pod);
    FOR_EACH (const struct basket_entry, entry, asked) {
        if (str_matches(entry->resource, NVIDIA_MIG))
            basket_add(arena, &charged, GPU, AMOUNT_UNKNOWN);
        else
            basket_add(arena, &charged,
                       str_matches(entry->resource, "*/gpu") ? GPU : entry->resource,
                       entry->amount);
    }
    pair_list annotations = pod->meta.annotations;
    struct str fraction = pairs_get(annotations, STR("gpu-fraction"));
    struct amount devices =
        amount_parse(str_or(pairs_get(annotations, STR("gpu-fraction-num-devices")), STR("1")));
    if (fraction.len && devices.value > 0)
        basket_add(arena, &charged, GPU, quota_times(quota_parse(GPU, fraction), devices.value));
    else if (fraction.len || pairs_find(annotations, STR("gpu-memory")) || pod_has_claims(pod))
        basket_add(arena, &charged, GPU, AMOUNT_UNKNOWN);
    return charged;
}

/* Empty if the job is not KAI's, or nothing in sight tells. */
static struct str queue_name_of(const struct hierarchy *hierarchy, const struct job *job)
{
    const struct gang *gang = job_gang(job, GANG_KAI);
    const struct pod *pod = job_sample(job);
    if (!(gang && gang->object) && !(pod && pod_has_kai_scheduler(pod)))
        return (struct str){0};
    struct str name = str_or(gang ? gang->queue : STR(""), job_marking(job, KAI_QUEUE_LABEL));
    enum list_state queues = snapshot_list(hierarchy->snapshot, queue_objects.name).state;
    if (queues == LIST_ABSENT)
        return (struct str){0};
    return name.len || queues == LIST_UNREAD ? name : STR("default-queue");
}

/* The scheduler drops a queue whose parent is missing, with all below it. */
static void check_ancestry(struct queue *queue)
{
    const struct hierarchy *hierarchy = queue->hierarchy;
    const struct queue *top = queue_top(queue);
    if (!top->parent_name.len || hierarchy_find(hierarchy, STR(""), top->parent_name))
        return;
    if (snapshot_list(hierarchy->snapshot, queue_objects.name).state == LIST_READ)
        queue_stop(queue, str_format(hierarchy->arena, "the queue %.*s above it does not exist",
                                     STR_ARG(top->parent_name)));
    else
        queue->is_doubtful = true;
}

static void read_kai(struct hierarchy *hierarchy)
{
    hierarchy->parents_bind = true;
    object_list objects = hierarchy_list(hierarchy, &queue_objects);
    FOR_EACH (const struct meta *const, object, objects)
        read_queue(hierarchy, *object);
    FOR_EACH (struct queue *const, queue, hierarchy->members)
        (*queue)->parent = hierarchy_find(hierarchy, STR(""), (*queue)->parent_name);
    hierarchy_link(hierarchy);
    FOR_EACH (struct queue *const, queue, hierarchy->members)
        check_ancestry(*queue);
    for (size_t i = 0; objects.len && i < hierarchy->queues->jobs->all.len; i++) {
        const struct job *job = hierarchy->queues->jobs->all.items[i];
        struct queue *queue = hierarchy_find(hierarchy, STR(""), queue_name_of(hierarchy, job));
        if (queue && job->placed)
            queue_note_holder(queue, job, price);
    }
    hierarchy_settle(hierarchy);
}

/* The classes that KAI installs, and the kinds that get another than the first by default. */
static const struct {
    const char *name;
    int64_t priority;
    const char *const *kinds;
} classes[] = {
    {"train", 50, NULL},
    {"build-preemptible", 75, NULL},
    {"build", 100, PATTERNS("Notebook")},
    {"inference", 125, PATTERNS("Deployment", "InferenceService")},
};

static struct amount priority_of(const struct hierarchy *hierarchy, const struct job *job,
                                 const struct pod *pod, const struct doc *group)
{
    const struct pod_constraints *spec = pod_constraints(pod);
    struct str class = str_or(doc_text_at(group, "spec.priorityClassName"),
                              str_or(job_marking(job, "priorityClassName"), spec->priority_class));
    for (size_t i = 0; i < COUNT_OF(classes) && !class.len; i++)
        if (str_matches_any(job->owner.kind, classes[i].kinds))
            class = str_from(classes[i].name);
    class = str_or(class, str_from(classes[0].name));

    struct amount priority = priority_of_class(hierarchy->scratch, hierarchy->snapshot, class);
    if (!priority.known && spec->priority && str_equal(class, spec->priority_class))
        priority = amount_of(spec->priority);
    for (size_t i = 0; i < COUNT_OF(classes) && !priority.known; i++)
        if (str_is(class, classes[i].name))
            priority = amount_of(classes[i].priority);
    return priority;
}

static struct amount is_firm(const struct hierarchy *hierarchy, const struct job *job,
                             const struct pod *pod, const struct doc *group)
{
    struct str stated =
        str_or(doc_text_at(group, "spec.preemptibility"), job_marking(job, KAI_PREEMPTIBILITY));
    if (str_matches_any(stated, PATTERNS("preemptible", "non-preemptible")))
        return amount_of(str_is(stated, "non-preemptible"));
    struct amount priority = priority_of(hierarchy, job, pod, group);
    return priority.known ? amount_of(priority.value >= FIRM_PRIORITY) : priority;
}

/* Where the figures cannot tell, the scheduler's last word on the group can. */
static void heed_condition(struct ticket *ticket, const struct doc *condition)
{
    DOC_FOR_EACH (entry, doc_get(condition, "reasons")) {
        struct str reason = doc_text_at(entry, "reason");
        if (str_is(reason, "QueueDoesNotExist"))
            ticket_bar(ticket, "no such queue", STR("KAI says that it does not exist"));
        else if (str_matches_any(reason, PATTERNS("OverLimit", "NonPreemptibleOverQuota")))
            ticket_object(ticket, STANDING_HELD, "over quota",
                          "KAI says that it is over its quota");
    }
    if (condition && ticket->standing == STANDING_UNKNOWN)
        ticket_admit(ticket);
}

static void judge(struct hierarchy *hierarchy, const struct job *job, struct ticket *ticket)
{
    struct str name = queue_name_of(hierarchy, job);
    if (name.len == 0)
        return;
    const struct gang *gang = job_gang(job, GANG_KAI);
    struct queue *queue = hierarchy_find(hierarchy, STR(""), name);
    struct ask ask = ask_of(hierarchy, job, gang, price);
    ticket_enter(ticket, name, queue);
    ticket->holds_quota = !ask.pod;
    if (!ask.pod)
        return;

    const struct doc *group = unstructured_body(hierarchy->scratch, gang ? gang->object : NULL);
    const struct doc *last = NULL;
    DOC_FOR_EACH (condition, doc_get(group, "status.schedulingConditions"))
        last = condition;
    ticket->grounds->message = str_copy(hierarchy->arena, doc_text_at(last, "message"));
    if (!queue) {
        ticket_miss(ticket, &queue_objects, name);
    } else if (queue->has_children) {
        ticket_bar(ticket, "not a leaf queue",
                   STR("it has queues below it, and only those take jobs"));
    } else {
        ticket_check_open(ticket);
        ask_weigh(ticket, &ask, is_firm(hierarchy, job, ask.pod, group));
    }
    if (ticket->standing == STANDING_UNKNOWN)
        heed_condition(ticket, last);
    ticket->holds_quota = job->placed && ticket->standing == STANDING_ADMITTED;
}

static bool is_invoked_by_object(const struct unstructured *object)
{
    return str_is(object->list, pod_group_lists[GANG_KAI].name) ||
           pairs_find(object->meta.labels, STR(KAI_QUEUE_LABEL));
}

/* Who holds a queue shows only in the groups of all namespaces. */
static void follow(const struct snapshot *snapshot, const struct trail *trail,
                   struct wishes *wishes)
{
    (void)snapshot, (void)trail;
    wishes_add(wishes, (struct list_part){.list = &pod_group_lists[GANG_KAI]});
}

const struct queue_system system_kai = {
    .name = "kai",
    .is_open = true,
    .needs = {.api_resources = {&queue_objects, 1},
              .is_invoked_by = pod_has_kai_scheduler,
              .is_invoked_by_object = is_invoked_by_object},
    .shared_list = &priority_classes,
    .follow = follow,
    .read = read_kai,
    .judge = judge,
    .bound = allotment_bound,
};
