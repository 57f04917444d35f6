/* The kinds that serve until they are stopped: LeaderWorkerSet, Notebook and InferenceService. */
#include "workload/needs.h"
#include "workload/readers.h"

static struct str annotation(const struct reading *reading, const char *key)
{
    return doc_text(doc_member(doc_get(reading->object, "metadata.annotations"), str_from(key)));
}

void read_leader_worker_set(struct reading *reading)
{
    const struct doc *group = doc_get(reading->object, "spec.leaderWorkerTemplate");
    const struct doc *leader = doc_get(group, "leaderTemplate");
    int64_t groups = reading_count(reading, reading->object, "spec.replicas", 1);
    int64_t size = reading_count(reading, group, "size", 1);
    if (leader)
        reading_add_set(reading, STR("leader"), leader, groups);
    reading_add_set(reading, STR("worker"), doc_get(group, "workerTemplate"),
                    groups * (leader ? size - 1 : size));
}

void read_notebook(struct reading *reading)
{
    reading->workload.is_suspended = annotation(reading, NOTEBOOK_STOPPED).len;
    reading_add_set(reading, STR(""), doc_get(reading->object, "spec.template"), 1);
}

/* A component is a pod's spec, whose main container may stand apart, under "model" or the name of a
 * framework. */
static const struct doc *template_of_component(struct arena *arena, const struct doc *component)
{
    struct doc *template = doc_new(arena, DOC_OBJECT), *containers = doc_new(arena, DOC_ARRAY);
    struct doc *spec = doc_put(template, "spec", doc_new(arena, DOC_OBJECT));
    DOC_FOR_EACH (container, doc_get(component, "containers"))
        doc_append(containers, doc_new_alias(arena, container));
    DOC_FOR_EACH (member, component) {
        if (doc_get(member, "resources"))
            doc_append(containers, doc_new_alias(arena, member));
        else if (!str_is(member->key, "containers"))
            doc_put_member(spec, member->key, doc_new_alias(arena, member));
    }
    if (!doc_first(containers))
        doc_append(containers, doc_new(arena, DOC_OBJECT));
    doc_put(spec, "containers", containers);
    return template;
}

void read_inference_service(struct reading *reading)
{
    const struct doc *spec = doc_get(reading->object, "spec");
    reading->workload.is_suspended = str_is(annotation(reading, SERVICE_STOPPED), "true");
    if (doc_get(spec, "predictor.workerSpec"))
        reading->workload.doubt = STR("its predictor spans nodes, whose number KServe works out");
    for (const char *const *name = PATTERNS("predictor", "transformer", "explainer"); *name;
         name++) {
        const struct doc *component = doc_get(spec, *name);
        int64_t least = reading_count(reading, component, "minReplicas", 1);
        /* One that may scale to zero starts with a pod all the same. */
        if (component)
            reading_add_set(reading, str_from(*name),
                            template_of_component(reading->arena, component),
                            reading->is_manifest ? MAX(least, 1) : least);
    }
}
