#include "model/owners.h"

/* Real chains have up to four owners. */
#define MAX_CHAIN 16

const struct owner *owner_of_kind(const struct meta *object, const char *kind)
{
    FOR_EACH (const struct owner, owner, object->owners)
        if (str_is(owner->kind, kind))
            return owner;
    return NULL;
}

/* Its controller, or else its first owner, or NULL. */
static const struct owner *main_owner(const struct meta *object)
{
    for (size_t i = object->owners.len; i-- > 0;)
        if (object->owners.items[i].is_controller || i == 0)
            return &object->owners.items[i];
    return NULL;
}

/* Volcano's Job is not that of batch. A saved snapshot has no versions, and goes by the kind. */
static bool is_of_type(const struct unstructured *object, const struct owner *owner)
{
    struct str group, wanted;
    str_cut(object->api_version, '/', &group, NULL);
    str_cut(owner->api_version, '/', &wanted, NULL);
    return object->kind.len && str_equal(object->kind, owner->kind) &&
           (!wanted.len || str_equal(group, wanted));
}

static const struct meta *parent_of(const struct snapshot *snapshot, const struct meta *object)
{
    const struct owner *chosen = main_owner(object);
    FOR_EACH (const struct owner, owner, object->owners) {
        if (chosen->is_controller && owner != chosen)
            continue;
        FOR_EACH (const struct list_status, list, snapshot->lists) {
            const struct unstructured *found =
                snapshot_object(snapshot, list->name.ptr, object->namespace, owner->name);
            if (found && is_of_type(found, owner))
                return &found->meta;
        }
    }
    return NULL;
}

const struct meta *top_owner(const struct snapshot *snapshot, const struct meta *object)
{
    const struct meta *chain[MAX_CHAIN];
    for (size_t len = 0; len < MAX_CHAIN && snapshot && snapshot->has_owners; len++) {
        const struct meta *parent = parent_of(snapshot, object);
        chain[len] = object;
        for (size_t i = 0; i <= len; i++)
            if (!parent || parent == chain[i])
                return object;
        object = parent;
    }
    return object;
}

struct owner workload_of(const struct snapshot *snapshot, const struct pod *pod)
{
    const struct meta *top = top_owner(snapshot, &pod->meta);
    const struct owner *named = main_owner(top);
    if (top != &pod->meta) {
        const struct unstructured *held = (const struct unstructured *)top;
        return named ? *named : (struct owner){held->api_version, held->kind, .name = top->name};
    }
    if (!named)
        return (struct owner){STR("v1"), STR("Pod"), .name = top->name};

    /* A Deployment names a ReplicaSet after itself and the hash that it labels its pods with. */
    struct str hash = pairs_get(top->labels, STR("pod-template-hash")), name = named->name;
    if (str_is(named->kind, "ReplicaSet") && hash.len && str_strip_suffix(&name, hash) &&
        str_strip_suffix(&name, STR("-")))
        return (struct owner){named->api_version, STR("Deployment"), .name = name};
    return *named;
}
