#include "model/decode_doc.h"
#include "workload/readers.h"

/* Stands for a hash or a UID that is yet to be made. It is no valid value, so no pod has it. */
#define GENERATED STR("(new)")

int64_t reading_count(struct reading *reading, const struct doc *doc, const char *path,
                      int64_t if_absent)
{
    const struct doc *count = doc_get(doc, path);
    struct amount number = count ? doc_int(count) : amount_of(if_absent);
    if (number.known && number.value >= 0 && number.value <= INT32_MAX)
        return number.value;
    if (reading->workload.defect.len == 0) {
        reading->workload.defect = str_from(path);
        reading->workload.bad_count = count;
    }
    return if_absent;
}

const struct doc *reading_status(const struct reading *reading, const char *path)
{
    return reading->is_manifest ? NULL : doc_get(doc_get(reading->object, "status"), path);
}

const struct doc *reading_condition(const struct reading *reading, const char *const *types)
{
    DOC_FOR_EACH (condition, reading_status(reading, "conditions"))
        if (str_matches_any(doc_text_at(condition, "type"), types) &&
            str_is(doc_text_at(condition, "status"), "True"))
            return condition;
    return NULL;
}

static void add_labels(const struct reading *reading, struct pod *pod, const char *const *keys,
                       struct str value)
{
    pair_list *labels = &pod->meta.labels;
    for (; keys && *keys; keys++) {
        if (reading->is_manifest)
            VEC_KEEP(struct pair, label, labels, !str_is(label->key, *keys));
        if (!pairs_find(*labels, str_from(*keys)))
            VEC_PUSH(reading->arena, labels, (struct pair){str_from(*keys), value});
    }
}

static struct pod *add_pod(struct reading *reading, struct str name, struct pod *pod, int64_t count)
{
    const struct doc *object = reading->object;
    pod->meta.namespace = doc_text_at(object, "metadata.namespace");
    if (!doc_is_true(doc_get(object, "spec.manualSelector"))) {
        add_labels(reading, pod, reading->kind->generated_labels, GENERATED);
        add_labels(reading, pod, reading->kind->name_labels,
                   str_or(doc_text_at(object, "metadata.name"), GENERATED));
    }
    VEC_PUSH(reading->arena, &reading->workload.sets,
             (struct pod_set){name, pod, MAX(MIN(count, INT32_MAX), 0)});
    return pod;
}

struct pod *reading_add_set(struct reading *reading, struct str name, const struct doc *template,
                            int64_t count)
{
    return add_pod(reading, name, decode_pod_template(reading->arena, template), count);
}

void reading_add_helper(struct reading *reading, struct str name)
{
    struct pod *pod = add_pod(reading, name, ARENA_NEW(reading->arena, struct pod), 1);
    VEC_PUSH(reading->arena, &pod->containers, (struct container){.name = name});
}

int64_t reading_parallelism(struct reading *reading, const struct doc *spec)
{
    int64_t parallelism = reading_count(reading, spec, "parallelism", 1);
    int64_t completions = reading_count(reading, spec, "completions", parallelism);
    return MIN(parallelism, completions);
}

struct workload workload_read(struct reading reading)
{
    struct workload *workload = &reading.workload;
    reading.kind->read(&reading);
    FOR_EACH (const struct pod_set, set, workload->sets) {
        workload->defect = str_or(workload->defect, set->pod->meta.defect);
        if (set->pod->containers.len == 0)
            workload->defect = str_or(workload->defect, STR("containers"));
    }
    workload->refusal =
        doc_text_at(reading_condition(&reading, PATTERNS("ReplicaFailure")), "message");
    return *workload;
}
