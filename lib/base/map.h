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

/* The key that stands for a pointer. It is a view of the place where that is stored. */
static inline struct str pointer_key(const void *place)
{
    return (struct str){place, sizeof(void *)};
}

/* NULL if the key is not there. */
void *map_get(const struct map *map, struct str key);

/* Both return the value that was there, or NULL. A stored value is never NULL. */
void *map_put(struct map *map, struct str key, void *value);
void *map_remove(struct map *map, struct str key);

/* Declares item as each value in turn, in no useful order. Do not change the map on the way. */
// NOLINTBEGIN(bugprone-macro-parentheses): types and declared names cannot be parenthesised
#define MAP_FOR_EACH(type, item, map)                                                              \
    for (size_t cursor_ = 0, once_ = 1; once_; once_ = 0)                                          \
        for (type *item = NULL; (item = map_next(map, &cursor_));)
// NOLINTEND(bugprone-macro-parentheses)

/* Its step: the next value, or NULL after the last. *cursor starts at 0. */
void *map_next(const struct map *map, size_t *cursor);

void map_free(struct map *map);

#endif
