#include "base/arena.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define WITH_ASAN
#endif
#endif

/* Without poisoned gaps, ASan cannot see an overrun from one allocation into the next. */
#if defined(WITH_ASAN) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#define GAP_BYTES 8
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#define GAP_BYTES 0
#endif

#define ALIGNMENT ((size_t)8)
#define FIRST_BLOCK_BYTES (4 * KIB)
#define LARGEST_BLOCK_BYTES (256 * KIB)

struct arena_block {
    struct arena_block *older;
    size_t size, used;
    _Alignas(ALIGNMENT) char bytes[];
};

/* Memory that calloc has fresh takes no room until it is written to, and the far half of a long
 * vector may never be. The block goes behind the newest, which may still have room. */
static void *add_large(struct arena *arena, size_t size)
{
    struct arena_block *block = xcalloc(1, size_add(sizeof *block, size));
    struct arena_block **link = arena->newest ? &arena->newest->older : &arena->newest;
    *block = (struct arena_block){*link, size, size};
    *link = block;
    return block->bytes;
}

static struct arena_block *add_block(struct arena *arena, size_t least)
{
    size_t size = arena->newest ? arena->newest->size * 2 : FIRST_BLOCK_BYTES;
    size = MIN(size, LARGEST_BLOCK_BYTES);
    size = MAX(size, least);

    struct arena_block *block = xmalloc(size_add(sizeof *block, size));
    block->older = arena->newest;
    block->size = size;
    block->used = 0;
    ASAN_POISON_MEMORY_REGION(block->bytes, size);
    arena->newest = block;
    return block;
}

void *arena_alloc(struct arena *arena, size_t size)
{
    if (size > LARGEST_BLOCK_BYTES)
        return add_large(arena, size);
    size_t padded = size_add(size, GAP_BYTES + ALIGNMENT - 1) & ~(ALIGNMENT - 1);
    struct arena_block *block = arena->newest;
    if (!block || padded > block->size - block->used)
        block = add_block(arena, padded);

    char *start = block->bytes + block->used;
    block->used += padded;
    ASAN_UNPOISON_MEMORY_REGION(start, size);
    return memset(start, 0, size);
}

void *arena_array(struct arena *arena, size_t count, size_t size)
{
    return arena_alloc(arena, size_mul(count, size));
}

void arena_absorb(struct arena *arena, struct arena *other)
{
    struct arena_block **end = &other->newest;
    while (*end)
        end = &(*end)->older;
    *end = arena->newest;
    arena->newest = other->newest;
    other->newest = NULL;
}

static void free_blocks(struct arena_block *block)
{
    while (block) {
        struct arena_block *older = block->older;
        free(block);
        block = older;
    }
}

void arena_reset(struct arena *arena)
{
    struct arena_block *kept = arena->newest;
    if (!kept)
        return;
    free_blocks(kept->older);
    kept->older = NULL;
    kept->used = 0;
    ASAN_POISON_MEMORY_REGION(kept->bytes, kept->size);
}

void arena_free(struct arena *arena)
{
    free_blocks(arena->newest);
    arena->newest = NULL;
}
