#include "base/vec.h"

#include "base/alloc.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_CAPACITY 2

void *vec_make_room(struct arena *arena, void *items, size_t len, size_t item_size)
{
    if (len == 0)
        return arena_array(arena, FIRST_CAPACITY, item_size);

    bool is_full = len >= FIRST_CAPACITY && (len & (len - 1)) == 0;
    if (!is_full)
        return items;
    return memcpy(arena_array(arena, size_mul(len, 2), item_size), items, len * item_size);
}

void vec_sort(void *items, size_t len, size_t item_size, int (*compare)(const void *, const void *))
{
    if (len > 1)
        qsort(items, len, item_size, compare);
}
