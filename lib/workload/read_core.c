/* Kubernetes' own kinds. */
#include "model/decode_doc.h"
#include "workload/readers.h"

static struct pod *add_replicas(struct reading *reading)
{
    const struct doc *spec = doc_get(reading->object, "spec");
    return reading_add_set(reading, STR(""), doc_get(spec, "template"),
                           reading_count(reading, spec, "replicas", 1));
}

void read_replicas(struct reading *reading)
{
    add_replicas(reading);
    /* A pause only stops rollouts, so it keeps back the pods of one that never had any. */
    reading->workload.is_suspended = !reading->is_manifest &&
                                     doc_is_true(doc_get(reading->object, "spec.paused")) &&
                                     !doc_int(reading_status(reading, "replicas")).value;
}

/* Each replica gets claims of its own, in place of any volumes of their names. */
void read_stateful_set(struct reading *reading)
{
    struct arena *arena = reading->arena;
    struct workload *workload = &reading->workload;
    struct pod *pod = add_replicas(reading);
    workload->first_ordinal = reading_count(reading, reading->object, "spec.ordinals.start", 0);
    DOC_FOR_EACH (template, doc_get(reading->object, "spec.volumeClaimTemplates")) {
        struct volume volume = {doc_text_at(template, "metadata.name"), .is_ephemeral = true};
        if (!decode_part(arena, &claim_spec_schema, doc_get(template, "spec"), &volume.template) ||
            !volume.template.is_set)
            workload->defect = str_or(workload->defect, STR("volumeClaimTemplates"));
        if (!pod->constraints)
            pod->constraints = ARENA_NEW(arena, struct pod_constraints);
        VEC_KEEP(struct volume, other, &pod->constraints->volumes,
                 !str_equal(other->name, volume.name));
        VEC_PUSH(arena, &pod->constraints->volumes, volume);
        VEC_PUSH(arena, &workload->claim_templates, volume.name);
    }
}

void read_daemon_set(struct reading *reading)
{
    struct amount nodes = doc_int(reading_status(reading, "desiredNumberScheduled"));
    if (!nodes.known)
        reading->workload.doubt = STR("it has a pod for each node that it selects");
    reading_add_set(reading, STR(""), doc_get(reading->object, "spec.template"),
                    nodes.known ? nodes.value : 1);
}

/* An index that has failed for good is not tried again. They are listed as "1,3-5". */
static int64_t count_indexes(struct str list)
{
    struct amount count = amount_of(0);
    for (struct str range, first, last; list.len;) {
        str_cut(list, ',', &range, &list);
        str_cut(range, '-', &first, &last);
        struct amount span = amount_sub(amount_parse(str_or(last, first)), amount_parse(first));
        count = amount_add(count, amount_add(span, amount_of(1)));
    }
    return MAX(MIN(count.value, INT32_MAX), 0);
}

void read_job(struct reading *reading)
{
    struct workload *workload = &reading->workload;
    const struct doc *spec = doc_get(reading->object, "spec");
    const struct doc *status = reading->is_manifest ? NULL : doc_get(reading->object, "status");
    workload->is_suspended = doc_is_true(doc_get(spec, "suspend"));
    workload->is_finished = reading_condition(
        reading, PATTERNS("Complete", "Failed", "SuccessCriteriaMet", "FailureTarget"));

    int64_t count = reading_parallelism(reading, spec);
    int64_t done = reading_count(reading, status, "succeeded", 0) +
                   count_indexes(doc_text_at(status, "failedIndexes"));
    if (doc_get(spec, "completions"))
        count = MIN(count, doc_int(doc_get(spec, "completions")).value - done);
    else if (done) /* once a worker has found the work done, no other is started */
        count = 0;
    reading_add_set(reading, STR(""), doc_get(spec, "template"), count);
}

/* In a cluster it wants nothing but what its Jobs do. A manifest is asked about its next run. */
void read_cron_job(struct reading *reading)
{
    const struct doc *spec = doc_get(reading->object, "spec.jobTemplate.spec");
    int64_t count = reading_parallelism(reading, spec);
    reading_add_set(reading, STR(""), doc_get(spec, "template"), reading->is_manifest ? count : 0);
}
