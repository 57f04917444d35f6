/* Reads each system's queues, and asks each system about each job. */
#include "base/alloc.h"
#include "queue/reentry.h"
#include "queue/system.h"
#include "workload/needs.h"

/* Kueue comes first, since it holds a job before any scheduler sees its pods. */
static const struct queue_system *const systems[] = {
    &system_kueue,         &system_volcano,     &system_kai,
    &system_elastic_quota, &system_koordinator, &system_resource_quota,
};

static const struct ticket no_ticket;

static void add_needs(struct arena *arena, struct read_set *read_set, struct needs needs)
{
    /* The pods and objects of other jobs are to invoke nothing. */
    if (read_set->judged.of_job.name.len)
        needs =
            (struct needs){.annotations = needs.annotations, .api_resources = needs.api_resources};
    FOR_EACH (struct needs, other, read_set->needs) {
        if (other->api_resources.items == needs.api_resources.items &&
            other->is_invoked_by == needs.is_invoked_by) {
            other->always_lists |= needs.always_lists;
            return;
        }
    }
    VEC_PUSH(arena, &read_set->needs, needs);
}

void queues_needs(struct arena *arena, struct read_set *read_set)
{
    workload_needs(arena, read_set);
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        struct needs needs = systems[i]->needs;
        needs.always_lists = read_set->judged.are_jobs;
        add_needs(arena, read_set, needs);
        needs.always_lists = false;
        needs.api_resources.items = systems[i]->shared_list;
        needs.api_resources.len = 1;
        if (systems[i]->shared_list)
            add_needs(arena, read_set, needs);
    }
}

void queue_lengths_needs(struct arena *arena, struct read_set *read_set)
{
    for (size_t i = 0; i < COUNT_OF(systems); i++)
        if (systems[i]->stated_length)
            VEC_PUSH(arena, &read_set->needs,
                     (struct needs){.api_resources = {systems[i]->needs.api_resources.items, 1},
                                    .always_lists = true});
}

int64_t queue_lengths(const struct cluster *cluster)
{
    struct ledger scratch = {0};
    struct cluster copy = cluster_copy(cluster, &scratch);
    int64_t sum = 0;
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        if (!systems[i]->stated_length)
            continue;
        object_list objects = snapshot_objects(&scratch.arena, cluster->common.snapshot,
                                               systems[i]->needs.api_resources.items->name);
        FOR_EACH (const struct meta *const, object, objects) {
            const struct doc *body = unstructured_body(&scratch.arena, *object);
            sum += ledger_bounded(systems[i]->stated_length(&copy, body)).value;
        }
    }
    ledger_free(&scratch);
    return sum;
}

bool queues_exist(const struct snapshot *snapshot)
{
    for (size_t i = 0; i < COUNT_OF(systems); i++)
        FOR_EACH (const struct api_resource, list, systems[i]->needs.api_resources)
            if (snapshot_has_objects(snapshot, list->name))
                return true;
    return false;
}

bool queue_is_out_of_sight(const struct snapshot *snapshot, const struct pod *pod)
{
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        const struct needs *needs = &systems[i]->needs;
        struct list_status queues = snapshot_list(snapshot, needs->api_resources.items->name);
        if (needs_are_invoked_by(needs, pod) && !list_covers(queues, pod->meta.namespace))
            return true;
    }
    return false;
}

static bool has_object_in(const struct snapshot *snapshot, const struct api_resource *list,
                          struct str namespace)
{
    MAP_FOR_EACH (const struct unstructured, object, &snapshot->objects[KIND_UNSTRUCTURED])
        if (object->resource == list && str_equal(object->meta.namespace, namespace))
            return true;
    return false;
}

static bool is_invoked(const struct queue_system *system, const struct snapshot *snapshot,
                       const struct trail *trail)
{
    const struct needs *needs = &system->needs;
    FOR_EACH (const struct pod *const, pod, trail->pods)
        if (needs_are_invoked_by(needs, *pod))
            return true;
    FOR_EACH (const struct meta *const, object, trail->objects)
        if (needs->is_invoked_by_object &&
            needs->is_invoked_by_object((const struct unstructured *)*object))
            return true;
    return system->binds_namespaces &&
           has_object_in(snapshot, needs->api_resources.items, trail->namespace);
}

static void follow_system(const struct queue_system *system, const struct snapshot *snapshot,
                          const struct trail *trail, struct wishes *wishes)
{
    FOR_EACH (const struct api_resource, list, system->needs.api_resources) {
        bool is_local = str_is(str_from(list->kind), "Event");
        wishes_add(wishes,
                   (struct list_part){list, .namespace = is_local ? trail->namespace : STR("")});
    }
    if (system->shared_list)
        wishes_add(wishes, (struct list_part){.list = system->shared_list});
    if (system->follow)
        system->follow(snapshot, trail, wishes);
}

void queues_follow(const struct snapshot *snapshot, const struct trail *trail,
                   struct wishes *wishes)
{
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        if (is_invoked(systems[i], snapshot, trail))
            follow_system(systems[i], snapshot, trail, wishes);
        else if (systems[i]->binds_namespaces)
            wishes_add(wishes, (struct list_part){systems[i]->needs.api_resources.items,
                                                  .namespace = trail->namespace});
    }
}

static struct ticket ask_system(struct hierarchy *hierarchy, const struct job *job)
{
    struct grounds grounds = {hierarchy, .job = job};
    struct ticket ticket = {.grounds = &grounds};
    arena_reset(hierarchy->scratch);
    if (hierarchy->system->judge)
        hierarchy->system->judge(hierarchy, job, &ticket);
    if (ticket.standing == STANDING_NONE)
        return (struct ticket){0};

    for (const struct queue *queue = ticket.queue; queue; queue = queue->parent)
        if (queue->is_doubtful && !ticket.holds_quota && job_state(job) != JOB_RUNNING)
            ticket_object(&ticket, STANDING_UNKNOWN, "quota unknown",
                          "not all that bounds %s is known", queue->title.ptr);
    ticket.grounds = ARENA_NEW(hierarchy->arena, struct grounds);
    *ticket.grounds = grounds;
    return ticket;
}

/* A pod that has a node holds quota. Under Kueue, another Workload of the job may still wait. */
static bool lacks_admission(const struct job *job)
{
    return job->kueue_workloads.len ? job_state(job) != JOB_RUNNING : job->placed == 0;
}

static void count_job(const struct job *job, const struct ticket *ticket)
{
    struct queue *queue = ticket->grounds->queue;
    bool is_waiting = !ticket->holds_quota && lacks_admission(job) &&
                      ticket->standing != STANDING_DEACTIVATED &&
                      (!job->is_suspended || ticket->is_resumed_by_queue);
    if (queue &&
        !(queue->users.len && str_equal(queue->users.items[queue->users.len - 1], job->namespace)))
        VEC_PUSH(queue->hierarchy->arena, &queue->users, job->namespace);
    for (; queue && is_waiting; queue = queue->parent)
        queue->waiting_jobs = amount_add(queue->waiting_jobs, amount_of(1));
}

static void take(const struct ticket *ticket)
{
    const struct queue_system *system = ticket->grounds->hierarchy->system;
    FOR_EACH (const struct charge, charge, ticket->grounds->charges) {
        for (struct allotment *at = charge->allotment; at; at = at->parent) {
            at->used = quota_add(at->used, charge->amount);
            at->firm = charge->is_firm ? quota_add(at->firm, charge->amount) : at->firm;
        }
        if (system->charge)
            system->charge(charge->allotment, charge->amount);
    }
}

/* A job may have to pass Kueue and then its scheduler's queue. The first to object speaks. */
static struct ticket issue(struct queues *queues, const struct job *job)
{
    struct ticket passed[COUNT_OF(systems)] = {0};
    size_t count = 0;
    FOR_EACH (struct hierarchy *const, hierarchy, queues->hierarchies) {
        struct ticket ticket = ask_system(*hierarchy, job);
        if (ticket.standing == STANDING_NONE)
            continue;
        if (!job->is_manifest) {
            count_job(job, &ticket);
            reentry_note_rival(&ticket);
        }
        if (ticket.standing != STANDING_ADMITTED) {
            ticket.is_resumed_by_queue |= passed[0].is_resumed_by_queue;
            return ticket;
        }
        passed[count++] = ticket;
    }
    for (size_t i = 0; job->is_manifest && i < count; i++)
        take(&passed[i]);
    return passed[0];
}

static struct amount if_bounded(struct amount amount)
{
    return is_unbounded(amount) ? AMOUNT_UNKNOWN : amount;
}

static struct queue_resource figures_of(const struct allotment *allotment)
{
    const struct queue *queue = allotment->queue;
    const struct hierarchy *hierarchy = queue->hierarchy;
    struct amount limit = UNBOUNDED, available = UNBOUNDED;
    for (const struct allotment *at = allotment; at;
         at = hierarchy->parents_bind ? at->parent : NULL) {
        struct bound bound =
            at->queue->is_doubtful ? (struct bound){0} : hierarchy->system->bound(at);
        limit = amount_min(limit, bound.most);
        available = amount_min(available, bound.left);
    }
    struct amount guaranteed = queue->is_cohort ? allotment->promised : allotment->guaranteed;
    return (struct queue_resource){
        .name = allotment->resource,
        .flavor = allotment->flavor,
        .guaranteed = if_bounded(guaranteed),
        .limit = if_bounded(limit),
        .used = if_bounded(allotment->used),
        .borrowed = if_bounded(quota_excess(allotment->used, guaranteed)),
        .available = queue->is_stopped ? amount_of(0) : if_bounded(available),
    };
}

static int compare_resources(const void *a, const void *b)
{
    const struct queue_resource *first = a, *second = b;
    int order = str_compare(first->name, second->name);
    return order ? order : str_compare(first->flavor, second->flavor);
}

static void publish(struct hierarchy *hierarchy)
{
    struct queues *queues = hierarchy->queues;
    FOR_EACH (struct allotment *const, each, hierarchy->allotments)
        if ((*each)->is_gpu && (*each)->is_stated)
            VEC_PUSH(hierarchy->arena, &(*each)->queue->resources, figures_of(*each));
    FOR_EACH (struct queue *const, member, hierarchy->members) {
        VEC_SORT(&(*member)->resources, compare_resources);
        /* Its system's name also marks a queue as listed. */
        for (struct queue *queue = *member; (*member)->resources.len && queue && !queue->system;
             queue = queue->parent) {
            queue->system = hierarchy->system->name;
            VEC_PUSH(hierarchy->arena, &queues->all, queue);
        }
    }
}

static int compare_queues(const void *a, const void *b)
{
    const struct queue *first = *(struct queue *const *)a, *second = *(struct queue *const *)b;
    int order = str_compare(first->namespace, second->namespace);
    order = order ? order : str_compare(first->name, second->name);
    order = order ? order : str_compare(str_from(first->system), str_from(second->system));
    order = order ? order : COMPARE(second->is_cohort, first->is_cohort);
    return order ? order : COMPARE(first->hierarchy, second->hierarchy);
}

struct queues *queues_open(const struct jobs *jobs)
{
    struct queues *queues = xcalloc(1, sizeof *queues);
    *queues = (struct queues){.jobs = jobs, .snapshot = jobs->cluster->common.snapshot};
    struct arena *arena = &queues->arena;
    queues->is_partial = jobs->may_be_more;
    queues->namespaces = (struct namespaces){queues->snapshot, .arena = arena};

    struct hierarchy *hierarchies = arena_array(arena, COUNT_OF(systems), sizeof *hierarchies);
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        hierarchies[i] = (struct hierarchy){queues,           arena,      &queues->scratch,
                                            queues->snapshot, systems[i], .noun = "queue"};
        systems[i]->read(*VEC_PUSH(arena, &queues->hierarchies, &hierarchies[i]));
    }
    queues->tickets = arena_array(arena, jobs->all.len, sizeof(struct ticket *));
    queues->reentries = arena_array(arena, jobs->all.len, sizeof(struct ticket *));
    FOR_EACH (struct job *const, job, jobs->all)
        queues->tickets[(*job)->index] = queues_submit(queues, *job);
    FOR_EACH (struct hierarchy *const, hierarchy, queues->hierarchies) {
        reentry_note_overdrafts(*hierarchy);
        publish(*hierarchy);
    }
    VEC_SORT(&queues->all, compare_queues);
    return queues;
}

void queues_close(struct queues *queues)
{
    map_free(&queues->index);
    map_free(&queues->namespaces.labels);
    buf_free(&queues->key);
    arena_free(&queues->scratch);
    arena_free(&queues->arena);
    free(queues);
}

bool queue_serves(const struct queue *queue, struct str namespace)
{
    return queue->hierarchy->system->is_open || str_equal(queue->namespace, namespace) ||
           str_list_has(queue->users, namespace);
}

const struct ticket *queues_ticket(const struct queues *queues, const struct job *job)
{
    return queues->tickets[job->index];
}

static const struct ticket *keep(struct queues *queues, struct ticket issued)
{
    if (issued.standing == STANDING_NONE)
        return &no_ticket;
    struct ticket *ticket = ARENA_NEW(&queues->arena, struct ticket);
    *ticket = issued;
    return ticket;
}

const struct ticket *queues_submit(struct queues *queues, const struct job *job)
{
    return keep(queues, issue(queues, job));
}

static struct ticket issue_again(struct queues *queues, const struct job *job)
{
    FOR_EACH (struct hierarchy *const, hierarchy, queues->hierarchies) {
        struct ticket ticket = ask_system(*hierarchy, job);
        if (ticket.queue && reentry_is_in_doubt(&ticket))
            return ticket;
    }
    return no_ticket;
}

const struct ticket *queues_reentry(struct queues *queues, const struct job *job)
{
    const struct ticket **known = &queues->reentries[job->index];
    if (!*known)
        *known = keep(queues, issue_again(queues, job));
    return *known;
}
