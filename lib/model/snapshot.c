#include "model/snapshot.h"

#include "model/kept.h"

static struct map *members_of(struct snapshot *snapshot, const struct unstructured *object)
{
    struct map *members = map_get(&snapshot->by_list, object->list);
    if (members)
        return members;
    members = ARENA_NEW(&snapshot->arena, struct map);
    map_put(&snapshot->by_list, str_copy(&snapshot->arena, object->list), members);
    if (object->kind.len)
        VEC_PUSH(&snapshot->arena, &snapshot->owner_lists, object->resource);
    return members;
}

static void note_change(struct journal *journal, enum object_kind kind, const struct meta *object)
{
    journal->has_other_changes |= kind != KIND_POD;
    if (journal->is_kept && kind == KIND_POD)
        VEC_PUSH(&journal->arena, &journal->pods, (const struct pod *)object);
}

/* Takes NULL. */
static void retire(struct journal *journal, enum object_kind kind, struct meta *object)
{
    if (!object || !journal->is_kept) {
        kept_free(object);
        return;
    }
    note_change(journal, kind, object);
    VEC_PUSH(&journal->arena, &journal->retired, object);
}

static void journal_free(struct journal *journal)
{
    FOR_EACH (struct meta *const, object, journal->retired)
        kept_free(*object);
    arena_free(&journal->arena);
    *journal = (struct journal){0};
}

void snapshot_begin_journal(struct snapshot *snapshot)
{
    journal_free(&snapshot->journal);
    snapshot->journal.is_kept = true;
}

void snapshot_put(struct snapshot *snapshot, enum object_kind kind, struct meta *object)
{
    note_change(&snapshot->journal, kind, object);
    if (kind == KIND_POD && pod_is_finished((const struct pod *)object)) {
        snapshot_remove(snapshot, kind, object->key);
        map_put(&snapshot->rejected_pods, object->key, object);
        return;
    }
    if (kind == KIND_POD)
        retire(&snapshot->journal, kind, map_remove(&snapshot->rejected_pods, object->key));
    if (kind == KIND_UNSTRUCTURED)
        map_put(members_of(snapshot, (const struct unstructured *)object), object->key, object);
    retire(&snapshot->journal, kind, map_put(&snapshot->objects[kind], object->key, object));
}

void snapshot_remove(struct snapshot *snapshot, enum object_kind kind, struct str key)
{
    void *object = map_remove(&snapshot->objects[kind], key);
    if (!object && kind == KIND_POD)
        object = map_remove(&snapshot->rejected_pods, key);
    if (object && kind == KIND_UNSTRUCTURED)
        map_remove(members_of(snapshot, object), key);
    retire(&snapshot->journal, kind, object);
}

static void retire_all(struct journal *journal, enum object_kind kind, struct map *objects)
{
    MAP_FOR_EACH (struct meta, object, objects)
        retire(journal, kind, object);
    map_free(objects);
}

static void forget_lists(struct snapshot *snapshot)
{
    MAP_FOR_EACH (struct map, members, &snapshot->by_list)
        map_free(members);
    map_free(&snapshot->by_list);
    snapshot->owner_lists.len = 0;
}

void snapshot_clear(struct snapshot *snapshot, enum object_kind kind)
{
    retire_all(&snapshot->journal, kind, &snapshot->objects[kind]);
    if (kind == KIND_POD)
        retire_all(&snapshot->journal, kind, &snapshot->rejected_pods);
    if (kind == KIND_UNSTRUCTURED)
        forget_lists(snapshot);
}

void snapshot_set_usage(struct snapshot *snapshot, struct usage_record *usage)
{
    snapshot->journal.has_other_changes = true;
    if (snapshot->journal.is_kept)
        arena_absorb(&snapshot->journal.arena, &snapshot->usage.arena);
    usage_free(&snapshot->usage);
    snapshot->usage = *usage;
    *usage = (struct usage_record){0};
}

bool snapshot_has_pod(const struct snapshot *snapshot, const struct pod *pod)
{
    return map_get(&snapshot->objects[KIND_POD], pod->meta.key) == pod;
}

struct meta *snapshot_get(const struct snapshot *snapshot, enum object_kind kind, struct str key)
{
    struct meta *object = map_get(&snapshot->objects[kind], key);
    return object || kind != KIND_POD ? object : map_get(&snapshot->rejected_pods, key);
}

const struct node *snapshot_node(const struct snapshot *snapshot, struct str name)
{
    return map_get(&snapshot->objects[KIND_NODE], name);
}

const struct unstructured *snapshot_object(const struct snapshot *snapshot, const char *list,
                                           struct str namespace, struct str name)
{
    struct arena scratch = {0};
    struct str key = unstructured_key(&scratch, str_from(list), namespace, name);
    const struct unstructured *object = map_get(&snapshot->objects[KIND_UNSTRUCTURED], key);
    arena_free(&scratch);
    return object;
}

static int compare_objects(const void *a, const void *b)
{
    const struct meta *first = *(const struct meta *const *)a;
    const struct meta *second = *(const struct meta *const *)b;
    int order = meta_compare(first, second);
    return order ? order : str_compare(first->key, second->key);
}

static object_list sorted(struct arena *arena, const struct map *stored)
{
    object_list objects;
    VEC_RESERVE(arena, &objects, stored->len);
    MAP_FOR_EACH (const struct meta, object, stored)
        VEC_PUT(&objects, object);
    VEC_SORT(&objects, compare_objects);
    return objects;
}

object_list snapshot_sorted(struct arena *arena, const struct snapshot *snapshot,
                            enum object_kind kind)
{
    return sorted(arena, &snapshot->objects[kind]);
}

object_list snapshot_rejected_pods(struct arena *arena, const struct snapshot *snapshot)
{
    return sorted(arena, &snapshot->rejected_pods);
}

object_list snapshot_objects(struct arena *arena, const struct snapshot *snapshot, const char *list)
{
    const struct map *members = map_get(&snapshot->by_list, str_from(list));
    return members ? sorted(arena, members) : (object_list){0};
}

bool snapshot_has_objects(const struct snapshot *snapshot, const char *list)
{
    const struct map *members = map_get(&snapshot->by_list, str_from(list));
    return members && members->len;
}

static struct list_status *find_list(const struct snapshot *snapshot, const char *name)
{
    FOR_EACH (struct list_status, list, snapshot->lists)
        if (str_is(list->name, name))
            return list;
    return NULL;
}

void snapshot_set_list(struct snapshot *snapshot, const char *name, enum list_state state,
                       struct str reason)
{
    struct arena *arena = &snapshot->arena;
    struct list_status *list = find_list(snapshot, name);
    if (!list)
        list = VEC_PUSH(arena, &snapshot->lists,
                        (struct list_status){.name = str_copy(arena, str_from(name))});
    snapshot->journal.has_other_changes = true;
    list->state = state;
    list->reason = str_copy(arena, reason);
    list->namespace = (struct str){0};
}

void snapshot_confine_list(struct snapshot *snapshot, const char *name, struct str namespace)
{
    struct arena *arena = &snapshot->arena;
    snapshot_set_list(
        snapshot, name, LIST_PARTIAL,
        str_format(arena, "only those in \"%.*s\" may be listed", STR_ARG(namespace)));
    find_list(snapshot, name)->namespace = str_copy(arena, namespace);
}

struct list_status snapshot_list(const struct snapshot *snapshot, const char *name)
{
    const struct list_status *list = find_list(snapshot, name);
    return list ? *list : (struct list_status){.name = str_from(name), .state = LIST_UNREAD};
}

bool list_is_cut_short(struct list_status list)
{
    return list.state == LIST_PARTIAL || list.state == LIST_FILTERED ||
           list.state == LIST_FORBIDDEN || list.state == LIST_FAILED;
}

bool list_covers(struct list_status list, struct str namespace)
{
    return list.state == LIST_READ || list.state == LIST_ABSENT ||
           (list.state == LIST_PARTIAL && namespace.len && str_equal(list.namespace, namespace));
}

bool snapshot_withholds(const struct snapshot *snapshot, const char *list, struct str namespace)
{
    struct list_status status = snapshot_list(snapshot, list);
    return list_is_cut_short(status) && !list_covers(status, namespace);
}

void snapshot_warn(struct snapshot *snapshot, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str warning = str_vformat(&snapshot->arena, format, args);
    va_end(args);
    snapshot->journal.has_other_changes = true;
    VEC_PUSH(&snapshot->arena, &snapshot->warnings, warning);
}

void snapshot_fail(struct snapshot *snapshot, const char *reason)
{
    for (enum object_kind kind = 0; kind < KIND_COUNT; kind++)
        snapshot_clear(snapshot, kind);
    snapshot->journal.has_other_changes = true;
    snapshot->lists.len = 0;
    snapshot->failure = str_copy(&snapshot->arena, str_from(reason));
}

void snapshot_free(struct snapshot *snapshot)
{
    journal_free(&snapshot->journal);
    for (enum object_kind kind = 0; kind < KIND_COUNT; kind++)
        snapshot_clear(snapshot, kind);
    usage_free(&snapshot->usage);
    arena_free(&snapshot->arena);
    *snapshot = (struct snapshot){0};
}

static bool is_among(list_statuses lists, struct str name)
{
    FOR_EACH (const struct list_status, list, lists)
        if (str_equal(list->name, name))
            return true;
    return false;
}

struct snapshot snapshot_without(const struct snapshot *original, list_statuses lacking)
{
    struct snapshot copy = {
        .context = original->context,
        .now = original->now,
        .format_version = original->format_version,
        .objects =
            {[KIND_NODE] = original->objects[KIND_NODE], [KIND_POD] = original->objects[KIND_POD]},
    };
    /* Of two lists with one name, the first is found. */
    VEC_PUSH_ALL(&copy.arena, &copy.lists, lacking);
    VEC_PUSH_ALL(&copy.arena, &copy.lists, original->lists);
    MAP_FOR_EACH (struct unstructured, object, &original->objects[KIND_UNSTRUCTURED])
        if (!is_among(lacking, object->list))
            snapshot_put(&copy, KIND_UNSTRUCTURED, &object->meta);
    return copy;
}

void snapshot_free_borrowed(struct snapshot *snapshot)
{
    map_free(&snapshot->objects[KIND_UNSTRUCTURED]);
    forget_lists(snapshot);
    arena_free(&snapshot->arena);
    *snapshot = (struct snapshot){0};
}

struct snapshot *snapshots_add(struct arena *arena, snapshot_set *set, int64_t now)
{
    struct snapshot *snapshot = ARENA_NEW(arena, struct snapshot);
    snapshot->now = now;
    return *VEC_PUSH(arena, set, snapshot);
}

static int compare_snapshots(const void *a, const void *b)
{
    return str_compare((*(struct snapshot *const *)a)->context,
                       (*(struct snapshot *const *)b)->context);
}

void snapshots_sort(snapshot_set *set)
{
    VEC_SORT(set, compare_snapshots);
}

void snapshots_free(snapshot_set *set)
{
    while (set->len)
        snapshot_free(set->items[--set->len]);
}
