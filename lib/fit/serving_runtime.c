#include "fit/serving_runtime.h"

#include "base/doc_merge.h"

#define LIST(name, kind, resource)                                                                 \
    name, kind, resource, PATTERNS("serving.kserve.io/v1alpha1"),                                  \
        .kept_paths = PATTERNS("spec/disabled", "spec/supportedModelFormats/name",                 \
                               "spec/supportedModelFormats/autoSelect",                            \
                               "spec/supportedModelFormats/priority", "spec/containers/name",      \
                               "spec/containers/resources", "spec/nodeSelector",                   \
                               "spec/affinity/*/required*", "spec/tolerations")

const struct api_resource serving_runtimes[2] = {
    {LIST("serving-runtimes", "ServingRuntime", "servingruntimes"), .is_namespaced = true},
    {LIST("cluster-serving-runtimes", "ClusterServingRuntime", "clusterservingruntimes")},
};

void serving_runtime_needs(struct arena *arena, struct read_set *read_set)
{
    if (!read_set_has(read_set, serving_runtimes))
        VEC_PUSH(arena, &read_set->needs,
                 (struct needs){.api_resources = {serving_runtimes, COUNT_OF(serving_runtimes)},
                                .always_lists = true});
}

bool takes_serving_runtime(const struct doc *object)
{
    return str_is(doc_text_at(object, "kind"), "InferenceService") &&
           doc_get(object, "spec.predictor.model");
}

/* How much a runtime is preferred for the model, or 0 if it would not be taken. */
static int64_t rank_of(const struct doc *model, struct str name, const struct doc *spec)
{
    if (doc_get(model, "runtime"))
        return str_equal(doc_text_at(model, "runtime"), name);
    DOC_FOR_EACH (format, doc_get(spec, "supportedModelFormats"))
        if (doc_is_true(doc_get(format, "autoSelect")) && !doc_is_true(doc_get(spec, "disabled")) &&
            str_equal(doc_text_at(format, "name"), doc_text_at(model, "modelFormat.name")))
            return 1 + MIN(doc_int(doc_get(format, "priority")).value, INT32_MAX);
    return 0;
}

/* Its spec. One of the service's namespace comes before any of the cluster. */
static const struct doc *find_runtime(struct arena *arena, const struct snapshot *snapshot,
                                      const struct doc *service)
{
    struct str namespace = doc_text_at(service, "metadata.namespace");
    const struct doc *best = NULL;
    int64_t best_rank = 0;
    for (size_t i = 0; i < COUNT_OF(serving_runtimes) && !best; i++) {
        object_list runtimes = snapshot_objects(arena, snapshot, serving_runtimes[i].name);
        FOR_EACH (const struct meta *const, runtime, runtimes) {
            if ((*runtime)->namespace.len && !str_equal((*runtime)->namespace, namespace))
                continue;
            const struct doc *spec = doc_get(unstructured_body(arena, *runtime), "spec");
            int64_t rank =
                rank_of(doc_get(service, "spec.predictor.model"), (*runtime)->name, spec);
            if (rank > best_rank)
                best = spec, best_rank = rank;
        }
    }
    return best;
}

/* What a runtime would be if it were written as a predictor. */
static struct doc *as_predictor(struct arena *arena, const struct doc *runtime)
{
    struct doc *predictor =
        doc_without(arena, runtime, PATTERNS("containers", "disabled", "supportedModelFormats"));
    DOC_FOR_EACH (container, doc_get(runtime, "containers"))
        if (str_is(doc_text_at(container, "name"), "kserve-container"))
            doc_put(predictor, "model", doc_new_alias(arena, container));
    return predictor;
}

const struct doc *with_serving_runtime(struct arena *arena, const struct snapshot *snapshot,
                                       const struct doc *service)
{
    const struct doc *runtime = find_runtime(arena, snapshot, service);
    if (!runtime)
        return NULL;
    const struct doc *spec = doc_get(service, "spec");
    const struct doc *predictor =
        doc_merge(arena, as_predictor(arena, runtime), doc_get(spec, "predictor"));
    return doc_with(arena, service, "spec", doc_with(arena, spec, "predictor", predictor));
}
