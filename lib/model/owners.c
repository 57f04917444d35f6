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

bool pod_is_daemon(const struct pod *pod)
{
    return owner_of_kind(&pod->meta, "DaemonSet") || owner_of_kind(&pod->meta, "Node");
}

const struct owner *main_owner(const struct meta *object)
{
    for (size_t i = object->owners.len; i-- > 0;)
        if (object->owners.items[i].is_controller || i == 0)
            return &object->owners.items[i];
    return NULL;
}

bool owner_is_of(const struct owner *owner, const struct api_resource *list)
{
    /* Volcano's Job is not that of batch. A snapshot of format 1 has no versions. */
    struct str group, wanted;
    str_cut(str_from(list->api_versions[0]), '/', &group, NULL);
    str_cut(owner->api_version, '/', &wanted, NULL);
    return str_is(owner->kind, list->kind) && (!wanted.len || str_equal(group, wanted));
}

const struct meta *owner_object(const struct snapshot *snapshot, struct str namespace,
                                const struct owner *owner)
{
    FOR_EACH (const struct api_resource *const, list, snapshot->owner_lists) {
        const struct unstructured *found =
            owner_is_of(owner, *list)
                ? snapshot_object(snapshot, (*list)->name, namespace, owner->name)
                : NULL;
        if (found)
            return &found->meta;
    }
    return NULL;
}

/* A Deployment names a ReplicaSet after itself and the hash that it labels its pods with. Those are
 * many, so this spares fetching them. */
static struct owner past_replica_set(const struct meta *object, const struct owner *owner)
{
    struct str hash = pairs_get(object->labels, STR("pod-template-hash")), name = owner->name;
    if (str_is(owner->kind, "ReplicaSet") && hash.len && str_strip_suffix(&name, hash) &&
        str_strip_suffix(&name, STR("-")))
        return (struct owner){owner->api_version, STR("Deployment"), .name = name};
    return *owner;
}

static const struct meta *parent_of(const struct snapshot *snapshot, const struct meta *object)
{
    const struct owner *chosen = main_owner(object);
    FOR_EACH (const struct owner, owner, object->owners) {
        if (chosen->is_controller && owner != chosen)
            continue;
        struct owner further = past_replica_set(object, owner);
        const struct meta *found = owner_object(snapshot, object->namespace, owner);
        if (found || (found = owner_object(snapshot, object->namespace, &further)))
            return found;
    }
    return NULL;
}

const struct meta *top_owner(const struct snapshot *snapshot, const struct meta *object)
{
    const struct meta *chain[MAX_CHAIN];
    for (size_t len = 0; len < MAX_CHAIN && snapshot; len++) {
        const struct meta *parent = parent_of(snapshot, object);
        chain[len] = object;
        for (size_t i = 0; i <= len; i++)
            if (!parent || parent == chain[i])
                return object;
        object = parent;
    }
    return object;
}

struct owner owner_of_object(const struct meta *object)
{
    const struct unstructured *held = (const struct unstructured *)object;
    return (struct owner){held->api_version, held->kind, .name = object->name};
}

struct owner owner_at_top(const struct snapshot *snapshot, const struct meta *object,
                          struct owner itself)
{
    const struct meta *top = top_owner(snapshot, object);
    const struct owner *named = main_owner(top);
    return named ? past_replica_set(top, named) : top == object ? itself : owner_of_object(top);
}

struct owner workload_of(const struct snapshot *snapshot, const struct pod *pod)
{
    return owner_at_top(snapshot, &pod->meta,
                        (struct owner){STR("v1"), STR("Pod"), .name = pod->meta.name});
}
