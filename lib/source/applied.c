#include "source/applied.h"

#include "admission/quota_usage.h"
#include "base/doc_merge.h"
#include "kube/decoder.h"

/* Applying these replaces the spec of one that exists. */
#define REPLACED_KINDS                                                                             \
    PATTERNS("ClusterQueue", "Cohort", "DeviceClass", "ElasticQuota", "LimitRange", "LocalQueue",  \
             "PodGroup", "Queue", "ResourceFlavor", "ResourceQuota", "RuntimeClass",               \
             "*ServingRuntime", "*TrainingRuntime")

/* These cannot be changed, or the cluster has filled them in. The other kinds that are read tell
 * what the cluster is like, which no manifest changes. */
#define CREATED_KINDS                                                                              \
    PATTERNS("Namespace", "PersistentVolume", "PersistentVolumeClaim", "*PriorityClass",           \
             "ResourceClaim", "ResourceClaimTemplate", "StorageClass")

/* Without what only the server may set. An object of no namespace is given an empty one. */
static const struct doc *as_created(struct arena *arena, const struct doc *object,
                                    struct str namespace)
{
    struct doc *created = doc_without(arena, object, PATTERNS("metadata", "status"));
    struct doc *metadata =
        doc_without(arena, doc_get(object, "metadata"), PATTERNS("namespace", "*Timestamp", "uid"));
    doc_put(metadata, "namespace", doc_new_string(arena, namespace));
    doc_put(created, "metadata", metadata);
    return created;
}

/* A ResourceQuota's status repeats its old spec, and tells the use of only that. */
static const struct doc *lasting_status(struct arena *arena, const struct doc *created,
                                        const struct meta *stored)
{
    const struct doc *status = doc_get(unstructured_body(arena, stored), "status");
    DOC_FOR_EACH (entry, doc_get(created, "spec.hard"))
        if (quota_may_limit_pods(entry->key) && !doc_member(doc_get(status, "hard"), entry->key))
            return NULL;
    return status ? doc_without(arena, status, PATTERNS("hard")) : NULL;
}

/* What controllers have written on the cluster's object stays. */
static const struct doc *as_updated(struct arena *arena, const struct doc *created,
                                    const struct meta *stored)
{
    struct doc *kept = doc_with(arena, NULL, "status", lasting_status(arena, created, stored));
    struct doc *metadata = doc_put(kept, "metadata", doc_new(arena, DOC_OBJECT));
    doc_put(metadata, "labels", doc_new_pairs(arena, stored->labels));
    doc_put(metadata, "annotations", doc_new_pairs(arena, stored->annotations));
    return doc_merge(arena, kept, created);
}

static void apply(struct snapshot *snapshot, struct decoder *decoder,
                  const struct api_resource *list, const struct doc *object, struct str namespace)
{
    struct arena arena = {0};
    namespace = list->is_namespaced ? namespace : STR("");
    const struct unstructured *stored =
        snapshot_object(snapshot, list->name, namespace, doc_text_at(object, "metadata.name"));
    object = as_created(&arena, object, namespace);
    if (!stored || str_matches_any(str_from(list->kind), REPLACED_KINDS)) {
        struct meta *applied =
            decoder_read_doc(decoder, (struct item_type){KIND_UNSTRUCTURED, list},
                             stored ? as_updated(&arena, object, &stored->meta) : object)
                .kept;
        if (applied)
            snapshot_put(snapshot, KIND_UNSTRUCTURED, applied);
    }
    arena_free(&arena);
}

void applied_add(struct snapshot *snapshot, const struct read_set *read_set, struct str namespace,
                 const struct doc *object)
{
    struct str kind = doc_text_at(object, "kind");
    struct str version = doc_text_at(object, "apiVersion");
    if (!str_matches_any(kind, REPLACED_KINDS) && !str_matches_any(kind, CREATED_KINDS))
        return;

    struct decoder decoder = {.read_set = read_set};
    namespace = str_or(doc_text_at(object, "metadata.namespace"), namespace);
    FOR_EACH (const struct needs, needs, read_set->needs)
        FOR_EACH (const struct api_resource, list, needs->api_resources)
            if (str_is(kind, list->kind) &&
                (version.len == 0 || str_matches_any(version, list->api_versions)))
                apply(snapshot, &decoder, list, object, namespace);
    decoder_free(&decoder);
}
