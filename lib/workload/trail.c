#include "workload/trail.h"

#include "model/owners.h"
#include "workload/family.h"
#include "workload/needs.h"

struct search {
    struct arena *arena;
    const struct snapshot *snapshot;
    struct wishes *wishes;
    struct families families; /* the parts of each are all its objects but pods */
};

static void add_part(struct search *search, const struct meta *object, struct owner owner)
{
    struct family *family = family_of_owner(&search->families, object->namespace, &owner);
    VEC_PUSH(search->arena, &family->job.parts, object);
}

/* A Workload is part of each job that owns it, or else a job of its own. */
static void gather_object(struct search *search, const struct unstructured *object)
{
    const struct meta *meta = &object->meta;
    if (object->kind.len)
        add_part(search, meta, owner_of_object(meta));
    else if (object->resource == &kueue_workloads && meta->owners.len == 0)
        add_part(search, meta, (struct owner){.kind = STR("Workload"), .name = meta->name});
    else
        FOR_EACH (const struct owner, owner, meta->owners)
            add_part(search, meta, *owner);
}

static bool is_of_jobs(const struct unstructured *object)
{
    for (enum gang_system system = 0; system < GANG_SYSTEM_COUNT; system++)
        if (object->resource == &pod_group_lists[system])
            return true;
    return object->resource == &kueue_workloads || object->kind.len;
}

static void gather(struct search *search)
{
    MAP_FOR_EACH (const struct pod, pod, &search->snapshot->objects[KIND_POD])
        VEC_PUSH(search->arena, &family_of_pod(&search->families, pod)->job.pods, pod);
    MAP_FOR_EACH (const struct unstructured, object, &search->snapshot->objects[KIND_UNSTRUCTURED])
        if (is_of_jobs(object))
            gather_object(search, object);
}

/* What was typed as a kind may be the pod's namespace. */
static bool has_pod_named(const struct job *job, struct job_name name)
{
    if (name.kind.len && !str_equal(name.kind, job->namespace) &&
        !job_kind_is_called(&(struct job){.owner.kind = STR("Pod")}, name.kind))
        return false;
    FOR_EACH (const struct pod *const, pod, job->pods)
        if (str_equal((*pod)->meta.name, name.name))
            return true;
    return false;
}

static bool is_called(struct owner owner, struct job_name name)
{
    struct job job = {.owner = owner, .kind = workload_kind_of(owner.api_version, owner.kind)};
    return str_equal(owner.name, name.name) &&
           (!name.kind.len || job_kind_is_called(&job, name.kind));
}

static bool has_object_named(const struct job *job, struct job_name name)
{
    FOR_EACH (const struct meta *const, part, job->parts)
        if (str_equal((*part)->name, name.name) && is_called(owner_of_object(*part), name))
            return true;
    return str_equal(job->owner.name, name.name) && is_called(job->owner, name);
}

/* Keeps those in the namespace, if there are any, and returns whether there are. */
static bool prefer_namespace(job_list *found, struct str namespace)
{
    FOR_EACH (struct job *const, job, *found) {
        if (str_equal((*job)->namespace, namespace)) {
            VEC_KEEP(struct job *, other, found, str_equal((*other)->namespace, namespace));
            return true;
        }
    }
    return found->len && !namespace.len;
}

static job_list jobs_that(bool (*matches)(const struct job *job, struct job_name name),
                          const struct search *search, struct job_name name)
{
    job_list found = {0};
    FOR_EACH (struct family *const, family, search->families.all)
        if (matches(&(*family)->job, name))
            VEC_PUSH(search->arena, &found, &(*family)->job);
    return found;
}

/* Returns whether that is news. */
static bool wish_by_name(struct wishes *wishes, struct job_name name)
{
    bool is_new = false;
    FOR_EACH (const struct workload_kind, kind, workload_kinds)
        if (!name.kind.len || workload_kind_is_called(kind, name.kind))
            is_new |=
                wishes_add(wishes, (struct list_part){&kind->list, name.namespace, name.name});
    return is_new;
}

static void wish_in(struct wishes *wishes, const struct api_resource *lists, size_t count,
                    struct str namespace)
{
    for (size_t i = 0; i < count; i++)
        wishes_add(wishes, (struct list_part){&lists[i], .namespace = namespace});
}

static void wish_for_all_kinds(struct wishes *wishes, struct str namespace)
{
    FOR_EACH (const struct workload_kind, kind, workload_kinds)
        wish_in(wishes, &kind->list, 1, namespace);
    wish_in(wishes, &kueue_workloads, 1, namespace);
    wish_in(wishes, pod_group_lists, GANG_SYSTEM_COUNT, namespace);
}

/* A pod comes before a job of its name. A job of a kind that is not in the table, or may not be
 * listed, shows only as the owner of something else. */
static job_list find(const struct search *search, struct job_name name)
{
    job_list found = jobs_that(has_pod_named, search, name);
    if (prefer_namespace(&found, name.namespace))
        return found;
    if (wish_by_name(search->wishes, name))
        return (job_list){0};
    job_list others = jobs_that(has_object_named, search, name);
    if (prefer_namespace(&others, name.namespace))
        return others;

    /* With no kind, what was typed as a namespace may be one. */
    wish_for_all_kinds(search->wishes, name.kind.len ? name.namespace : STR(""));
    return found.len ? found : others;
}

static void wish_for_kin(struct wishes *wishes, const struct job *job)
{
    if (!job->kind) {
        if (!str_is(job->owner.kind, "Pod"))
            wish_for_all_kinds(wishes, job->namespace);
        return;
    }
    wishes_add(wishes, (struct list_part){&job->kind->list, job->namespace, job->owner.name});
    FOR_EACH (const struct workload_kind, kind, workload_kinds)
        if (workload_kind_makes(job->kind, kind))
            wish_in(wishes, &kind->list, 1, job->namespace);
    wish_in(wishes, refusal_events, COUNT_OF(refusal_events), job->namespace);
    if (str_is(job->owner.kind, "TrainJob")) {
        wish_in(wishes, &training_runtimes, 1, job->namespace);
        wish_in(wishes, &cluster_training_runtimes, 1, STR(""));
    }
}

/* Kueue may be set to suspend even jobs that name no queue. */
static void add_templates(const struct search *search, const struct meta *part, struct trail *trail)
{
    struct workload workload = workload_of_object(search->arena, part);
    FOR_EACH (const struct pod_set, set, workload.sets) {
        VEC_PUSH(search->arena, &trail->pods, set->pod);
        VEC_PUSH(search->arena, &search->wishes->templates, set->pod);
    }
    if (workload.is_suspended)
        wish_in(search->wishes, &kueue_workloads, 1, trail->namespace);
}

static bool is_same_group(struct pod_group a, struct pod_group b)
{
    return a.system == b.system && str_equal(a.name, b.name);
}

/* The other members of a gang are placed with the job's own pods, whoever owns them. */
static void add_gang(const struct search *search, struct pod_group group, struct trail *trail)
{
    const struct unstructured *object = snapshot_object(
        search->snapshot, pod_group_lists[group.system].name, trail->namespace, group.name);
    if (object)
        VEC_PUSH(search->arena, &trail->objects, &object->meta);
    MAP_FOR_EACH (const struct pod, pod, &search->snapshot->objects[KIND_POD])
        if (!pod->node_name.len && str_equal(pod->meta.namespace, trail->namespace) &&
            is_same_group(pod_group_of(pod), group))
            VEC_PUSH(search->arena, &search->wishes->pods, pod);
}

static struct trail follow(const struct search *search, const struct job *job)
{
    struct trail trail = {job->namespace, job->pods, job->parts};
    wish_for_kin(search->wishes, job);
    wish_in(search->wishes, pod_group_lists, GANG_SYSTEM_COUNT, job->namespace);
    VEC_PUSH_ALL(search->arena, &search->wishes->pods, job->pods);
    FOR_EACH (const struct meta *const, part, job->parts)
        add_templates(search, *part, &trail);
    struct pod_group group =
        trail.pods.len ? pod_group_of(trail.pods.items[0]) : (struct pod_group){0};
    if (group.name.len)
        add_gang(search, group, &trail);
    return trail;
}

trail_list trails_follow(struct arena *arena, const struct snapshot *snapshot, struct job_name name,
                         struct wishes *wishes)
{
    struct search search = {arena, snapshot, wishes, {arena, .snapshot = snapshot}};
    gather(&search);
    job_list found = find(&search, name);
    trail_list trails = {0};
    FOR_EACH (struct job *const, job, found)
        VEC_PUSH(arena, &trails, follow(&search, *job));
    families_free(&search.families);
    return trails;
}
