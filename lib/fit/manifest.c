#include "fit/manifest.h"

#include "codec/saved_text.h"
#include "model/decode_doc.h"
#include "model/quantity.h"

struct reader {
    struct arena *arena;
    struct manifest *manifest;
};

static struct doc *copy_with(struct arena *arena, const struct doc *object, const char *key,
                             struct doc *value)
{
    struct doc *copy = doc_new(arena, DOC_OBJECT);
    DOC_FOR_EACH (member, object)
        if (!str_is(member->key, key))
            doc_put_member(copy, member->key, doc_new_alias(arena, member));
    doc_put(copy, key, value);
    return copy;
}

struct workload manifest_workload_read(struct arena *arena, const struct manifest_workload *source,
                                       const struct snapshot *snapshot, struct str namespace)
{
    const struct doc *object = source->object;
    if (source->kind) {
        struct doc *metadata = copy_with(arena, doc_get(object, "metadata"), "namespace",
                                         doc_new_string(arena, namespace));
        return workload_read((struct reading){arena, snapshot,
                                              copy_with(arena, object, "metadata", metadata),
                                              .is_manifest = true, .kind = source->kind});
    }
    struct pod *pod = decode_pod_template(arena, object);
    pod->meta.namespace = namespace;
    /* A pod that was saved from a cluster stands for another like it. */
    if (doc_get(object, "status.phase"))
        pod->node_name = (struct str){0};
    struct workload workload = {.defect = pod->meta.defect};
    VEC_PUSH(arena, &workload.sets, (struct pod_set){.pod = pod, .count = 1});
    return workload;
}

static bool check_quantities(pair_list resources, struct err *err)
{
    FOR_EACH (const struct pair, resource, resources) {
        struct amount amount = quantity_parse(resource->value);
        if (amount.value < 0 || !(amount.known || quantity_is_too_large(resource->value)))
            return err_set(err, ERR_DECODE,
                           "\"%.*s\" is not a quantity of %.*s that can be asked for",
                           STR_ARG(resource->value), STR_ARG(resource->key));
    }
    return true;
}

static bool check_pod(const struct pod *pod, struct err *err)
{
    FOR_EACH_CONTAINER (container, pod)
        if (!check_quantities(container->limits, err) ||
            !check_quantities(container->requests, err))
            return false;
    const struct pod_constraints *whole = pod_constraints(pod);
    return check_quantities(whole->limits, err) && check_quantities(whole->requests, err);
}

static bool check_workload(const struct workload *workload, struct str title, struct err *err)
{
    FOR_EACH (const struct pod_set, set, workload->sets) {
        if (set->pod->containers.len == 0 && set->pod->meta.defect.len == 0)
            return err_set(err, ERR_DECODE, "%.*s has no containers", STR_ARG(title));
        if (!check_pod(set->pod, err))
            return err_wrap(err, "%.*s", STR_ARG(title));
    }
    if (workload->defect.len)
        return err_set(err, ERR_DECODE, "the field \"%.*s\" of %.*s is malformed",
                       STR_ARG(workload->defect), STR_ARG(title));
    return true;
}

static enum stage stage_of(struct arena *arena, const struct meta *meta)
{
    struct str hooks = pairs_get(meta->annotations, STR(HOOK_ANNOTATION));
    enum stage stage = hooks.len ? STAGE_OTHER : STAGE_MAIN;
    str_list names = str_split(arena, hooks, ',');
    FOR_EACH (const struct str, name, names) {
        if (str_matches_any(str_trim(*name), PATTERNS("post-install", "post-upgrade")))
            return STAGE_MAIN;
        if (str_matches_any(str_trim(*name), PATTERNS("pre-install", "pre-upgrade")))
            stage = STAGE_BEFORE;
    }
    return stage;
}

static bool add_workload(const struct reader *reader, struct manifest_workload source,
                         struct err *err)
{
    struct arena *arena = reader->arena;
    const struct doc *metadata = doc_get(source.object, "metadata");
    source.meta = decode_pod_template(
                      arena, copy_with(arena, source.object, "spec", doc_new(arena, DOC_OBJECT)))
                      ->meta;
    source.meta.name = doc_text(doc_get(metadata, "name"));
    source.meta.namespace = doc_text(doc_get(metadata, "namespace"));
    source.title = str_trim(
        str_format(arena, "%.*s %.*s", STR_ARG(source.kind_name),
                   STR_ARG(str_or(source.meta.name, doc_text(doc_get(metadata, "generateName"))))));
    source.stage = stage_of(arena, &source.meta);
    struct workload workload = manifest_workload_read(arena, &source, NULL, source.meta.namespace);
    source.sets = workload.sets;
    VEC_PUSH(arena, &reader->manifest->workloads, source);
    return check_workload(&workload, source.title, err);
}

static bool on_object(void *context, const struct doc *object, struct err *err)
{
    const struct reader *reader = context;
    struct str version = doc_text(doc_get(object, "apiVersion"));
    if (!doc_get(object, "kind"))
        return true;
    struct manifest_workload source = {.object = doc_copy(reader->arena, object)};
    source.kind_name = doc_text(doc_get(source.object, "kind"));
    source.kind = workload_kind_of(version, source.kind_name);
    if (source.kind || (str_is(source.kind_name, "Pod") && !str_has_any_of(version, "/")))
        return add_workload(reader, source, err);
    VEC_PUSH(reader->arena, &reader->manifest->others, source.object);
    return true;
}

static bool on_item(void *context, const struct doc *list, const struct doc *item, struct err *err)
{
    (void)list;
    return on_object(context, item, err);
}

bool manifest_read(struct arena *arena, struct str text, struct manifest *manifest, struct err *err)
{
    *manifest = (struct manifest){0};
    struct reader reader = {arena, manifest};
    if (!saved_text_read(chunk_source_of(&text), (struct list_sink){on_item, on_object, &reader},
                         err))
        return false;
    /* That is what a pipe brings when the command before it has failed. */
    if (manifest->workloads.len + manifest->others.len == 0)
        return err_set(err, ERR_DECODE, "it holds no object");
    return true;
}

struct str manifest_namespace(const struct manifest *manifest)
{
    FOR_EACH (const struct manifest_workload, source, manifest->workloads)
        if (source->meta.namespace.len == 0)
            return (struct str){0};
    return manifest->workloads.len ? manifest->workloads.items[0].meta.namespace : (struct str){0};
}
