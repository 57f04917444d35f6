#include "base/map.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

#define FIRST_CAPACITY ((size_t)16)

/* Open addressing with linear probing. The capacity is a power of two, at most two thirds used. */
struct map_slot {
    struct str key;
    void *value;
};

/* The slot that holds the key, or else the free one where it belongs. */
static struct map_slot *slot_of(const struct map *map, struct str key)
{
    size_t at = str_hash(key) & (map->capacity - 1);
    while (map->slots[at].value && !str_equal(map->slots[at].key, key))
        at = (at + 1) & (map->capacity - 1);
    return &map->slots[at];
}

static void grow(struct map *map)
{
    struct map old = *map;
    map->capacity = old.capacity ? size_mul(old.capacity, 2) : FIRST_CAPACITY;
    map->slots = xcalloc(map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].value)
            *slot_of(map, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

void *map_get(const struct map *map, struct str key)
{
    return map->len ? slot_of(map, key)->value : NULL;
}

void *map_put(struct map *map, struct str key, void *value)
{
    if (map->len >= map->capacity / 3 * 2)
        grow(map);
    struct map_slot *slot = slot_of(map, key);
    void *replaced = slot->value;
    *slot = (struct map_slot){key, value};
    map->len += !replaced;
    return replaced;
}

void *map_remove(struct map *map, struct str key)
{
    void *removed = map_get(map, key);
    if (!removed)
        return NULL;
    size_t at = (size_t)(slot_of(map, key) - map->slots);
    map->slots[at].value = NULL;
    map->len--;

    /* The entries behind the hole may have probed past it, so each is placed again. */
    size_t mask = map->capacity - 1;
    for (at = (at + 1) & mask; map->slots[at].value; at = (at + 1) & mask) {
        struct map_slot moved = map->slots[at];
        map->slots[at].value = NULL;
        *slot_of(map, moved.key) = moved;
    }
    return removed;
}

void *map_next(const struct map *map, size_t *cursor)
{
    while (*cursor < map->capacity) {
        void *value = map->slots[(*cursor)++].value;
        if (value)
            return value;
    }
    return NULL;
}

void map_free(struct map *map)
{
    free(map->slots);
    *map = (struct map){0};
}
