/* Cluster API's groups: which of a management cluster's belong to this cluster, and their nodes. */
#include "model/owners.h"
#include "nodegroup/builder.h"
#include "text/units.h"

struct inventory {
    struct group_builder *builder;
    struct arena *arena;
    capi_object_list objects[CAPI_KIND_COUNT];
    struct map by_key;
    struct map by_provider_id;    /* whole and short ones, to a machine or a pool */
    struct map node_ids;          /* the short provider IDs of this cluster's nodes */
    struct map own_clusters;      /* a set, by cluster_key */
    struct map groups;            /* by ID */
    struct capi_object contested; /* stands for a provider ID that several objects have */
};

static struct str cluster_key(struct arena *arena, struct str namespace, struct str name)
{
    return str_format(arena, "%.*s/%.*s", STR_ARG(namespace), STR_ARG(name));
}

static struct str cluster_of(const struct inventory *all, const struct capi_object *object)
{
    return cluster_key(all->arena, object->meta->namespace, object->cluster);
}

static struct str id_of(const struct inventory *all, const struct capi_object *object)
{
    return capi_id(all->arena, object->kind, object->meta->namespace, object->meta->name);
}

static struct str node_annotated(const struct inventory *all, const struct node *node,
                                 const char *name)
{
    return pairs_get(node->meta.annotations, capi_key(all->arena, all->builder->settings, name));
}

/* Pools come first, and keep their IDs: a pool may have a machine for each as well. */
static void index_provider_id(struct inventory *all, struct str id, struct capi_object *object)
{
    struct str forms[] = {id, capi_short_provider_id(id)};
    for (size_t i = 0; i < COUNT_OF(forms) && forms[i].len; i++) {
        const struct capi_object *other = map_get(&all->by_provider_id, forms[i]);
        if (!other)
            map_put(&all->by_provider_id, forms[i], object);
        else if (other != object && other->kind == object->kind)
            map_put(&all->by_provider_id, forms[i], &all->contested);
    }
}

static void index_objects(struct inventory *all)
{
    const struct group_builder *builder = all->builder;
    for (enum capi_kind kind = 0; kind < CAPI_KIND_COUNT; kind++) {
        all->objects[kind] = capi_objects(all->arena, builder->settings, builder->snapshot, kind);
        FOR_EACH (struct capi_object, object, all->objects[kind]) {
            map_put(&all->by_key, object->meta->key, object);
            index_provider_id(all, doc_text_at(object->body, "spec.providerID"), object);
            DOC_FOR_EACH (id, doc_get(object->body, "spec.providerIDList"))
                index_provider_id(all, doc_text(id), object);
        }
    }
    FOR_EACH (struct group_node, entry, builder->ungrouped)
        map_put(&all->node_ids, capi_short_provider_id(entry->node->provider_id), entry);
}

static struct capi_object *find(const struct inventory *all, enum capi_kind kind,
                                struct str namespace, struct str name)
{
    struct str list = str_from(capi_lists[kind].name);
    return name.len ? map_get(&all->by_key, unstructured_key(all->arena, list, namespace, name))
                    : NULL;
}

/* The highest of an object's owners that is in sight, or the object itself. */
static const struct capi_object *top_of(const struct inventory *all,
                                        const struct capi_object *object)
{
    const struct meta *top = top_owner(all->builder->snapshot, object->meta);
    const struct capi_object *found = map_get(&all->by_key, top->key);
    return found ? found : object;
}

/* The labels that a machine has from its owners serve where the chain of owners is broken. */
static const struct capi_object *scaled_by(const struct inventory *all,
                                           const struct capi_object *object)
{
    static const char *const labels[] = {
        [CAPI_DEPLOYMENT] = "deployment-name", [CAPI_SET] = "set-name", [CAPI_POOL] = "pool-name"};
    object = top_of(all, object);
    for (enum capi_kind kind = CAPI_MACHINE; kind-- > 0;) {
        struct str name =
            capi_label(object, capi_key(all->arena, all->builder->settings, labels[kind]));
        const struct capi_object *named = find(all, kind, object->meta->namespace, name);
        object = named ? top_of(all, named) : object;
    }
    return object;
}

/* NULL for a machine of the control plane, and for what is left out. */
static struct node_group *group_of(const struct inventory *all, const struct capi_object *object)
{
    return map_get(&all->groups, id_of(all, scaled_by(all, object)));
}

/* Its machine or its pool; NULL if it has none, and "contested" if that cannot be told. */
static struct capi_object *object_of(const struct inventory *all, const struct node *node)
{
    struct capi_object *object = map_get(&all->by_provider_id, node->provider_id);
    if (!object)
        object = map_get(&all->by_provider_id, capi_short_provider_id(node->provider_id));
    /* A short ID such as "vm-1" may be that of another cluster's machine. */
    struct str cluster = node_annotated(all, node, "cluster-name");
    if (object && object->cluster.len && cluster.len && !str_equal(object->cluster, cluster))
        object = NULL;
    if (object && object != &all->contested)
        return object;
    struct capi_object *named =
        find(all, CAPI_MACHINE, node_annotated(all, node, "cluster-namespace"),
             node_annotated(all, node, "machine"));
    return named ? named : object;
}

static bool is_candidate(const struct inventory *all, const struct capi_object *object)
{
    return !owner_of_kind(object->meta, capi_lists[CAPI_DEPLOYMENT].kind) &&
           capi_is_discovered(all->builder->settings, object);
}

static void find_clusters_of_nodes(struct inventory *all)
{
    FOR_EACH (const struct group_node, entry, all->builder->ungrouped) {
        const struct capi_object *object = object_of(all, entry->node);
        struct str namespace = node_annotated(all, entry->node, "cluster-namespace");
        struct str name = node_annotated(all, entry->node, "cluster-name");
        if (object && object != &all->contested)
            map_put(&all->own_clusters, cluster_of(all, object), all);
        if (namespace.len && name.len)
            map_put(&all->own_clusters, cluster_key(all->arena, namespace, name), all);
    }
}

/* For when no node names its cluster. A cluster whose machines have nodes that are not here is
 * ruled out. If exactly one cluster remains, it is this one. */
static void find_cluster_by_exclusion(struct inventory *all)
{
    struct map passed = {0};
    if (snapshot_list(all->builder->snapshot, NODE_LIST).state == LIST_READ)
        FOR_EACH (const struct capi_object, machine, all->objects[CAPI_MACHINE])
            if (doc_get(machine->body, "status.nodeRef") &&
                !map_get(&all->node_ids,
                         capi_short_provider_id(doc_text_at(machine->body, "spec.providerID"))))
                map_put(&passed, cluster_of(all, machine), all);

    str_list left = {0};
    for (enum capi_kind kind = 0; kind < CAPI_MACHINE; kind++)
        FOR_EACH (const struct capi_object, object, all->objects[kind])
            if (is_candidate(all, object) && !map_put(&passed, cluster_of(all, object), all))
                VEC_PUSH(all->arena, &left, cluster_of(all, object));
    map_free(&passed);

    if (left.len == 1)
        map_put(&all->own_clusters, left.items[0], all);
    else if (left.len)
        builder_gap(all->builder,
                    "no node tells which of the clusters %s this is, so their groups are left "
                    "out; name it with --node-group-auto-discovery clusterapi:clusterName=NAME",
                    format_some(all->arena, left).ptr);
}

static void add_unjoined_instances(const struct inventory *all, const struct capi_object *pool,
                                   struct node_group *group)
{
    group->knows_machines = snapshot_list(all->builder->snapshot, NODE_LIST).state == LIST_READ;
    DOC_FOR_EACH (id, doc_get(pool->body, "spec.providerIDList"))
        if (group->knows_machines && !map_get(&all->node_ids, capi_short_provider_id(doc_text(id))))
            VEC_PUSH(all->arena, &group->absent, (struct absent_machine){.name = doc_text(id)});
}

static void add_group(struct inventory *all, const struct capi_object *object)
{
    const struct snapshot *snapshot = all->builder->snapshot;
    struct node_group *group = builder_group(all->builder, CAPI_SOURCE, id_of(all, object));
    map_put(&all->groups, group->name, group);
    capi_describe_group(all->builder, object, group);
    if (object->kind == CAPI_POOL)
        add_unjoined_instances(all, object, group);
    else
        group->knows_machines =
            snapshot_list(snapshot, capi_lists[CAPI_MACHINE].name).state == LIST_READ;
}

static void add_if_absent(const struct inventory *all, const struct capi_object *machine)
{
    const struct doc *status = doc_get(machine->body, "status");
    struct str phase = doc_text_at(status, "phase");
    struct str failure = str_or(doc_text_at(status, "failureMessage"),
                                doc_text_at(status, "deprecated.v1beta1.failureMessage"));
    bool has_failed = failure.len || str_is(phase, "Failed");
    if (!has_failed && (machine->meta->deleted_at || doc_get(status, "nodeRef")))
        return;
    /* A pool's list of instances has told of those that are pending. */
    struct node_group *group = group_of(all, machine);
    if (group && (has_failed || scaled_by(all, machine)->kind != CAPI_POOL))
        VEC_PUSH(all->arena, &group->absent,
                 (struct absent_machine){machine->meta->name, machine->meta->created_at, has_failed,
                                         str_or(failure, phase)});
}

/* With its machine out of sight, a node still names its direct owner. */
static struct node_group *group_named_by(const struct inventory *all, const struct node *node)
{
    struct str namespace = node_annotated(all, node, "cluster-namespace");
    struct str kind_name = node_annotated(all, node, "owner-kind");
    struct str name = node_annotated(all, node, "owner-name");
    enum capi_kind kind = str_is(kind_name, capi_lists[CAPI_POOL].kind) ? CAPI_POOL : CAPI_SET;
    if (!name.len || !str_is(kind_name, capi_lists[kind].kind))
        return NULL;
    const struct capi_object *owner = find(all, kind, namespace, name);
    if (owner)
        return group_of(all, owner);
    if (all->builder->settings->discovery.len)
        return NULL;
    return builder_group(all->builder, CAPI_SOURCE, capi_id(all->arena, kind, namespace, name));
}

static bool join_group(const struct inventory *all, const struct group_node *entry)
{
    const struct capi_object *object = object_of(all, entry->node);
    if (object == &all->contested) {
        builder_gap(all->builder, "several machines have the provider ID of node %.*s",
                    STR_ARG(entry->node->meta.name));
        return false;
    }
    struct node_group *group = object ? group_of(all, object) : group_named_by(all, entry->node);
    if (group)
        VEC_PUSH(all->arena, &group->nodes, *entry);
    return group;
}

/* One object with invalid bounds makes the autoscaler list no group at all. */
static void block_if_any_is_invalid(const struct inventory *all)
{
    node_group_list groups = all->builder->survey.groups;
    struct str obstacle = {0};
    for (size_t i = 0; i < groups.len && !obstacle.len; i++)
        if (groups.items[i]->scaling == SCALING_INVALID)
            obstacle = str_format(all->arena, "the invalid bounds of %.*s stop the autoscaler",
                                  STR_ARG(groups.items[i]->name));
    for (size_t i = 0; i < groups.len && obstacle.len; i++) {
        if (groups.items[i]->scaling == SCALING_ON) {
            groups.items[i]->scaling = SCALING_BLOCKED;
            groups.items[i]->obstacle = obstacle;
        }
    }
}

static bool sees_own_objects(const struct inventory *all)
{
    for (enum capi_kind kind = 0; kind < CAPI_KIND_COUNT; kind++)
        FOR_EACH (const struct capi_object, object, all->objects[kind])
            if (map_get(&all->own_clusters, cluster_of(all, object)))
                return true;
    return false;
}

/* A server refuses a list before it looks whether there is such an API. So a refusal is worth
 * telling only where something shows that Cluster API is in use. */
static void report_unread_lists(const struct inventory *all)
{
    struct group_builder *builder = all->builder;
    bool is_in_use = all->own_clusters.len || all->by_key.len, is_missing = false;
    for (enum capi_kind kind = 0; kind < CAPI_KIND_COUNT && !is_missing; kind++) {
        const struct api_resource *list = &capi_lists[kind];
        if (is_in_use || snapshot_list(builder->snapshot, list->name).state != LIST_FORBIDDEN)
            is_missing =
                builder_misses(builder, list, "Cluster API's groups may be missing or incomplete");
    }
    FOR_EACH (const struct api_resource, list, capi_template_needs.api_resources)
        builder_misses(builder, list, "the capacity of new nodes may be unknown");
    if (!is_missing && all->own_clusters.len && !sees_own_objects(all))
        builder_gap(builder, "the nodes come from Cluster API, whose objects are not in sight; "
                             "--management-context names the cluster that has them");
}

void add_cluster_api_groups(struct group_builder *builder)
{
    struct inventory all = {.builder = builder, .arena = builder->arena};
    index_objects(&all);
    find_clusters_of_nodes(&all);
    report_unread_lists(&all);
    if (all.own_clusters.len == 0)
        find_cluster_by_exclusion(&all);

    for (enum capi_kind kind = 0; kind < CAPI_MACHINE; kind++)
        FOR_EACH (const struct capi_object, object, all.objects[kind])
            if (is_candidate(&all, object) && map_get(&all.own_clusters, cluster_of(&all, object)))
                add_group(&all, object);
    block_if_any_is_invalid(&all);
    FOR_EACH (const struct capi_object, machine, all.objects[CAPI_MACHINE])
        add_if_absent(&all, machine);
    VEC_KEEP(struct group_node, entry, &builder->ungrouped, !join_group(&all, entry));

    map_free(&all.by_key);
    map_free(&all.by_provider_id);
    map_free(&all.node_ids);
    map_free(&all.own_clusters);
    map_free(&all.groups);
}
