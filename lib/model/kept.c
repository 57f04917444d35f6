#include "model/kept.h"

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

struct meta *kept_clone(enum object_kind kind, const void *object)
{
    size_t bytes;
    struct meta *kept = schema_clone_sized(schema_of_kind(kind), object, &bytes);
    kept->kept_as = kind;
    kept->kept_bytes = (uint32_t)bytes; /* no object comes near that range */
    tallies[kind].count++;
    tallies[kind].bytes += kept->kept_bytes;
    return kept;
}

void kept_free(struct meta *object)
{
    if (object && object->kept_bytes) {
        tallies[object->kept_as].count--;
        tallies[object->kept_as].bytes -= object->kept_bytes;
    }
    free(object);
}

bool kept_check(enum object_kind kind, const char *resource, struct err *err)
{
    const char *others = kind == KIND_UNSTRUCTURED ? " and other objects" : "";
    if (tallies[kind].count > limits[kind].count)
        return err_set(err, ERR_LIMIT, "there are more than %zu %s%s", limits[kind].count, resource,
                       others);
    return tallies[kind].bytes <= limits[kind].bytes ||
           err_set(err, ERR_LIMIT, "the %s%s take more than %zu MiB of memory", resource, others,
                   limits[kind].bytes / MIB);
}
