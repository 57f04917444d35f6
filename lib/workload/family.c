#include "workload/family.h"

#include "model/owners.h"

/* A chain may break at a pod and at an owner out of sight. No real one does so more often. */
#define MAX_BREAKS 4

/* The owner that the object's labels name above this one, or this one. */
static struct owner owner_by_label(const struct meta *object, struct owner top)
{
    FOR_EACH (const struct workload_kind, kind, workload_kinds) {
        struct str name =
            kind->job_label ? pairs_get(object->labels, str_from(kind->job_label)) : STR("");
        if (name.len && str_matches_any(top.kind, kind->child_kinds))
            return (struct owner){str_from(kind->list.api_versions[0]), str_from(kind->list.kind),
                                  .name = name};
    }
    return top;
}

/* NULL if it is not in sight. */
static const struct meta *object_of(struct families *families, struct str namespace,
                                    const struct owner *owner)
{
    if (!str_is(owner->kind, "Pod"))
        return owner_object(families->snapshot, namespace, owner);
    return map_get(&families->snapshot->objects[KIND_POD],
                   pod_key(&families->scratch, namespace, owner->name));
}

/* Goes on where owner_at_top stops: through a pod that owns others, and by labels. */
static struct owner climb(struct families *families, const struct meta *object, struct owner owner)
{
    for (int i = 0; i < MAX_BREAKS && object && object->owners.len; i++) {
        struct owner top = owner_at_top(families->snapshot, object, owner);
        if (str_is(top.kind, "Node")) /* a static pod's */
            break;
        if (!object_of(families, object->namespace, &top))
            top = owner_by_label(object, top);
        owner = top;
        object = object_of(families, object->namespace, &top);
    }
    return owner;
}

static struct str key_of(struct families *families, struct str namespace, struct owner top)
{
    const struct workload_kind *kind = workload_kind_of(top.api_version, top.kind);
    struct str parts[] = {namespace, kind ? str_from(kind->list.name) : top.kind, top.name};
    return str_join(&families->scratch, (str_list){parts, COUNT_OF(parts)}, "/");
}

static struct family *family_at(struct families *families, struct str namespace, struct owner top)
{
    struct str key = key_of(families, namespace, top);
    struct family *family = map_get(&families->by_key, key);
    if (family)
        return family;

    struct arena *arena = families->arena;
    key = str_copy(&families->keys, key);
    family = ARENA_NEW(arena, struct family);
    family->job = (struct job){families->snapshot, .namespace = namespace, .owner = top,
                               .kind = workload_kind_of(top.api_version, top.kind)};
    family->top = object_of(families, namespace, &top);
    map_put(&families->by_key, key, family);
    return *VEC_PUSH(arena, &families->all, family);
}

static struct owner top_of_pod(struct families *families, const struct pod *pod)
{
    arena_reset(&families->scratch);
    return climb(families, &pod->meta,
                 (struct owner){STR("v1"), STR("Pod"), .name = pod->meta.name});
}

struct family *family_of_pod(struct families *families, const struct pod *pod)
{
    return family_at(families, pod->meta.namespace, top_of_pod(families, pod));
}

struct family *family_known_for(struct families *families, const struct pod *pod)
{
    return map_get(&families->by_key,
                   key_of(families, pod->meta.namespace, top_of_pod(families, pod)));
}

struct family *family_of_owner(struct families *families, struct str namespace,
                               const struct owner *owner)
{
    arena_reset(&families->scratch);
    return family_at(families, namespace,
                     climb(families, object_of(families, namespace, owner), *owner));
}

void families_free(struct families *families)
{
    map_free(&families->by_key);
    arena_free(&families->keys);
    arena_free(&families->scratch);
}
