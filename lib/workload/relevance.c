#include "workload/relevance.h"

#include "model/owners.h"
#include "workload/family.h"
#include "workload/needs.h"

struct search {
    const struct read_set *read_set;
    const struct snapshot *snapshot;
    struct families families; /* wants_gpus is set on all that may */
    struct map controllers;   /* of other pods, by key */
    struct arena arena, scratch;
};

/* Any extended resource may yet be named a GPU, by --resource. */
static bool is_of_interest(const struct read_set *read_set, const struct pod *pod)
{
    FOR_EACH (const struct needs, needs, read_set->needs)
        if (marks_pod(&needs->pod, pod) || needs_name_plugin(needs, pod))
            return true;
    return pod->meta.defect.len || pod_may_want_gpus(pod);
}

static struct family *family_of_object(struct search *search, const struct meta *object)
{
    struct owner itself = owner_of_object(object);
    return family_of_owner(&search->families, object->namespace, &itself);
}

static void note_pods(struct search *search)
{
    MAP_FOR_EACH (const struct pod, pod, &search->snapshot->objects[KIND_POD]) {
        if (is_of_interest(search->read_set, pod))
            family_of_pod(&search->families, pod)->wants_gpus = true;
        FOR_EACH (const struct owner, owner, pod->meta.owners) {
            const struct meta *object = owner_object(search->snapshot, pod->meta.namespace, owner);
            if (object)
                map_put(&search->controllers, object->key, search);
        }
    }
}

/* What stands in a queue is ahead of others there, whatever it asks for. */
static void note_queued(struct search *search, const struct api_resource *list)
{
    object_list objects = snapshot_objects(&search->arena, search->snapshot, list->name);
    FOR_EACH (const struct meta *const, object, objects)
        FOR_EACH (const struct owner, owner, (*object)->owners)
            family_of_owner(&search->families, (*object)->namespace, owner)->wants_gpus = true;
}

/* A pod without a GPU may be evicted for its room, unless it would not come back elsewhere. */
static bool guards_a_pod(const struct search *search, const struct meta *object,
                         const struct workload *workload)
{
    bool names_a_node = workload->sets.len && workload->sets.items->pod->node_name.len;
    return map_get(&search->controllers, object->key) &&
           (names_a_node || str_is(owner_of_object(object).kind, "Job"));
}

static void note_object(struct search *search, const struct workload_kind *kind,
                        const struct meta *object)
{
    arena_reset(&search->scratch);
    struct workload workload = workload_of_object(&search->scratch, object);
    /* A malformed one is warned of. Format 1 has no containers in its templates. */
    bool is_malformed =
        object->defect.len || (workload.defect.len && search->snapshot->format_version != 1);
    /* Its GPUs may be in a runtime. */
    bool is_unclear = workload.doubt.len && kind->defers_to_children;
    bool matters = is_malformed || is_unclear || guards_a_pod(search, object, &workload);
    FOR_EACH (const struct pod_set, set, workload.sets)
        matters |= is_of_interest(search->read_set, set->pod);
    family_of_object(search, object)->wants_gpus |= matters;
}

static void add_events(struct search *search, const struct api_resource *list,
                       struct map *irrelevant)
{
    object_list events = snapshot_objects(&search->arena, search->snapshot, list->name);
    FOR_EACH (const struct meta *const, event, events) {
        arena_reset(&search->scratch);
        struct owner named = refusal_subject(unstructured_body(&search->scratch, *event));
        const struct meta *subject = owner_object(search->snapshot, (*event)->namespace, &named);
        if (!subject || map_get(irrelevant, subject->key))
            map_put(irrelevant, (*event)->key, (void *)*event);
    }
}

void workloads_find_irrelevant(const struct read_set *read_set, const struct snapshot *snapshot,
                               struct map *irrelevant)
{
    struct search search = {read_set, snapshot, .families = {&search.arena, .snapshot = snapshot}};
    note_pods(&search);
    note_queued(&search, &kueue_workloads);
    for (enum gang_system system = 0; system < GANG_SYSTEM_COUNT; system++)
        note_queued(&search, &pod_group_lists[system]);

    object_list all = {0};
    FOR_EACH (const struct workload_kind, kind, workload_kinds) {
        object_list objects = snapshot_objects(&search.arena, snapshot, kind->list.name);
        FOR_EACH (const struct meta *const, object, objects)
            note_object(&search, kind, *VEC_PUSH(&search.arena, &all, *object));
    }
    FOR_EACH (const struct meta *const, object, all)
        if (!family_of_object(&search, *object)->wants_gpus)
            map_put(irrelevant, (*object)->key, (void *)*object);
    for (size_t i = 0; i < COUNT_OF(refusal_events); i++)
        add_events(&search, &refusal_events[i], irrelevant);

    map_free(&search.controllers);
    families_free(&search.families);
    arena_free(&search.scratch);
    arena_free(&search.arena);
}
