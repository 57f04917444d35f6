/* An allocator for things that share a lifetime and are freed at once. {0} is an empty arena. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/macros.h"

#include <stddef.h>

struct arena {
    struct arena_block *newest;
};

/* Zeroed memory, aligned for pointers, int64_t and double. */
NEVER_NULL void *arena_alloc(struct arena *arena, size_t size);
NEVER_NULL void *arena_array(struct arena *arena, size_t count, size_t size);

#define ARENA_NEW(arena, type) ((type *)arena_alloc(arena, sizeof(type)))

/* Hands all allocations of other over to arena, and leaves other empty. */
void arena_absorb(struct arena *arena, struct arena *other);

/* Ends the life of every allocation, and keeps one block to serve the next ones. */
void arena_reset(struct arena *arena);
void arena_free(struct arena *arena);

#endif
