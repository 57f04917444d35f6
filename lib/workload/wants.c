/* Which pods a job wants, and which of them do not exist. */
#include "model/decode_doc.h"
#include "model/gaps.h"
#include "model/owners.h"
#include "model/quantity.h"
#include "workload/family.h"

struct tally {
    struct family *family;
    struct jobs *jobs;
    struct arena scratch;
    pod_set_list sets;
    bool is_told; /* some object has said what is wanted */
};

static const struct workload_kind *kind_of_part(const struct meta *part)
{
    struct owner type = owner_of_object(part);
    return workload_kind_of(type.api_version, type.kind);
}

typedef VEC(const struct workload_kind *) kind_refs;

static kind_refs kinds_among(struct arena *arena, object_list parts)
{
    kind_refs kinds = {0};
    FOR_EACH (const struct meta *const, part, parts) {
        const struct workload_kind *kind = kind_of_part(*part);
        /* The parts came kind by kind. */
        if (kinds.len == 0 || kinds.items[kinds.len - 1] != kind)
            VEC_PUSH(arena, &kinds, kind);
    }
    return kinds;
}

static bool defers(const struct workload_kind *kind, const struct job *job)
{
    return kind->defers_to_children && (job->pods.len || !kind->starts_in_steps);
}

/* Else an object above or below it speaks for the same pods. */
static bool speaks_for_its_pods(const struct job *job, const struct workload_kind *kind,
                                kind_refs present)
{
    FOR_EACH (const struct workload_kind *const, other, present)
        if ((defers(kind, job) && workload_kind_makes(kind, *other)) ||
            (!defers(*other, job) && workload_kind_makes(*other, kind)))
            return false;
    return true;
}

static bool wants_gpus(const struct tally *tally, const struct pod *pod)
{
    return cluster_scheme_for(tally->jobs->cluster, pod);
}

/* The name of a resource whose amount is no quantity, or empty. */
static struct str malformed_among(pair_list resources)
{
    FOR_EACH (const struct pair, resource, resources)
        if (!quantity_parse(resource->value).known && !quantity_is_too_large(resource->value))
            return resource->key;
    return (struct str){0};
}

static struct str malformed_request(const struct pod *pod)
{
    struct str name = {0};
    FOR_EACH_CONTAINER (container, pod)
        name = str_or(
            name, str_or(malformed_among(container->limits), malformed_among(container->requests)));
    return name;
}

static void set_doubt(struct tally *tally, struct str doubt)
{
    struct job *job = &tally->family->job;
    if (!job->doubt.len)
        job->doubt = str_copy(&tally->jobs->arena, doubt);
}

static void note_defect(struct tally *tally, const struct meta *object, struct str kind,
                        struct str field)
{
    gaps_format(&tally->jobs->arena, &tally->jobs->gaps,
                "%.*s %.*s/%.*s: its field \"%.*s\" is malformed, so what it wants is not known",
                STR_ARG(kind), STR_ARG(object->namespace), STR_ARG(object->name), STR_ARG(field));
    set_doubt(tally, str_format(&tally->scratch, "the field \"%.*s\" of its %.*s is malformed",
                                STR_ARG(field), STR_ARG(kind)));
}

/* A stored object has its metadata apart from its body. */
static const struct doc *whole_object(struct arena *arena, const struct meta *object)
{
    struct doc *whole = doc_new(arena, DOC_OBJECT);
    DOC_FOR_EACH (member, unstructured_body(arena, object))
        doc_put_member(whole, member->key, doc_new_alias(arena, member));
    struct doc *metadata = doc_put(whole, "metadata", doc_new(arena, DOC_OBJECT));
    doc_put(metadata, "name", doc_new_string(arena, object->name));
    doc_put(metadata, "namespace", doc_new_string(arena, object->namespace));
    doc_put(metadata, "annotations", doc_new_pairs(arena, object->annotations));
    return whole;
}

/* Returns false if it has finished. */
static bool read_part(struct tally *tally, const struct meta *part, bool speaks)
{
    struct job *job = &tally->family->job;
    const struct workload_kind *kind = kind_of_part(part);
    struct workload workload = workload_read((struct reading){
        &tally->scratch, job->snapshot, whole_object(&tally->scratch, part), .kind = kind});
    tally->is_told = true;
    if (workload.is_finished || part->deleted_at)
        return false;
    job->is_suspended |= workload.is_suspended;
    job->is_rigid |= workload.is_rigid;
    if (workload.refusal.len)
        job->refusal = str_copy(&tally->jobs->arena, workload.refusal);
    /* The step that needs GPUs may be yet to come. */
    FOR_EACH (const struct pod_set, set, workload.sets)
        tally->family->wants_gpus |=
            kind->starts_in_steps && set->count && wants_gpus(tally, set->pod);
    if (!speaks)
        return true;
    FOR_EACH (const struct pod_set, set, workload.sets)
        workload.defect = str_or(workload.defect, malformed_request(set->pod));

    if (workload.defect.len)
        note_defect(tally, part, str_from(kind->list.kind), workload.defect);
    if (workload.doubt.len)
        set_doubt(tally, workload.doubt);
    if (workload.queue.len)
        job->queue = str_copy(&tally->jobs->arena, workload.queue);
    tally->family->min_members = workload.min_members;
    VEC_PUSH_ALL(&tally->scratch, &tally->sets, workload.sets);
    return true;
}

static void read_parts(struct tally *tally)
{
    struct family *family = tally->family;
    kind_refs present = kinds_among(&tally->scratch, family->job.parts);
    bool is_over = false;
    FOR_EACH (const struct meta *const, part, family->job.parts)
        if (!read_part(tally, *part,
                       speaks_for_its_pods(&family->job, kind_of_part(*part), present)))
            is_over |= *part == family->top;
    if (!is_over)
        return;
    /* It is still listed while it holds GPUs. */
    tally->sets.len = 0;
    VEC_KEEP(const struct pod *, pod, &family->job.pods, (*pod)->node_name.len);
}

/* Kueue's Workload has the templates of any kind of job in one shape. */
static void read_kueue_workload(struct tally *tally, const struct meta *object)
{
    const struct doc *body = unstructured_body(&tally->scratch, object);
    tally->is_told = true;
    DOC_FOR_EACH (set, doc_get(body, "spec.podSets")) {
        struct str name = doc_text_at(set, "name");
        struct amount count = doc_get(set, "count") ? doc_int(doc_get(set, "count")) : amount_of(1);
        DOC_FOR_EACH (done, doc_get(body, "status.reclaimablePods"))
            if (str_equal(doc_text_at(done, "name"), name))
                count = amount_sub(count, doc_int(doc_get(done, "count")));
        struct pod *pod = decode_pod_template(&tally->scratch, doc_get(set, "template"));
        pod->meta.namespace = object->namespace;
        if (!count.known || count.value < 0 || count.value > INT32_MAX || pod->meta.defect.len)
            note_defect(tally, object, STR("Workload"), str_or(pod->meta.defect, STR("count")));
        VEC_PUSH(&tally->scratch, &tally->sets,
                 (struct pod_set){name, pod, MAX(MIN(count.value, INT32_MAX), 0)});
    }
}

static bool has_limits_of(const struct pod *pod, const struct pod *other)
{
    FOR_EACH (const struct container, container, other->containers)
        FOR_EACH (const struct pair, limit, container->limits)
            if (str_has_any_of(limit->key, "/") &&
                pod_limit(pod, limit->key).value != pod_limit(other, limit->key).value)
                return false;
    return true;
}

static bool asks_alike(const struct pod *a, const struct pod *b)
{
    return has_limits_of(a, b) && has_limits_of(b, a) && a->claims.len == b->claims.len;
}

static bool take_from_a_set(pod_set_list sets, const struct pod *like)
{
    FOR_EACH (struct pod_set, set, sets) {
        if (set->count && (!like || sets.len == 1 || asks_alike(like, set->pod))) {
            set->count--;
            return true;
        }
    }
    return false;
}

/* Each kind labels a pod's role in its own way, and only what the pod asks for matters here. A pod
 * that is like no set was changed by a webhook, or is of an older template. */
static void take_existing(pod_set_list sets, pod_list pods)
{
    size_t unlike = 0;
    FOR_EACH (const struct pod *const, pod, pods)
        unlike += !take_from_a_set(sets, *pod);
    while (unlike && take_from_a_set(sets, NULL))
        unlike--;
}

static bool sees_pods_without_gpus(const struct jobs *jobs)
{
    const struct snapshot *snapshot = jobs->cluster->common.snapshot;
    return snapshot_list(snapshot, OTHER_POD_LIST).state == LIST_READ ||
           snapshot_list(snapshot, POD_LIST).state == LIST_FILTERED ||
           snapshot_list(snapshot, POD_LIST).namespace.len ||
           snapshot->objects[KIND_NODE].len == jobs->cluster->common.ledger->nodes.len;
}

static void keep_missing(struct tally *tally)
{
    struct job *job = &tally->family->job;
    struct jobs *jobs = tally->jobs;
    job->wanted = amount_of((int64_t)job->pods.len);
    FOR_EACH (const struct pod_set, set, tally->sets) {
        if (set->count == 0)
            continue;
        if (job->pods.len && !wants_gpus(tally, set->pod) && !sees_pods_without_gpus(jobs)) {
            set_doubt(tally, STR("its pods on nodes without GPUs were not read"));
            continue;
        }
        struct pod *pod = ARENA_NEW(&jobs->arena, struct pod);
        *pod = *set->pod;
        schema_intern(&jobs->templates, &pod_schema, pod);
        pod->meta.defect = str_or(pod->meta.defect, malformed_request(pod));
        VEC_PUSH(&jobs->arena, &job->missing,
                 (struct pod_set){str_copy(&jobs->arena, set->name), pod, set->count});
        job->wanted.value += set->count;
    }
}

/* Of a kind that is not in the table, the pods that exist are all that can be known. */
static void doubt_unread_owner(struct tally *tally)
{
    const struct job *job = &tally->family->job;
    if (!tally->is_told && job->kind)
        set_doubt(tally, str_format(&tally->scratch, "its %s was not read", job->kind->list.kind));
}

void family_read_wants(struct family *family, struct jobs *jobs)
{
    struct job *job = &family->job;
    struct tally tally = {family, .jobs = jobs};
    read_parts(&tally);
    if (!tally.is_told && job->kueue_workloads.len == 1 && !str_is(job->owner.kind, "Pod"))
        read_kueue_workload(&tally, job->kueue_workloads.items[0]);
    doubt_unread_owner(&tally);

    /* An operator that we do not know may own much that is no part of the job. */
    if (!job->kind && family->job.parts.len)
        VEC_KEEP(struct pod_set, set, &tally.sets, wants_gpus(&tally, set->pod));
    if (!job->kind && (family->job.parts.len || !tally.is_told))
        VEC_KEEP(const struct pod *, pod, &job->pods,
                 wants_gpus(&tally, *pod) || pod_group_of(*pod).name.len);

    FOR_EACH (const struct pod_set, set, tally.sets)
        family->wants_gpus |= set->count && wants_gpus(&tally, set->pod);
    /* A Deployment that is rolled out has all its replicas, and wants one more. */
    bool is_short = job->refusal.len && tally.sets.len == 1;
    take_existing(tally.sets, job->pods);
    if (is_short)
        tally.sets.items[0].count = MAX(tally.sets.items[0].count, 1);
    if (family->wants_gpus)
        keep_missing(&tally);
    if (job->doubt.len)
        job->wanted = AMOUNT_UNKNOWN;
    arena_free(&tally.scratch);
}
