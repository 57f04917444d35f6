#include "source/applied.h"

#include "kube/decoder.h"

/* The other kinds that are read tell what the cluster is like, which no manifest changes. */
static const char *const applied_kinds[] = {
    "ClusterQueue",
    "ClusterTrainingRuntime",
    "Cohort",
    "DeviceClass",
    "ElasticQuota",
    "LimitRange",
    "LocalQueue",
    "Namespace",
    "PersistentVolume",
    "PersistentVolumeClaim",
    "PodGroup",
    "PriorityClass",
    "Queue",
    "ResourceClaim",
    "ResourceClaimTemplate",
    "ResourceFlavor",
    "ResourceQuota",
    "RuntimeClass",
    "StorageClass",
    "TrainingRuntime",
    "WorkloadPriorityClass",
    NULL,
};

static struct doc *copy_without(struct arena *arena, const struct doc *object,
                                const char *const *keys)
{
    struct doc *copy = doc_new(arena, DOC_OBJECT);
    DOC_FOR_EACH (member, object)
        if (!str_matches_any(member->key, keys))
            doc_put_member(copy, member->key, doc_new_alias(arena, member));
    return copy;
}

/* Without what only the server may set. An object of no namespace is given an empty one. */
static const struct doc *as_created(struct arena *arena, const struct doc *object,
                                    struct str namespace)
{
    struct doc *created = copy_without(arena, object, PATTERNS("metadata", "status"));
    struct doc *metadata = copy_without(arena, doc_get(object, "metadata"),
                                        PATTERNS("namespace", "*Timestamp", "uid"));
    doc_put(metadata, "namespace", doc_new_string(arena, namespace));
    doc_put(created, "metadata", metadata);
    return created;
}

static void add_if_new(struct snapshot *snapshot, struct meta *object)
{
    if (object && !map_get(&snapshot->objects[KIND_UNSTRUCTURED], object->key))
        snapshot_put(snapshot, KIND_UNSTRUCTURED, object);
    else
        free(object);
}

void applied_add(struct snapshot *snapshot, const struct read_set *read_set, struct str namespace,
                 const struct doc *object)
{
    struct str kind = doc_text(doc_get(object, "kind"));
    struct str version = doc_text(doc_get(object, "apiVersion"));
    if (!str_matches_any(kind, applied_kinds))
        return;

    struct arena arena = {0};
    struct decoder decoder = {.read_set = read_set};
    namespace = str_or(doc_text(doc_get(object, "metadata.namespace")), namespace);
    FOR_EACH (const struct needs, needs, read_set->needs) {
        FOR_EACH (const struct api_resource, list, needs->api_resources) {
            struct item_type type = {KIND_UNSTRUCTURED, list};
            if (!str_is(kind, list->kind) ||
                (version.len && !str_matches_any(version, list->api_versions)))
                continue;
            const struct doc *created =
                as_created(&arena, object, list->is_namespaced ? namespace : STR(""));
            add_if_new(snapshot, decoder_read_doc(&decoder, type, created).kept);
        }
    }
    decoder_free(&decoder);
    arena_free(&arena);
}
