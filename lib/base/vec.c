#include "base/vec.h"

#include "base/alloc.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

void *vec_make_room(struct arena *arena, void *items, size_t len, size_t item_size)
{
    if (len == 0)
        return arena_alloc(arena, item_size);

    bool is_full = (len & (len - 1)) == 0;
    if (!is_full)
        return items;
    return memcpy(arena_array(arena, size_mul(len, 2), item_size), items, len * item_size);
}

void *vec_reserve(struct arena *arena, size_t count, size_t item_size)
{
    size_t capacity = 1;
    while (capacity < count)
        capacity = size_mul(capacity, 2);
    return count ? arena_array(arena, capacity, item_size) : NULL;
}

void *vec_copy(struct arena *arena, const void *items, size_t len, size_t item_size)
{
    return len ? memcpy(vec_reserve(arena, len, item_size), items, len * item_size) : NULL;
}

void vec_sort(void *items, size_t len, size_t item_size, int (*compare)(const void *, const void *))
{
    if (len > 1)
        qsort(items, len, item_size, compare);
}
