#include "advice/manifest.h"

#include "codec/saved_text.h"
#include "model/decode_doc.h"
#include "model/needs.h"
#include "model/quantity.h"

#define KINDS "Pod, Deployment, StatefulSet, ReplicaSet, Job or CronJob"

#define JOB_UID_LABELS "controller-uid", "batch.kubernetes.io/controller-uid"
#define JOB_NAME_LABELS "job-name", "batch.kubernetes.io/job-name"

/* Stands for a hash or a UID that is yet to be made. It is no valid value, so no pod has it. */
#define GENERATED STR("(new)")

static const struct workload_kind {
    const char *name;
    const char *spec;  /* the path of what has the template; NULL for a pod */
    const char *count; /* in that */

    /* The labels that its controller adds: with a value of its own making, and with its name. */
    const char *const *generated_labels, *const *name_labels;
} kinds[] = {
    {.name = "Pod"},
    {"Deployment", "spec", "replicas", .generated_labels = PATTERNS("pod-template-hash")},
    {"StatefulSet", "spec", "replicas",
     .generated_labels = PATTERNS("controller-revision-hash", "statefulset.kubernetes.io/pod-name",
                                  "apps.kubernetes.io/pod-index")},
    {"ReplicaSet", "spec", .count = "replicas"},
    {"Job", "spec", "parallelism", PATTERNS(JOB_UID_LABELS), PATTERNS(JOB_NAME_LABELS)},
    {"CronJob", "spec.jobTemplate.spec", "parallelism",
     .generated_labels = PATTERNS(JOB_UID_LABELS, JOB_NAME_LABELS)},
};

struct reader {
    struct arena *arena;
    struct manifest *manifest;
};

static bool read_replicas(const struct workload_kind *kind, const struct doc *spec,
                          int64_t *replicas, struct err *err)
{
    const struct doc *count = kind->count ? doc_get(spec, kind->count) : NULL;
    struct amount wanted = count ? doc_int(count) : amount_of(1);
    struct amount completions = doc_int(doc_get(spec, "completions"));
    if (!wanted.known || wanted.value < 0)
        return err_set(err, ERR_DECODE, "its %s is not a whole number", kind->count);
    *replicas = completions.value > 0 ? MIN(wanted.value, completions.value) : wanted.value;
    return true;
}

static void add_labels(struct arena *arena, struct pod *pod, const char *const *keys,
                       struct str value)
{
    for (; keys && *keys; keys++) {
        VEC_KEEP(struct pair, label, &pod->meta.labels, !str_is(label->key, *keys));
        VEC_PUSH(arena, &pod->meta.labels, (struct pair){str_from(*keys), value});
    }
}

/* Each replica of a StatefulSet gets claims of its own, in place of any volumes of their names. */
static void add_claim_templates(struct arena *arena, struct manifest *manifest, struct pod *pod,
                                const struct doc *spec)
{
    int64_t start = doc_int(doc_get(spec, "ordinals.start")).value;
    manifest->first_ordinal = MIN(start, INT32_MAX);
    DOC_FOR_EACH (template, doc_get(spec, "volumeClaimTemplates")) {
        struct volume volume = {doc_text(doc_get(template, "metadata.name")), .is_ephemeral = true};
        if (!decode_part(arena, &claim_spec_schema, doc_get(template, "spec"), &volume.template) ||
            !volume.template.is_set)
            pod->meta.defect = str_or(pod->meta.defect, STR("volumeClaimTemplates"));
        if (!pod->constraints)
            pod->constraints = ARENA_NEW(arena, struct pod_constraints);
        VEC_KEEP(struct volume, other, &pod->constraints->volumes,
                 !str_equal(other->name, volume.name));
        VEC_PUSH(arena, &pod->constraints->volumes, volume);
        VEC_PUSH(arena, &manifest->claim_templates, volume.name);
    }
}

static bool read_workload(const struct reader *reader, const struct workload_kind *kind,
                          const struct doc *object, struct err *err)
{
    struct manifest *manifest = reader->manifest;
    struct str name = doc_text(doc_get(object, "metadata.name"));
    struct str title = str_trim(str_format(reader->arena, "%s %.*s", kind->name, STR_ARG(name)));
    if (manifest->pod)
        return err_set(err, ERR_DECODE, "it holds both %.*s and %.*s, and one is tried at a time",
                       STR_ARG(manifest->title), STR_ARG(title));

    const struct doc *spec = kind->spec ? doc_get(object, kind->spec) : NULL;
    struct pod *pod =
        decode_pod_template(reader->arena, kind->spec ? doc_get(spec, "template") : object);
    pod->meta.namespace = doc_text(doc_get(object, "metadata.namespace"));
    /* A pod that was saved from a cluster stands for another like it. */
    if (doc_get(object, "status.phase"))
        pod->node_name = (struct str){0};
    if (!doc_is_true(doc_get(spec, "manualSelector"))) {
        add_labels(reader->arena, pod, kind->generated_labels, GENERATED);
        add_labels(reader->arena, pod, kind->name_labels, str_or(name, GENERATED));
    }
    *manifest = (struct manifest){title, pod, !kind->spec, .others = manifest->others, name};
    add_claim_templates(reader->arena, manifest, pod, spec);
    if (pod->meta.defect.len)
        return err_set(err, ERR_DECODE, "the field \"%.*s\" of %.*s is malformed",
                       STR_ARG(pod->meta.defect), STR_ARG(title));
    if (pod->containers.len == 0)
        return err_set(err, ERR_DECODE, "%.*s has no containers", STR_ARG(title));
    return read_replicas(kind, spec, &manifest->replicas, err);
}

static bool on_object(void *context, const struct doc *object, struct err *err)
{
    const struct reader *reader = context;
    const struct doc *copy = doc_copy(reader->arena, object);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (str_is(doc_text(doc_get(object, "kind")), kinds[i].name))
            return read_workload(reader, &kinds[i], copy, err);
    VEC_PUSH(reader->arena, &reader->manifest->others, copy);
    return true;
}

static bool on_item(void *context, const struct doc *list, const struct doc *item, struct err *err)
{
    (void)list;
    return on_object(context, item, err);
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

bool manifest_read(struct arena *arena, struct str text, struct manifest *manifest, struct err *err)
{
    *manifest = (struct manifest){0};
    struct reader reader = {arena, manifest};
    if (!saved_text_read(chunk_source_of(&text), (struct list_sink){on_item, on_object, &reader},
                         err))
        return false;
    if (!manifest->pod)
        return err_set(err, ERR_DECODE, "it holds no " KINDS);
    FOR_EACH_CONTAINER (container, manifest->pod)
        if (!check_quantities(container->limits, err) ||
            !check_quantities(container->requests, err))
            return false;
    const struct pod_constraints *whole = pod_constraints(manifest->pod);
    return check_quantities(whole->limits, err) && check_quantities(whole->requests, err);
}
