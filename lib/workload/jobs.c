/* Gathers a cluster's objects into jobs. */
#include "base/alloc.h"
#include "model/gaps.h"
#include "model/owners.h"
#include "text/timestamp.h"
#include "workload/family.h"
#include "workload/needs.h"
#include "workload/roster.h"

#include <stdlib.h>

struct gathering {
    struct jobs *jobs;
    const struct snapshot *snapshot;
    struct families families;
    struct roster roster;
    struct arena scratch; /* for one object */
    struct arena lists;
    bool spares_running;
};

static object_list objects_of(struct gathering *all, const struct api_resource *list)
{
    arena_reset(&all->lists);
    return snapshot_objects(&all->lists, all->snapshot, list->name);
}

static const struct doc *body_of(struct gathering *all, const struct meta *object)
{
    arena_reset(&all->scratch);
    return unstructured_body(&all->scratch, object);
}

static void note_created(struct job *job, int64_t created_at)
{
    if (created_at && (!job->created_at || created_at < job->created_at))
        job->created_at = created_at;
}

static bool is_gpu_pod(const struct gathering *all, const struct pod *pod)
{
    return cluster_scheme_for(all->jobs->cluster, pod);
}

static void add_pod(struct gathering *all, struct family *family, const struct pod *pod)
{
    family->wants_gpus = family->wants_gpus || is_gpu_pod(all, pod);
    VEC_PUSH(&all->jobs->arena, &family->job.pods, pod);
    note_created(&family->job, pod->meta.created_at);
}

/* Any other pod joins a family only if something else has made that. */
static bool founds_family(const struct gathering *all, const struct pod *pod)
{
    return all->spares_running ? pod->node_name.len == 0 : is_gpu_pod(all, pod);
}

/* Returns the others. */
static pod_list add_founders(struct gathering *all, struct arena *arena)
{
    pod_list others = {
        arena_array(arena, all->snapshot->objects[KIND_POD].len, sizeof(struct pod *)), 0};
    MAP_FOR_EACH (const struct pod, pod, &all->snapshot->objects[KIND_POD]) {
        if (pod_is_terminating(pod))
            continue;
        if (founds_family(all, pod))
            add_pod(all, family_of_pod(&all->families, pod), pod);
        else
            others.items[others.len++] = pod;
    }
    return others;
}

/* Most have nothing to do with any job, and are too many to have a family each. */
static void add_other_pods(struct gathering *all, pod_list pods)
{
    FOR_EACH (const struct pod *const, pod, pods) {
        struct family *family = pod_group_of(*pod).name.len
                                    ? family_of_pod(&all->families, *pod)
                                    : family_known_for(&all->families, *pod);
        if (family)
            add_pod(all, family, *pod);
    }
}

static void add_parts(struct gathering *all)
{
    /* It has DaemonSets, but not what their pods ask for. */
    if (all->snapshot->format_version == 1)
        return;
    FOR_EACH (const struct workload_kind, kind, workload_kinds) {
        object_list objects = objects_of(all, &kind->list);
        FOR_EACH (const struct meta *const, object, objects) {
            struct owner itself = owner_of_object(*object);
            struct family *family = family_of_owner(&all->families, (*object)->namespace, &itself);
            VEC_PUSH(&all->jobs->arena, &family->job.parts, *object);
            note_created(&family->job, (*object)->created_at);
        }
    }
}

static bool has_finished(struct gathering *all, const struct meta *workload)
{
    /* Nearly all are spared the parsing. */
    if (!str_contains(((const struct unstructured *)workload)->body, STR("\"Finished\"")))
        return false;
    DOC_FOR_EACH (condition, doc_get(body_of(all, workload), "status.conditions"))
        if (str_is(doc_text_at(condition, "type"), "Finished"))
            return str_is(doc_text_at(condition, "status"), "True");
    return false;
}

static void add_kueue_workload(struct gathering *all, const struct meta *workload,
                               const struct owner *owner)
{
    struct job *job = &family_of_owner(&all->families, workload->namespace, owner)->job;
    object_list *own = &job->kueue_workloads;
    if (own->len == 0 || own->items[own->len - 1] != workload)
        VEC_PUSH(&all->jobs->arena, own, workload);
    note_created(job, workload->created_at);
}

/* That of a group of pods is owned by each. One that nothing owns is a job of its own. */
static void add_kueue_workloads(struct gathering *all)
{
    object_list objects = objects_of(all, &kueue_workloads);
    FOR_EACH (const struct meta *const, object, objects) {
        if (has_finished(all, *object))
            continue;
        FOR_EACH (const struct owner, owner, (*object)->owners)
            add_kueue_workload(all, *object, owner);
        if ((*object)->owners.len == 0)
            add_kueue_workload(all, *object,
                               &(struct owner){.kind = STR("Workload"), .name = (*object)->name});
    }
}

static bool asks_for_gpus(struct gathering *all, const struct meta *pod_group)
{
    DOC_FOR_EACH (resource, doc_get(body_of(all, pod_group), "spec.minResources"))
        if (resource_is_gpu(all->jobs->cluster, resource->key) && !str_is(doc_text(resource), "0"))
            return true;
    return false;
}

static void add_pod_group(struct gathering *all, enum gang_system system, const struct meta *object)
{
    struct gang *gang = roster_gang(&all->roster, system, object);
    const struct owner *owner = main_owner(object);
    if (gang->is_malformed)
        gaps_format(&all->jobs->arena, &all->jobs->gaps,
                    "PodGroup %.*s/%.*s: its field \"minMember\" is malformed",
                    STR_ARG(object->namespace), STR_ARG(object->name));
    /* Those that a scheduler makes for a pod or a ReplicaSet are found through the pods. */
    if (!owner || gang->is_finished || str_matches_any(owner->kind, PATTERNS("Pod", "ReplicaSet")))
        return;
    struct family *family = family_of_owner(&all->families, object->namespace, owner);
    roster_join(&all->roster, gang, &family->job);
    note_created(&family->job, object->created_at);
    /* It may be all that there is to see of a job that Volcano has yet to let in. */
    if (!family->job.parts.len && !family->job.pods.len)
        family->wants_gpus |= asks_for_gpus(all, object);
}

static void add_pod_groups(struct gathering *all)
{
    for (enum gang_system system = 0; system < GANG_SYSTEM_COUNT; system++) {
        object_list objects = objects_of(all, &pod_group_lists[system]);
        FOR_EACH (const struct meta *const, object, objects)
            add_pod_group(all, system, *object);
    }
}

/* What hides other people's pods, and shows one of a job's, shows them all. */
static bool are_pods_unread(const struct snapshot *snapshot, const struct job *job)
{
    return snapshot_withholds(snapshot, POD_LIST, job->namespace) &&
           !(job->pods.len && snapshot_list(snapshot, POD_LIST).state == LIST_FILTERED);
}

/* Returns whether it is a job. */
static bool complete(struct gathering *all, struct family *family)
{
    struct job *job = &family->job;
    pods_sort(job->pods);
    if (family->wants_gpus || family->job.parts.len || job->kueue_workloads.len)
        family_read_wants(family, all->jobs);
    roster_enrol(&all->roster, job, family->min_members);
    if (family->top) {
        job->created_at = family->top->created_at;
        job->labels = family->top->labels;
        job->annotations = family->top->annotations;
    }
    FOR_EACH (const struct pod *const, pod, job->pods)
        job->placed += (*pod)->node_name.len > 0;
    job->are_pods_unread = are_pods_unread(all->snapshot, job);
    if (job->pods.len || job->missing.len)
        return family->wants_gpus;
    job->wanted = AMOUNT_UNKNOWN;
    job->doubt = STR("only its PodGroup is in sight");
    return family->wants_gpus && job->gangs.len && !family->job.parts.len;
}

static bool has_newer_pod(const struct job *job, int64_t time)
{
    FOR_EACH (const struct pod *const, pod, job->pods)
        if ((*pod)->meta.created_at > time)
            return true;
    return false;
}

/* An event may be of an earlier object of the same name, or of a time before pods were let in. */
static bool is_current(struct gathering *all, const struct doc *event, const struct meta *subject,
                       const struct job *job, int64_t time)
{
    struct str uid = doc_text_at(event, "involvedObject.uid");
    struct str own = doc_text_at(unstructured_body(&all->scratch, subject), "metadata.uid");
    return !has_newer_pod(job, time) && (!uid.len || !own.len || str_equal(uid, own));
}

static void add_refusal(struct gathering *all, const struct meta *object)
{
    const struct doc *event = body_of(all, object);
    struct owner owner = refusal_subject(event);
    const struct meta *subject = owner_object(all->snapshot, object->namespace, &owner);
    /* Those say it in their status, for just as long as it holds. */
    if (!subject || str_matches_any(owner.kind, PATTERNS("ReplicaSet", "RayCluster")))
        return;
    owner = owner_of_object(subject);
    struct family *family = family_of_owner(&all->families, object->namespace, &owner);
    int64_t time = object->created_at;
    if (!timestamp_parse(doc_text_at(event, "lastTimestamp"), &time))
        time = object->created_at;
    if (!family->job.missing.len || time < family->refused_at ||
        !is_current(all, event, subject, &family->job, time))
        return;
    struct str message = doc_text_at(event, "message");
    str_strip_prefix(&message, STR("(combined from similar events): "));
    str_strip_prefix(&message, STR("Error creating: "));
    family->job.refusal = str_copy(&all->jobs->arena, str_or(message, STR("no reason is given")));
    family->refused_at = time;
}

static void add_refusals(struct gathering *all)
{
    for (size_t i = 0; i < COUNT_OF(refusal_events); i++) {
        object_list events = objects_of(all, &refusal_events[i]);
        FOR_EACH (const struct meta *const, event, events)
            add_refusal(all, *event);
    }
}

static void add_rejections(struct gathering *all)
{
    arena_reset(&all->lists);
    object_list pods = snapshot_rejected_pods(&all->lists, all->snapshot);
    FOR_EACH (const struct meta *const, each, pods) {
        const struct pod *pod = (const struct pod *)*each;
        struct family *family = family_known_for(&all->families, pod);
        const struct pod *newest = family ? family->job.rejected : NULL;
        if (family && (!newest || pod->meta.created_at > newest->meta.created_at))
            family->job.rejected = pod;
    }
    FOR_EACH (struct job *const, job, all->jobs->all)
        if ((*job)->rejected && has_newer_pod(*job, (*job)->rejected->meta.created_at))
            (*job)->rejected = NULL;
}

static int compare_families(const void *a, const void *b)
{
    const struct job *first = &(*(struct family *const *)a)->job;
    const struct job *second = &(*(struct family *const *)b)->job;
    int order = str_compare(first->namespace, second->namespace);
    order = order ? order : str_compare(first->owner.name, second->owner.name);
    order = order ? order : str_compare(first->owner.kind, second->owner.kind);
    return order ? order : COMPARE(second->kind, first->kind);
}

static void index_jobs(struct jobs *jobs)
{
    for (size_t i = 0; i < jobs->all.len; i++) {
        struct job *job = jobs->all.items[i];
        job->index = i;
        FOR_EACH (const struct pod *const, pod, job->pods)
            map_put(&jobs->by_pod, (*pod)->meta.key, job);
    }
}

static struct jobs *gather(const struct cluster *cluster, bool spares_running)
{
    const struct snapshot *snapshot = cluster->common.snapshot;
    struct jobs *jobs = xcalloc(1, sizeof *jobs);
    struct gathering all = {jobs, snapshot, .families = {&jobs->arena, .snapshot = snapshot},
                            .roster = {&jobs->arena, .snapshot = snapshot},
                            .spares_running = spares_running};
    jobs->copy = cluster_copy(cluster, &jobs->ledger);
    jobs->cluster = &jobs->copy;
    jobs->may_be_more = workload_list_gaps(&jobs->arena, snapshot, &jobs->gaps);
    struct arena scratch = {0};
    pod_list other_pods = add_founders(&all, &scratch);
    add_parts(&all);
    add_kueue_workloads(&all);
    add_other_pods(&all, other_pods);
    arena_free(&scratch);
    add_pod_groups(&all);
    VEC_SORT(&all.families.all, compare_families);
    FOR_EACH (struct family *const, family, all.families.all)
        if (complete(&all, *family))
            VEC_PUSH(&jobs->arena, &jobs->all, &(*family)->job);
    add_refusals(&all);
    add_rejections(&all);
    index_jobs(jobs);
    jobs->gangs = all.roster.gangs;

    roster_free(&all.roster);
    families_free(&all.families);
    arena_free(&all.scratch);
    arena_free(&all.lists);
    return jobs;
}

struct jobs *jobs_open(const struct cluster *cluster)
{
    return gather(cluster, false);
}

struct jobs *jobs_open_waiting(const struct cluster *cluster)
{
    return gather(cluster, true);
}

void jobs_close(struct jobs *jobs)
{
    intern_pool_free(&jobs->templates);
    map_free(&jobs->by_pod);
    ledger_free(&jobs->ledger);
    arena_free(&jobs->arena);
    free(jobs);
}

struct job *jobs_of_pod(const struct jobs *jobs, const struct pod *pod)
{
    return map_get(&jobs->by_pod, pod->meta.key);
}
