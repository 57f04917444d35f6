#include "kube/delta_queue.h"

#include "base/buf.h"
#include "model/kept.h"

void delta_queue_note(struct delta_queue *queue, struct str key, struct meta *object)
{
    if (object) {
        map_remove(&queue->deleted, key);
        kept_free(map_put(&queue->updated, object->key, object));
        return;
    }
    struct meta *stored = snapshot_get(queue->snapshot, queue->type.kind, key);
    if (stored)
        map_put(&queue->deleted, stored->key, stored);
    kept_free(map_remove(&queue->updated, key));
}

bool delta_queue_knows(const struct delta_queue *queue, const struct meta *object)
{
    enum object_kind kind = queue->type.kind;
    const struct meta *known = map_get(&queue->updated, object->key);
    if (!known && !map_get(&queue->deleted, object->key))
        known = snapshot_get(queue->snapshot, kind, object->key);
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
           ((const struct unstructured *)object)->resource == type.api_resource;
}

bool delta_queue_has_any(const struct delta_queue *queue,
                         bool (*test)(const void *context, const struct meta *object),
                         const void *context)
{
    MAP_FOR_EACH (const struct meta, object, &queue->updated)
        if (test(context, object))
            return true;
    MAP_FOR_EACH (const struct meta, object, &queue->snapshot->objects[queue->type.kind])
        if (is_of_list(queue->type, object) && !map_get(&queue->deleted, object->key) &&
            test(context, object))
            return true;
    return false;
}

static void drop_others(struct delta_queue *queue, const struct map *objects,
                        const struct str_set *keys)
{
    struct arena arena = {0};
    str_list gone = {0};
    MAP_FOR_EACH (const struct meta, object, objects)
        if (is_of_list(queue->type, object) && !str_set_has(keys, object->key))
            VEC_PUSH(&arena, &gone, object->key);
    FOR_EACH (const struct str, key, gone)
        delta_queue_note(queue, *key, NULL);
    arena_free(&arena);
}

void delta_queue_keep_only(struct delta_queue *queue, const struct str_set *keys)
{
    drop_others(queue, &queue->updated, keys);
    drop_others(queue, &queue->snapshot->objects[queue->type.kind], keys);
    if (queue->type.kind == KIND_POD)
        drop_others(queue, &queue->snapshot->rejected_pods, keys);
}

bool delta_queue_is_empty(const struct delta_queue *queue)
{
    return queue->updated.len == 0 && queue->deleted.len == 0;
}

void delta_queue_apply(struct delta_queue *queue)
{
    MAP_FOR_EACH (const struct meta, object, &queue->deleted)
        snapshot_remove(queue->snapshot, queue->type.kind, object->key);
    MAP_FOR_EACH (struct meta, object, &queue->updated)
        snapshot_put(queue->snapshot, queue->type.kind, object);
    map_free(&queue->deleted);
    map_free(&queue->updated);
}

void delta_queue_free(struct delta_queue *queue)
{
    MAP_FOR_EACH (void, object, &queue->updated)
        kept_free(object);
    map_free(&queue->updated);
    map_free(&queue->deleted);
}
