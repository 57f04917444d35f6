/* Keeps one copy of each run of bytes, for as long as anyone holds it. {0} is an empty pool. Only
 * one thread may use a pool, while any may read the copies. */
#ifndef BASE_INTERN_H
#define BASE_INTERN_H

#include <stddef.h>

/* About what a copy takes besides its bytes, in the pool and in malloc. */
#define INTERN_OVERHEAD_BYTES ((size_t)48)

struct intern_pool {
    struct interned **buckets;
    size_t len, capacity;
};

/* The pool's copy of these bytes, aligned as an arena's memory is, or NULL if the size is 0. Others
 * may hold it too, so it must never be changed. */
const void *intern(struct intern_pool *pool, const void *bytes, size_t size);

/* Undoes one call of intern. Takes NULL. */
void intern_release(struct intern_pool *pool, const void *copy);

/* Frees all copies, held or not. */
void intern_pool_free(struct intern_pool *pool);

#endif
