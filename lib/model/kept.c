#include "model/kept.h"

#include "base/alloc.h"

#include <stdlib.h>

struct tally {
    size_t count, bytes;
};

/* Kubernetes supports 5,000 nodes and 150,000 pods. */
static const struct tally limits[KIND_COUNT] = {
    [KIND_NODE] = {100000, 256 * MIB},
    [KIND_POD] = {1000000, 768 * MIB},
    [KIND_UNSTRUCTURED] = {1000000, 512 * MIB},
};

static struct tally tallies[KIND_COUNT];
static struct intern_pool pools[KIND_COUNT];

/* No other object has the key, and it ends in the name. So those two stay out of the pool. */
struct meta *kept_clone(enum object_kind kind, const void *object)
{
    const struct schema *schema = schema_of_kind(kind);
    struct str key = ((const struct meta *)object)->key;
    size_t name_len = ((const struct meta *)object)->name.len, size = schema->size + key.len;
    struct meta *kept = memcpy(xmalloc(size), object, schema->size);
    kept->key = kept->name = (struct str){0};
    size += schema_intern(&pools[kind], schema, kept);

    if (key.len)
        kept->key = (struct str){memcpy((char *)kept + schema->size, key.ptr, key.len), key.len};
    kept->name = str_after(kept->key, key.len - name_len);
    kept->kept_as = kind;
    kept->kept_bytes = (uint32_t)size; /* no object comes near that range */
    tallies[kind].count++;
    tallies[kind].bytes += kept->kept_bytes;
    return kept;
}

struct meta *kept_stand_in(struct str key)
{
    struct meta *stand_in = xmalloc(sizeof *stand_in + key.len);
    *stand_in = (struct meta){.key = {memcpy(stand_in + 1, key.ptr, key.len), key.len}};
    return stand_in;
}

void kept_free(struct meta *object)
{
    if (!object || object->kept_bytes == 0) {
        free(object);
        return;
    }
    enum object_kind kind = object->kept_as;
    tallies[kind].count--;
    tallies[kind].bytes -= object->kept_bytes;
    object->key = object->name = (struct str){0};
    schema_release(&pools[kind], schema_of_kind(kind), object);
    free(object);
}

bool kept_check(enum object_kind kind, const char *resource, struct err *err)
{
    const char *others = kind == KIND_UNSTRUCTURED ? " and other objects" : "";
    if (tallies[kind].count > limits[kind].count)
        return err_set(err, ERR_LIMIT, "there are more than %zu %s%s", limits[kind].count, resource,
                       others);
    /* What is shared counts for each that has it, since each makes work of it later. */
    size_t bytes = tallies[kind].bytes + pools[kind].len * INTERN_OVERHEAD_BYTES;
    return bytes <= limits[kind].bytes ||
           err_set(err, ERR_LIMIT, "the %s%s take more than %zu MiB of memory", resource, others,
                   limits[kind].bytes / MIB);
}
