#include "base/intern.h"

#include "base/alloc.h"
#include "base/str.h"

#define FIRST_CAPACITY ((size_t)64)

/* Chained, since most copies are short, and a slot of base/map would take more than they do. The
 * limits on input keep both counts far within their range. */
struct interned {
    struct interned *next;
    uint32_t holders, size;
    _Alignas(int64_t) char bytes[];
};

static struct str bytes_of(const struct interned *entry)
{
    return (struct str){entry->bytes, entry->size};
}

static struct interned **bucket_of(const struct intern_pool *pool, struct str bytes)
{
    return &pool->buckets[str_hash(bytes) & (pool->capacity - 1)];
}

static void grow(struct intern_pool *pool)
{
    struct intern_pool old = *pool;
    pool->capacity = old.capacity ? size_mul(old.capacity, 2) : FIRST_CAPACITY;
    pool->buckets = xcalloc(pool->capacity, sizeof(struct interned *));
    for (size_t i = 0; i < old.capacity; i++) {
        for (struct interned *entry; (entry = old.buckets[i]);) {
            struct interned **bucket = bucket_of(pool, bytes_of(entry));
            old.buckets[i] = entry->next;
            entry->next = *bucket;
            *bucket = entry;
        }
    }
    free(old.buckets);
}

const void *intern(struct intern_pool *pool, const void *bytes, size_t size)
{
    if (size == 0)
        return NULL;
    if (pool->len == pool->capacity)
        grow(pool);
    struct str wanted = {bytes, size};
    struct interned **bucket = bucket_of(pool, wanted), **link = bucket;
    while (*link && !str_equal(bytes_of(*link), wanted))
        link = &(*link)->next;
    struct interned *entry = *link;
    if (entry) {
        *link = entry->next;
    } else {
        entry = xmalloc(size_add(sizeof *entry, size));
        *entry = (struct interned){.size = (uint32_t)size};
        memcpy(entry->bytes, bytes, size);
        pool->len++;
    }
    /* A few are asked for all the time, and should not stand behind any that is out of the cache.
     */
    entry->next = *bucket;
    *bucket = entry;
    entry->holders++;
    return entry->bytes;
}

void intern_release(struct intern_pool *pool, const void *copy)
{
    if (!copy)
        return;
    struct interned *entry = (void *)((char *)copy - offsetof(struct interned, bytes));
    if (--entry->holders)
        return;
    struct interned **link = bucket_of(pool, bytes_of(entry));
    while (*link != entry)
        link = &(*link)->next;
    *link = entry->next;
    free(entry);
    if (--pool->len == 0)
        intern_pool_free(pool);
}

void intern_pool_free(struct intern_pool *pool)
{
    for (size_t i = 0; i < pool->capacity; i++) {
        for (struct interned *entry; (entry = pool->buckets[i]);) {
            pool->buckets[i] = entry->next;
            free(entry);
        }
    }
    free(pool->buckets);
    *pool = (struct intern_pool){0};
}
