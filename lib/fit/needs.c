#include "fit/needs.h"

#include "fit/serving_runtime.h"
#include "fit/unchanged.h"
#include "queue/queue.h"
#include "workload/needs.h"

/* Before the cluster is read, any extended resource or claim may be a GPU. */
static bool may_need_gpu(const struct read_set *read_set, const struct pod *pod)
{
    return read_set_marks_pod(read_set, pod) ||
           marks_pod(&(struct marks){PATTERNS("*"), .claims = true}, pod);
}

/* A queue may be named on the workload or on its pods. */
static const struct pod *with_labels_of(struct arena *arena, const struct pod *template,
                                        const struct meta *owner)
{
    struct pod *pod = pod_variant(arena, template);
    pod->meta.labels = (pair_list){0};
    VEC_PUSH_ALL(arena, &pod->meta.labels, owner->labels);
    VEC_PUSH_ALL(arena, &pod->meta.labels, template->meta.labels);
    return pod;
}

/* On terms of its own, so that no list that shares its needs comes with it. */
static void list(struct arena *arena, struct read_set *read_set, const struct api_resource *wanted)
{
    FOR_EACH (struct needs, needs, read_set->needs) {
        if (needs->api_resources.items == wanted && needs->api_resources.len == 1) {
            needs->always_lists = true;
            return;
        }
    }
    VEC_PUSH(arena, &read_set->needs,
             (struct needs){.api_resources = {wanted, 1}, .always_lists = true});
}

/* What the jobs that are in line already can be told by. The queues follow from the pod. */
static void list_queued(struct arena *arena, struct read_set *read_set, const struct pod *pod)
{
    struct pod_group group = pod_group_of(pod);
    if (marks_pod(&(struct marks){.labels = PATTERNS("kueue.x-k8s.io/*")}, pod))
        list(arena, read_set, &kueue_workloads);
    if (group.name.len)
        list(arena, read_set, &pod_group_lists[group.system]);
    if (pod_has_volcano_scheduler(pod))
        list(arena, read_set, &pod_group_lists[GANG_VOLCANO]);
    if (pod_has_kai_scheduler(pod))
        list(arena, read_set, &pod_group_lists[GANG_KAI]);
}

/* Whether its pods can be told only through the objects between them and it. */
static bool hides_its_pods(const struct workload_kind *kind)
{
    return kind->defers_to_children && !kind->job_label && !kind->generated_labels;
}

static void list_family(struct arena *arena, struct read_set *read_set,
                        const struct workload_kind *kind)
{
    list(arena, read_set, &kind->list);
    FOR_EACH (const struct workload_kind, other, workload_kinds)
        if (workload_kind_makes(kind, other))
            list(arena, read_set, &other->list);
}

static void add_needs_of(struct arena *arena, struct read_set *read_set,
                         const struct manifest_workload *source)
{
    size_t with_gpus = 0;
    FOR_EACH (const struct pod_set, set, source->sets)
        with_gpus += may_need_gpu(read_set, set->pod);
    /* Its pods are in its runtime, and could invoke any rule. */
    if (str_is(source->kind_name, "TrainJob")) {
        read_set->judged.are_any = true;
        list(arena, read_set, &training_runtimes);
        list(arena, read_set, &cluster_training_runtimes);
    } else if (takes_serving_runtime(source->object)) {
        serving_runtime_needs(arena, read_set);
    } else if (with_gpus == 0) {
        return;
    }
    FOR_EACH (const struct pod_set, set, source->sets) {
        const struct pod *pod = with_labels_of(arena, set->pod, &source->meta);
        VEC_PUSH(arena, &read_set->judged.of_manifest, pod);
        list_queued(arena, read_set, pod);
    }
    if (source->kind && hides_its_pods(source->kind))
        list_family(arena, read_set, source->kind);
    read_set->wants_all_pods |= with_gpus < source->sets.len;
    unchanged_needs(arena, read_set, source);
}

void manifest_needs(struct arena *arena, struct read_set *read_set, const struct manifest *manifest)
{
    queues_needs(arena, read_set);
    FOR_EACH (const struct manifest_workload, source, manifest->workloads)
        if (source->stage != STAGE_OTHER)
            add_needs_of(arena, read_set, source);
}
