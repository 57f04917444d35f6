#include "kube/backlog.h"

#include "base/buf.h"

#include <stdlib.h>

void backlog_note(struct backlog *backlog, struct str key, struct meta *object)
{
    if (object) {
        map_remove(&backlog->departures, key);
        free(map_put(&backlog->arrivals, object->key, object));
        return;
    }
    struct meta *stored = map_get(&backlog->snapshot->objects[backlog->type.kind], key);
    if (stored)
        map_put(&backlog->departures, stored->key, stored);
    free(map_remove(&backlog->arrivals, key));
}

bool backlog_knows(const struct backlog *backlog, const struct meta *object)
{
    enum object_kind kind = backlog->type.kind;
    const struct meta *known = map_get(&backlog->arrivals, object->key);
    if (!known && !map_get(&backlog->departures, object->key))
        known = map_get(&backlog->snapshot->objects[kind], object->key);
    if (!known)
        return false;

    struct buf old = {0}, new = {0};
    schema_fingerprint(schema_of_kind(kind), known, &old);
    schema_fingerprint(schema_of_kind(kind), object, &new);
    bool is_same = str_equal(buf_view(&old), buf_view(&new));
    buf_free(&old);
    buf_free(&new);
    return is_same;
}

static bool is_of_list(struct item_type type, const struct meta *object)
{
    return !type.api_resource ||
           str_is(((const struct unstructured *)object)->list, type.api_resource->name);
}

static void drop_others(struct backlog *backlog, const struct map *objects,
                        const struct str_set *keys)
{
    struct arena arena = {0};
    str_list gone = {0};
    size_t cursor = 0;
    for (const struct meta *object; (object = map_next(objects, &cursor));)
        if (is_of_list(backlog->type, object) && !str_set_has(keys, object->key))
            VEC_PUSH(&arena, &gone, object->key);
    FOR_EACH (const struct str, key, gone)
        backlog_note(backlog, *key, NULL);
    arena_free(&arena);
}

void backlog_keep_only(struct backlog *backlog, const struct str_set *keys)
{
    drop_others(backlog, &backlog->arrivals, keys);
    drop_others(backlog, &backlog->snapshot->objects[backlog->type.kind], keys);
}

bool backlog_is_empty(const struct backlog *backlog)
{
    return backlog->arrivals.len == 0 && backlog->departures.len == 0;
}

void backlog_apply(struct backlog *backlog)
{
    size_t cursor = 0;
    for (const struct meta *object; (object = map_next(&backlog->departures, &cursor));)
        snapshot_remove(backlog->snapshot, backlog->type.kind, object->key);
    cursor = 0;
    for (struct meta *object; (object = map_next(&backlog->arrivals, &cursor));)
        snapshot_put(backlog->snapshot, backlog->type.kind, object);
    map_free(&backlog->departures);
    map_free(&backlog->arrivals);
}

void backlog_free(struct backlog *backlog)
{
    size_t cursor = 0;
    for (void *object; (object = map_next(&backlog->arrivals, &cursor));)
        free(object);
    map_free(&backlog->arrivals);
    map_free(&backlog->departures);
}
