/* Typed arrays that grow in an arena. {0} is an empty one.
 *
 *     VEC(struct gpu) gpus = {0};
 *     VEC_PUSH(arena, &gpus, (struct gpu){.index = 0});
 *     FOR_EACH (struct gpu, gpu, gpus)
 *         use(gpu->index);
 *
 * The capacity follows from the length, so only push onto a vector that these macros have
 * built (shortening it in between is fine). A push may move the items. */
#ifndef BASE_VEC_H
#define BASE_VEC_H

#include "base/arena.h"

#include <stdlib.h>

#include <stddef.h>

// NOLINTBEGIN(bugprone-macro-parentheses): types and declared names cannot be parenthesised
#define VEC(type)                                                                                  \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t len;                                                                                \
    }

/* Declares item as a pointer to each element in turn. */
#define FOR_EACH(type, item, vec)                                                                  \
    for (type *item = (vec).items; item && item < (vec).items + (vec).len; item++)

/* Drops the elements for which the condition, an expression in item, is false. */
#define VEC_KEEP(type, item, vec, condition)                                                       \
    do {                                                                                           \
        size_t kept_ = 0;                                                                          \
        FOR_EACH (type, item, *(vec))                                                              \
            if (condition)                                                                         \
                (vec)->items[kept_++] = *item;                                                     \
        (vec)->len = kept_;                                                                        \
    } while (0)
// NOLINTEND(bugprone-macro-parentheses)

/* Appends a value and yields a pointer to the new element. */
#define VEC_PUSH(arena, vec, ...)                                                                  \
    ((vec)->items = vec_make_room(arena, (vec)->items, (vec)->len, sizeof *(vec)->items),          \
     (vec)->items[(vec)->len] = (__VA_ARGS__), &(vec)->items[(vec)->len++])

/* Appends the elements of another vector. */
#define VEC_PUSH_ALL(arena, vec, other)                                                            \
    do {                                                                                           \
        for (size_t at_ = 0; at_ < (other).len; at_++)                                             \
            VEC_PUSH(arena, vec, (other).items[at_]);                                              \
    } while (0)

/* Gives a vector a copy of its items in that arena, to be changed or pushed onto. */
#define VEC_COPY(arena, vec)                                                                       \
    ((vec)->items = vec_copy(arena, (vec)->items, (vec)->len, sizeof *(vec)->items))

/* A vector that grows leaves its earlier copies in the arena. So where a long one has a known
 * bound, empty it with room for that many, and fill it with VEC_PUT in the place of VEC_PUSH. */
#define VEC_RESERVE(arena, vec, count)                                                             \
    ((vec)->items = vec_reserve(arena, count, sizeof *(vec)->items), (vec)->len = 0)
#define VEC_PUT(vec, ...) ((vec)->items[(vec)->len] = (__VA_ARGS__), &(vec)->items[(vec)->len++])

#define VEC_SORT(vec, compare) vec_sort((vec)->items, (vec)->len, sizeof *(vec)->items, compare)

/* In a sorted vector: the element that compares equal to *key, or NULL. */
#define VEC_FIND(vec, key, compare)                                                                \
    ((vec).len ? bsearch(key, (vec).items, (vec).len, sizeof *(vec).items, compare) : NULL)

/* Returns the items, moved if need be, with room for one more. */
NEVER_NULL void *vec_make_room(struct arena *arena, void *items, size_t len, size_t item_size);

void *vec_reserve(struct arena *arena, size_t count, size_t item_size);
void *vec_copy(struct arena *arena, const void *items, size_t len, size_t item_size);

/* Not stable: compare must break every tie. */
void vec_sort(void *items, size_t len, size_t item_size,
              int (*compare)(const void *, const void *));

#endif
