#include "fit/manifest.h"

#include "base/doc_merge.h"
#include "codec/position.h"
#include "codec/saved_text.h"
#include "fit/serving_runtime.h"
#include "model/decode_doc.h"
#include "model/quantity.h"
#include "model/written.h"
#include "scheme/resource_name.h"

struct reader {
    struct arena *arena;
    struct manifest *manifest;
};

static struct workload read_controller(struct reading reading)
{
    const struct doc *model = doc_get(reading.object, "spec.predictor.model");
    if (!reading.snapshot || !takes_serving_runtime(reading.object))
        return workload_read(reading);
    const struct doc *merged =
        with_serving_runtime(reading.arena, reading.snapshot, reading.object);
    if (merged)
        reading.object = merged;
    else if (doc_get(model, "runtime") && !doc_get(model, "resources"))
        reading.workload.doubt = str_format(reading.arena, "its ServingRuntime %.*s is not known",
                                            STR_ARG(doc_text_at(model, "runtime")));
    return workload_read(reading);
}

static const struct doc *in_namespace(struct arena *arena, const struct doc *object,
                                      struct str namespace)
{
    return doc_with(arena, object, "metadata",
                    doc_with(arena, doc_get(object, "metadata"), "namespace",
                             doc_new_string(arena, namespace)));
}

struct workload manifest_workload_read(struct arena *arena, const struct manifest_workload *source,
                                       const struct snapshot *snapshot, struct str namespace)
{
    const struct doc *object = source->object;
    if (source->kind)
        return read_controller((struct reading){arena, snapshot,
                                                in_namespace(arena, object, namespace),
                                                .is_manifest = true, .kind = source->kind});
    struct pod *pod = decode_pod_template(arena, object);
    pod->meta.namespace = namespace;
    /* A pod that was saved from a cluster stands for another like it. */
    if (doc_get(object, "status.phase"))
        pod->node_name = (struct str){0};
    struct workload workload = {.defect = pod->meta.defect};
    VEC_PUSH(arena, &workload.sets, (struct pod_set){.pod = pod, .count = 1});
    return workload;
}

/* What is read from a tree borrows its texts, so a key's address tells which member it is. */
static size_t line_of_key(const struct doc *tree, struct str key)
{
    size_t line = tree->key.ptr == key.ptr ? tree->line : 0;
    for (const struct doc *child = doc_first(tree); child && !line; child = child->next)
        line = line_of_key(child, key);
    return line;
}

/* What is missing has no line, so it gets that of its object. */
static bool locate(const struct manifest_workload *source, struct str key, struct err *err)
{
    size_t line = line_of_key(source->object, key);
    return position_wrap_line(err, line ? line : source->object->line);
}

static bool check_quantities(const struct manifest_workload *source, pair_list resources,
                             struct err *err)
{
    FOR_EACH (const struct pair, resource, resources) {
        struct amount amount = quantity_parse(resource->value);
        if (amount.value >= 0 && (amount.known || quantity_is_too_large(resource->value)))
            continue;
        err_record(err, ERR_DECODE,
                   "%.*s: \"%.*s\" is not a quantity of %.*s that can be asked for",
                   STR_ARG(source->title), STR_ARG(resource->value), STR_ARG(resource->key));
        return locate(source, resource->key, err);
    }
    return true;
}

static bool check_pod(const struct manifest_workload *source, const struct pod *pod,
                      struct err *err)
{
    if (pod->containers.len == 0 && pod->meta.defect.len == 0) {
        err_record(err, ERR_DECODE, "%.*s has no containers", STR_ARG(source->title));
        return position_wrap_line(err, source->object->line);
    }
    FOR_EACH_CONTAINER (container, pod)
        if (!check_quantities(source, container->limits, err) ||
            !check_quantities(source, container->requests, err))
            return false;
    const struct pod_constraints *whole = pod_constraints(pod);
    return check_quantities(source, whole->limits, err) &&
           check_quantities(source, whole->requests, err);
}

/* The first member that is named like an extended resource, and is not in one of the lists. */
static const struct doc *stray_resource(const struct doc *tree, const struct doc *resources)
{
    const struct doc *stray = NULL;
    for (const struct doc *child = doc_first(tree); child && !stray; child = child->next) {
        if (tree == resources && str_matches_any(child->key, PATTERNS("limits", "requests")))
            continue;
        stray = is_extended_resource_name(child->key) ? child : stray_resource(child, resources);
    }
    return stray;
}

/* After a slip in a key or an indent, the pod would seem to need no GPU, and so to fit. */
static bool check_containers(const struct manifest_workload *source, const struct doc *tree,
                             struct err *err)
{
    bool is_list = tree && str_matches_any(tree->key, PATTERNS("containers", "initContainers"));
    DOC_FOR_EACH (child, tree) {
        const struct doc *stray =
            is_list ? stray_resource(child, doc_get(child, "resources")) : NULL;
        if (stray) {
            err_record(err, ERR_DECODE, "%.*s: %.*s is not under resources.limits",
                       STR_ARG(source->title), STR_ARG(stray->key));
            return position_wrap_line(err, stray->line);
        }
        if (!is_list && !check_containers(source, child, err))
            return false;
    }
    return true;
}

static bool check_workload(const struct manifest_workload *source, const struct workload *workload,
                           struct err *err)
{
    FOR_EACH (const struct pod_set, set, workload->sets)
        if (!check_pod(source, set->pod, err))
            return false;
    if (workload->defect.len == 0)
        return true;
    err_record(err, ERR_DECODE, "the field \"%.*s\" of %.*s is malformed",
               STR_ARG(workload->defect), STR_ARG(source->title));
    return locate(source, workload->bad_count ? workload->bad_count->key : workload->defect, err);
}

/* Helm waits for the end of a hook only if it is a Job or a Pod. */
static enum stage stage_of(struct arena *arena, const struct manifest_workload *source)
{
    bool is_awaited = !source->kind || str_is(str_from(source->kind->list.name), "jobs");
    struct str hooks = pairs_get(source->meta.annotations, STR(HOOK_ANNOTATION));
    enum stage stage = hooks.len ? STAGE_OTHER : STAGE_MAIN;
    str_list names = str_split(arena, hooks, ',');
    FOR_EACH (const struct str, name, names) {
        if (str_matches_any(str_trim(*name), PATTERNS("post-install", "post-upgrade")))
            return STAGE_MAIN;
        if (str_matches_any(str_trim(*name), PATTERNS("pre-install", "pre-upgrade")))
            stage = is_awaited ? STAGE_BEFORE : STAGE_MAIN;
    }
    return stage;
}

static bool add_workload(const struct reader *reader, struct manifest_workload source,
                         struct err *err)
{
    struct arena *arena = reader->arena;
    const struct doc *metadata = doc_get(source.object, "metadata");
    source.meta = decode_pod_template(
                      arena, doc_with(arena, source.object, "spec", doc_new(arena, DOC_OBJECT)))
                      ->meta;
    source.meta.name = doc_text_at(metadata, "name");
    source.meta.namespace = doc_text_at(metadata, "namespace");
    source.title = str_trim(
        str_format(arena, "%.*s %.*s", STR_ARG(source.kind_name),
                   STR_ARG(str_or(source.meta.name, doc_text_at(metadata, "generateName")))));
    source.stage = stage_of(arena, &source);
    struct workload workload = manifest_workload_read(arena, &source, NULL, source.meta.namespace);
    source.sets = workload.sets;
    VEC_PUSH(arena, &reader->manifest->workloads, source);
    return check_workload(&source, &workload, err) &&
           check_containers(&source, doc_get(source.object, "spec"), err);
}

static bool is_core(struct str version)
{
    return !str_has_any_of(version, "/");
}

/* The API server knows no "deployment", so such a file could not be applied. */
static bool check_case(const struct doc *kind, struct str version, struct err *err)
{
    const char *right = is_core(version) ? "Pod" : "";
    FOR_EACH (const struct workload_kind, row, workload_kinds)
        if (str_equal_ignoring_case(doc_text(kind), str_from(row->list.kind)) &&
            workload_kind_of(version, str_from(row->list.kind)))
            right = row->list.kind;
    if (!str_equal_ignoring_case(doc_text(kind), str_from(right)))
        return true;
    err_record(err, ERR_DECODE, "the kind \"%.*s\" has to be written %s", STR_ARG(doc_text(kind)),
               right);
    return position_wrap_line(err, kind->line);
}

static bool add_object(const struct reader *reader, const struct doc *object, struct err *err)
{
    struct str version = doc_text_at(object, "apiVersion");
    struct manifest_workload source = {object, .kind_name = doc_text_at(object, "kind")};
    if (source.kind_name.len == 0) {
        err_record(err, ERR_DECODE, "the object has no kind");
        return position_wrap_line(err, object->line);
    }
    source.kind = workload_kind_of(version, source.kind_name);
    if (source.kind || (str_is(source.kind_name, "Pod") && is_core(version)))
        return add_workload(reader, source, err);
    VEC_PUSH(reader->arena, &reader->manifest->others, object);
    return check_case(doc_get(object, "kind"), version, err);
}

static bool on_item(void *context, const struct doc *list, const struct doc *item, struct err *err);

static bool on_object(void *context, const struct doc *object, struct err *err)
{
    const struct reader *reader = context;
    if (!written_check_keys(object, err) || !written_check_type(object, err))
        return false;
    /* A list still has its items only if it is an item itself. */
    const struct doc *items = doc_get(object, "items");
    DOC_FOR_EACH (item, items)
        if (!on_item(context, object, item, err))
            return false;
    /* Notes that Helm prints among the objects have none of these. */
    bool is_object = doc_get(object, "kind") ||
                     (!items && (doc_get(object, "apiVersion") || doc_get(object, "spec")));
    return !is_object || add_object(reader, doc_copy(reader->arena, object), err);
}

/* The items of a DeploymentList, as the API server sends it, do not tell their type. */
static bool on_item(void *context, const struct doc *list, const struct doc *item, struct err *err)
{
    struct arena *arena = ((const struct reader *)context)->arena;
    struct str kind = doc_text_at(list, "kind");
    if (doc_get(item, "kind") || !written_strip_list(&kind) || kind.len == 0)
        return on_object(context, item, err);
    struct doc *typed = doc_with(arena, doc_with(arena, item, "kind", doc_new_string(arena, kind)),
                                 "apiVersion", doc_get(list, "apiVersion"));
    typed->line = item->line;
    return on_object(context, typed, err);
}

static bool scales(const struct doc *autoscaler, const struct manifest_workload *source)
{
    const struct doc *target = doc_get(autoscaler, "spec.scaleTargetRef");
    struct str namespace = doc_text_at(autoscaler, "metadata.namespace");
    return str_equal(doc_text_at(target, "kind"), source->kind_name) &&
           str_equal(doc_text_at(target, "name"), source->meta.name) &&
           (!namespace.len || !source->meta.namespace.len ||
            str_equal(namespace, source->meta.namespace));
}

static void note_autoscalers(struct manifest *manifest)
{
    FOR_EACH (const struct doc *const, object, manifest->others) {
        if (!str_is(doc_text_at(*object, "kind"), "HorizontalPodAutoscaler"))
            continue;
        int64_t least = doc_int(doc_get(*object, "spec.minReplicas")).value;
        FOR_EACH (struct manifest_workload, source, manifest->workloads)
            if (scales(*object, source))
                source->least_replicas = MIN(least, INT32_MAX);
    }
}

bool manifest_read(struct arena *arena, struct str text, struct manifest *manifest, struct err *err)
{
    struct reader reader = {arena, manifest};
    size_t count_before = manifest->workloads.len + manifest->others.len;
    /* It is YAML with several documents, though the first is written as JSON. */
    if (str_starts_with(str_trim(text), STR("{")) && str_contains(text, STR("\n---")))
        text = str_format(arena, "--- %.*s", STR_ARG(text));
    if (!saved_text_read(chunk_source_of(&text), (struct list_sink){on_item, on_object, &reader},
                         err))
        return false;
    /* That is what a pipe brings when the command before it has failed. */
    if (manifest->workloads.len + manifest->others.len == count_before)
        return err_set(err, ERR_DECODE, "it holds no object");
    note_autoscalers(manifest);
    return true;
}

void manifest_move(struct arena *arena, struct manifest *manifest, struct str namespace)
{
    if (manifest->workloads.len != 1 || namespace.len == 0)
        return;
    struct str *own = &manifest->workloads.items[0].meta.namespace;
    FOR_EACH (const struct doc *, object, manifest->others)
        if (str_equal(doc_text_at(*object, "metadata.namespace"), *own))
            *object = in_namespace(arena, *object, namespace);
    *own = namespace;
}

struct str manifest_namespace(const struct manifest *manifest)
{
    FOR_EACH (const struct manifest_workload, source, manifest->workloads)
        if (source->meta.namespace.len == 0)
            return (struct str){0};
    return manifest->workloads.len ? manifest->workloads.items[0].meta.namespace : (struct str){0};
}
