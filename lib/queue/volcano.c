/* Volcano holds a pod group against its queue twice: its minResources before it lets the group in,
 * which is when most jobs get their pods, and then each pod as it places it. Its order of jobs
 * depends on shares that are not in the API. */
#include "queue/ask.h"
#include "queue/volcano_shares.h"

#define QUEUE_ANNOTATION "scheduling.volcano.sh/queue-name"

enum {
    QUEUES,
    CONFIG_MAPS,
    EVENTS,
};

#define SETTING(path) ("data/volcano-scheduler.conf/" YAML_TEXT "/" path)

static const struct api_resource lists[] = {
    [QUEUES] = {"volcano-queues", "Queue", "queues", PATTERNS("scheduling.volcano.sh/v1beta1"),
                .kept_paths =
                    PATTERNS("spec/capability", "spec/deserved", "spec/guarantee/resource",
                             "spec/parent", "spec/weight", "status/allocated", "status/inqueue",
                             "status/pending", "status/state"),
                .without = "Volcano's limits are unknown"},
    [CONFIG_MAPS] = {"volcano-scheduler-config", "ConfigMap", "configmaps", PATTERNS("v1"),
                     .object_name = "volcano-scheduler-configmap",
                     .kept_paths = PATTERNS(SETTING("actions"), SETTING("tiers/plugins/name"),
                                            SETTING("tiers/plugins/enableHierarchy")),
                     .without = "Volcano is taken to have its default plugins"},
    [EVENTS] = {"volcano-events", "Event", "events", PATTERNS("v1"),
                .kept_paths = PATTERNS("involvedObject/name", "reason", "message", "lastTimestamp"),
                .field_selector = "involvedObject.kind=PodGroup,reason=Unschedulable",
                .filter_path = "involvedObject/kind", .filter_values = PATTERNS("PodGroup"),
                .is_namespaced = true},
};

/* A PodGroup. */
struct group {
    bool is_let_in;
    bool is_inqueue; /* let in, and not yet placed */
    basket least;    /* its minResources */
    struct str message;
    struct str told_at; /* of the event that the message is from */
};

static void read_queue(struct hierarchy *hierarchy, const struct meta *object)
{
    struct queue *queue = hierarchy_add(hierarchy, STR(""), object->name);
    const struct doc *body = hierarchy_body(hierarchy, object);
    const struct doc *spec = queue_field(queue, body, "spec", DOC_OBJECT);
    const struct doc *guarantee = queue_field(queue, spec, "guarantee", DOC_OBJECT);
    struct volcano_queue *own = queue->own = ARENA_NEW(hierarchy->arena, struct volcano_queue);
    own->weight = doc_int(doc_get(spec, "weight")).value;
    own->weight = MAX(own->weight, 1);
    queue->parent_name =
        str_copy(hierarchy->arena, doc_text(queue_field(queue, spec, "parent", DOC_STRING)));
    queue_state(queue, queue_field(queue, spec, "capability", DOC_OBJECT), ALLOTMENT(cap));
    queue_state(queue, queue_field(queue, guarantee, "resource", DOC_OBJECT),
                ALLOTMENT(guaranteed));
    queue_state(queue, queue_field(queue, body, "status.allocated", DOC_OBJECT), ALLOTMENT(used));
    DOC_FOR_EACH (entry, queue_field(queue, spec, "deserved", DOC_OBJECT))
        allotment_of(queue, entry->key, STR(""))->is_stated = true;
    for (const char *const *name = PATTERNS("cpu", "memory"); *name; name++) {
        struct allotment *allotment = allotment_find(queue, str_from(*name), STR(""));
        if (allotment && allotment->cap.known && allotment->cap.value == 0)
            allotment->cap = UNBOUNDED; /* as the scheduler reads it */
    }

    /* The guarantees of the others bound it too. */
    queue->is_doubtful |= list_is_cut_short(snapshot_list(hierarchy->snapshot, lists[QUEUES].name));

    struct str state = doc_text_at(body, "status.state");
    if (state.len && !str_is(state, "Open"))
        queue_stop(queue, str_format(hierarchy->arena, "its state is %.*s", STR_ARG(state)));
    bool sees_groups = list_covers(
        snapshot_list(hierarchy->snapshot, pod_group_lists[GANG_VOLCANO].name), STR(""));
    own->hides_inqueue = !sees_groups && doc_int(doc_get(body, "status.inqueue")).value;
    if (!sees_groups && doc_int(doc_get(body, "status.pending")).value)
        queue->waiting_jobs = AMOUNT_UNKNOWN;
}

static struct group *group_of(const struct hierarchy *hierarchy, const struct gang *gang)
{
    return gang ? index_get(hierarchy, lists, gang->namespace, gang->name) : NULL;
}

static struct group *read_group(struct hierarchy *hierarchy, const struct gang *gang)
{
    const struct volcano *volcano = hierarchy->own;
    const struct doc *body = hierarchy_body(hierarchy, gang->object);
    struct str phase = doc_text_at(body, "status.phase");
    struct group *group = ARENA_NEW(hierarchy->arena, struct group);
    group->is_let_in = !volcano->enqueues || (phase.len && !str_is(phase, "Pending"));
    group->is_inqueue = str_is(phase, "Inqueue");
    group->least = basket_read(hierarchy->arena, doc_get(body, "spec.minResources"));
    /* The controller repeats each under the names that a ResourceQuota has for it. */
    VEC_KEEP(struct basket_entry, entry, &group->least,
             !str_matches_any(entry->resource, PATTERNS("requests.*", "limits.*", "count/*")));
    DOC_FOR_EACH (condition, doc_get(body, "status.conditions"))
        if (str_is(doc_text_at(condition, "type"), "Unschedulable") && !str_is(phase, "Running"))
            group->message = str_copy(hierarchy->arena, doc_text_at(condition, "message"));
    return index_put(hierarchy, lists, gang->namespace, gang->name, group);
}

static void add_upwards(struct allotment *allotment, size_t member, struct amount more)
{
    for (; allotment; allotment = allotment->parent) {
        struct amount *sum = (struct amount *)((char *)allotment + member);
        *sum = quota_add(*sum, more);
    }
}

static void count_group(struct queue *queue, const struct gang *gang, const struct group *group)
{
    struct hierarchy *hierarchy = queue->hierarchy;
    struct arena *scratch = hierarchy->scratch;
    basket placed = {0}, pending = {0};
    FOR_EACH (const struct pod *const, member, gang->members)
        basket_add_all(scratch, (*member)->node_name.len ? &placed : &pending,
                       basket_of_pod(scratch, *member), 1);
    ((struct volcano_queue *)queue->own)->has_groups = true;

    FOR_EACH (const struct basket_entry, entry, placed) {
        struct allotment *allotment = allotment_of(queue, entry->resource, STR(""));
        add_upwards(allotment, ALLOTMENT(elastic),
                    quota_excess(entry->amount, basket_get(group->least, entry->resource)));
        if (gang->jobs.len)
            allotment_hold(allotment, job_key(hierarchy->arena, gang->jobs.items[0]),
                           entry->amount);
    }
    FOR_EACH (const struct basket_entry, entry, pending) {
        struct allotment *allotment = allotment_of(queue, entry->resource, STR(""));
        allotment->pending = quota_add(allotment->pending, entry->amount);
    }
    for (size_t i = 0; group->is_inqueue && i < group->least.len; i++) {
        const struct basket_entry *entry = &group->least.items[i];
        add_upwards(allotment_of(queue, entry->resource, STR("")), ALLOTMENT(inqueue),
                    quota_excess(entry->amount, basket_get(placed, entry->resource)));
    }
}

/* Why a group is not let in is told only in events. */
static void read_event(struct hierarchy *hierarchy, const struct meta *object)
{
    const struct doc *event = hierarchy_body(hierarchy, object);
    struct str at = doc_text_at(event, "lastTimestamp");
    struct group *group =
        index_get(hierarchy, lists, object->namespace, doc_text_at(event, "involvedObject.name"));
    if (!group || group->is_let_in || str_compare(at, group->told_at) < 0 ||
        !str_is(doc_text_at(event, "reason"), "Unschedulable"))
        return;
    group->told_at = str_copy(hierarchy->arena, at);
    group->message = str_copy(hierarchy->arena, doc_text_at(event, "message"));
}

static void read_volcano(struct hierarchy *hierarchy)
{
    hierarchy->own = ARENA_NEW(hierarchy->arena, struct volcano);
    object_list objects = hierarchy_list(hierarchy, &lists[QUEUES]);
    FOR_EACH (const struct meta *const, object, objects)
        read_queue(hierarchy, *object);
    FOR_EACH (struct queue *const, queue, hierarchy->members)
        (*queue)->parent = hierarchy_find(hierarchy, STR(""), (*queue)->parent_name);
    hierarchy_link(hierarchy);
    volcano_configure(hierarchy,
                      objects.len ? hierarchy_aside(hierarchy, &lists[CONFIG_MAPS]) : objects);

    FOR_EACH (struct gang *const, each, hierarchy->queues->jobs->gangs) {
        const struct gang *gang = *each;
        if (gang->system != GANG_VOLCANO || !gang->object || gang->is_finished)
            continue;
        const struct group *group = read_group(hierarchy, gang);
        struct queue *queue =
            hierarchy_find(hierarchy, STR(""), str_or(gang->queue, STR("default")));
        if (queue)
            count_group(queue, gang, group);
    }
    object_list events =
        snapshot_objects(hierarchy->arena, hierarchy->snapshot, lists[EVENTS].name);
    FOR_EACH (const struct meta *const, event, events)
        read_event(hierarchy, *event);

    hierarchy_settle(hierarchy);
    FOR_EACH (struct allotment *const, each, hierarchy->allotments) {
        const struct volcano_queue *own = (*each)->queue->own;
        (*each)->used =
            own->hides_inqueue ? AMOUNT_UNKNOWN : quota_add((*each)->used, (*each)->inqueue);
    }
    volcano_share_out(hierarchy);
}

static struct bound bound_of(const struct allotment *allotment)
{
    const struct queue *queue = allotment->queue;
    const struct volcano_queue *own = queue->own;
    bool only_sums = queue->has_children && !queue->hierarchy->parents_bind && !own->has_groups;
    struct allotment within = *allotment;
    within.cap = only_sums ? UNBOUNDED : volcano_ceiling(allotment);
    struct bound bound = allotment_bound(&within);
    bound.at = allotment;
    return bound;
}

/* The size of the cluster is no quota: where only that is in the way, the nodes tell more. */
static struct amount quota_ceiling(const struct allotment *at)
{
    const struct volcano *volcano = at->queue->hierarchy->own;
    struct amount ceiling = volcano_ceiling(at);
    struct amount all = nodes_supply(at->queue->hierarchy, at->resource).allocatable;
    return !volcano->has_ceilings || amount_exceeds(all, ceiling) ? ceiling : at->cap;
}

static bool nodes_lack(const struct allotment *at, struct amount wanted)
{
    struct node_supply supply = nodes_supply(at->queue->hierarchy, at->resource);
    return at->is_gpu && amount_exceeds(quota_add(supply.taken, wanted), supply.allocatable);
}

enum stage {
    ENQUEUE,
    ALLOCATE,
};

static void weigh_at(struct ticket *ticket, const struct allotment *at, enum stage stage,
                     struct amount least, struct amount next)
{
    struct bound bound = {at, .most = quota_ceiling(at)};
    bound.used = quota_excess(at->used, stage == ENQUEUE ? at->elastic : at->inqueue);
    bound.left = is_unbounded(bound.most) ? bound.most : quota_excess(bound.most, bound.used);
    /* Without its configuration, only a queue's own capability proves anything. */
    const struct volcano *volcano = at->queue->hierarchy->own;
    bool is_proof =
        volcano->is_known || (at->queue == ticket->queue && amount_exceeds(least, at->cap));
    ticket_weigh(ticket, bound, is_proof ? least : amount_of(0), next);
    if (stage == ALLOCATE && !is_unbounded(at->share) && !nodes_lack(at, next))
        ticket_weigh(ticket,
                     (struct bound){at, at->share, bound.used, quota_excess(at->share, bound.used),
                                    ", its fair share while other queues want theirs"},
                     amount_of(0), next);
}

/* Returns whether the nodes have too few GPUs left for it. */
static bool weigh(struct ticket *ticket, enum stage stage, basket least, basket next)
{
    struct queue *queue = ticket->grounds->queue;
    bool lacks_gpus = false;
    FOR_EACH (const struct basket_entry, entry, next) {
        const struct allotment *at = allotment_of(queue, entry->resource, STR(""));
        lacks_gpus |= nodes_lack(at, entry->amount);
        for (; at; at = queue->hierarchy->parents_bind ? at->parent : NULL)
            weigh_at(ticket, at, stage, basket_get(least, entry->resource), entry->amount);
    }
    return lacks_gpus;
}

static void judge_in_queue(struct ticket *ticket, const struct ask *ask, const struct group *group)
{
    struct queue *queue = ticket->grounds->queue;
    const struct volcano *volcano = queue->hierarchy->own;
    ticket_check_open(ticket);
    if (queue->has_children && queue->hierarchy->parents_bind && volcano->is_known)
        ticket_bar(ticket, "not a leaf queue",
                   STR("it has queues below it, and only those take jobs"));

    bool lacks_gpus = false;
    basket least = group ? group->least : ask->least;
    if (volcano->enqueues && !(group && group->is_let_in))
        lacks_gpus = weigh(ticket, ENQUEUE, least, least);
    weigh(ticket, ALLOCATE, ask->least, ask->next);
    if (group && !group->is_let_in && !lacks_gpus)
        ticket_object(ticket, STANDING_HELD, "not let in yet", "Volcano has not let it in yet");
    for (size_t i = 0; ticket->grounds->job->is_manifest && i < ask->next.len; i++)
        ticket_charge(ticket,
                      (struct charge){allotment_of(queue, ask->next.items[i].resource, STR("")),
                                      .amount = ask->next.items[i].amount});
}

/* Empty if the job is not Volcano's, or nothing in sight tells. */
static struct str queue_name_of(const struct hierarchy *hierarchy, const struct job *job,
                                const struct gang *gang)
{
    const struct pod *pod = job_sample(job);
    enum list_state queues = snapshot_list(hierarchy->snapshot, lists[QUEUES].name).state;
    bool has_object = gang && gang->object;
    if (queues == LIST_ABSENT || !(has_object || (pod && pod_has_volcano_scheduler(pod)) ||
                                   str_matches(job->owner.api_version, "batch.volcano.sh/*")))
        return (struct str){0};
    if (has_object)
        return str_or(gang->queue, STR("default"));
    struct str name = str_or(job->queue, str_or(job_marking(job, QUEUE_ANNOTATION),
                                                job_marking(job, "volcano.sh/queue-name")));
    return name.len || queues == LIST_UNREAD || (gang && gang->name.len && !job->is_manifest)
               ? name
               : STR("default");
}

static void judge(struct hierarchy *hierarchy, const struct job *job, struct ticket *ticket)
{
    const struct gang *gang = job_gang(job, GANG_VOLCANO);
    struct str name = queue_name_of(hierarchy, job, gang);
    if (name.len == 0)
        return;
    /* A new job is in that queue unless it chooses one, so it shows no sign of any limit. */
    if (job->is_manifest && str_is(name, "default") &&
        snapshot_list(hierarchy->snapshot, lists[QUEUES].name).state == LIST_UNREAD &&
        !hierarchy_find(hierarchy, STR(""), name))
        return;
    const struct group *group = job->is_manifest ? NULL : group_of(hierarchy, gang);
    ticket_enter(ticket, name, hierarchy_find(hierarchy, STR(""), name));
    ticket->holds_quota = job->placed || (group && group->is_let_in);
    if (job_state(job) == JOB_RUNNING)
        return;

    struct ask ask = ask_of(hierarchy, job, gang, basket_of_pod);
    ticket->grounds->message = group ? group->message : (struct str){0};
    if (ticket->queue) {
        judge_in_queue(ticket, &ask, group);
        return;
    }
    ticket_miss(ticket, &lists[QUEUES], name);
    if (group && !group->is_let_in)
        ticket_object(ticket, STANDING_HELD, "not let in yet", "Volcano has not let it in yet");
    else if (group && ticket->standing == STANDING_UNKNOWN)
        ticket_admit(ticket);
}

static bool is_invoked_by_object(const struct unstructured *object)
{
    return str_is(object->list, pod_group_lists[GANG_VOLCANO].name) ||
           str_matches(object->api_version, "batch.volcano.sh/*");
}

/* What a queue has let in, and who holds it, shows only in the groups of all namespaces. */
static void follow(const struct snapshot *snapshot, const struct trail *trail,
                   struct wishes *wishes)
{
    (void)snapshot, (void)trail;
    wishes_add(wishes, (struct list_part){.list = &pod_group_lists[GANG_VOLCANO]});
}

static struct amount stated_length(const struct cluster *cluster, const struct doc *queue)
{
    (void)cluster;
    return doc_int(doc_get(queue, "status.pending"));
}

const struct queue_system system_volcano = {
    .name = "volcano",
    .is_open = true,
    .needs = {.api_resources = {lists, COUNT_OF(lists)},
              .annotations = PATTERNS(QUEUE_ANNOTATION),
              .is_invoked_by = pod_has_volcano_scheduler,
              .is_invoked_by_object = is_invoked_by_object},
    .follow = follow,
    .read = read_volcano,
    .judge = judge,
    .stated_length = stated_length,
    .bound = bound_of,
};
