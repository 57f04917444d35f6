/* A hash map from text to pointers. {0} is an empty one. It owns neither keys nor values: a key
 * must stay valid for as long as its entry is there. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/str.h"

#include <stddef.h>

struct map {
    struct map_slot *slots;
    size_t len, capacity;
};

/* NULL if the key is not there. */
void *map_get(const struct map *map, struct str key);

/* Both return the value that was there, or NULL. A stored value is never NULL. */
void *map_put(struct map *map, struct str key, void *value);
void *map_remove(struct map *map, struct str key);

/* Yields each value in no useful order, then NULL. Start *cursor at 0, and do not change the map
 * on the way. */
void *map_next(const struct map *map, size_t *cursor);

void map_free(struct map *map);

#endif
