#include "fit/predecessors.h"

#include "model/decode_doc.h"
#include "model/owners.h"
#include "model/selector.h"

/* A controller names what it makes after itself, a dash and one more word. */
static bool is_named_after(struct str name, struct str parent)
{
    struct str stem;
    return str_cut_last(name, '-', &stem, NULL) && str_equal(stem, parent);
}

/* Where the objects between the pod and the workload were not read. */
static bool descends_by_name(const struct manifest_workload *source, const struct pod *pod,
                             struct owner top)
{
    const struct workload_kind *kind = source->kind;
    struct str name = source->meta.name;
    if (!str_matches_any(top.kind, kind->child_kinds) || !main_owner(&pod->meta))
        return false;
    return (kind->job_label &&
            str_equal(pairs_get(pod->meta.labels, str_from(kind->job_label)), name)) ||
           (kind->name_labels &&
            str_equal(pairs_get(pod->meta.labels, str_from(*kind->name_labels)), name)) ||
           (str_matches_any(source->kind_name, PATTERNS("Deployment", "CronJob")) &&
            is_named_after(top.name, name));
}

/* Whether it takes over a pod that its selector matches, and that has this owner at its top. */
static bool adopts(const struct manifest_workload *source, const struct pod *pod, struct owner top)
{
    if (main_owner(&pod->meta))
        return str_is(source->kind_name, "Deployment") && str_is(top.kind, "ReplicaSet");
    return str_matches_any(source->kind_name, PATTERNS("ReplicaSet", "DaemonSet")) ||
           (str_is(source->kind_name, "StatefulSet") &&
            is_named_after(pod->meta.name, source->meta.name));
}

typedef bool kinship(const struct submission *submission, bool is_selected, const struct pod *pod);

static bool belongs(const struct submission *submission, bool is_selected, const struct pod *pod)
{
    const struct manifest_workload *source = submission->source;
    if (!source->kind)
        return str_equal(pod->meta.name, source->meta.name) && !main_owner(&pod->meta);
    struct owner top = workload_of(submission->whatif->snapshot, pod);
    return (owner_is_of(&top, &source->kind->list) && str_equal(top.name, source->meta.name)) ||
           descends_by_name(source, pod, top) || (is_selected && adopts(source, pod, top));
}

/* A file that was trimmed, or written by hand, may leave the owners out. */
static bool seems_to_belong(const struct submission *submission, bool is_selected,
                            const struct pod *pod)
{
    struct str name = pod->meta.name;
    return is_selected && !main_owner(&pod->meta) &&
           str_is(submission->source->kind_name, "Deployment") &&
           (pairs_find(pod->meta.labels, STR("pod-template-hash")) ||
            (str_strip_prefix(&name, submission->source->meta.name) &&
             str_starts_with(name, STR("-"))));
}

static pod_list find_pods(const struct submission *submission, const struct label_selector *wanted,
                          kinship *holds)
{
    pod_list pods = {0};
    MAP_FOR_EACH (const struct pod, pod, &submission->whatif->snapshot->objects[KIND_POD])
        if (str_equal(pod->meta.namespace, submission->namespace) &&
            (!wanted->is_set || label_selector_matches(wanted, pod->meta.labels)) &&
            holds(submission, wanted->is_set, pod))
            VEC_PUSH(submission->whatif->arena, &pods, pod);
    pods_sort(pods);
    return pods;
}

/* A saved pod stands for another like it, and a CronJob's next run may start beside the last. */
static bool comes_beside(const struct manifest_workload *source)
{
    if (!source->kind)
        return doc_get(source->object, "status.phase");
    return str_is(source->kind_name, "CronJob") &&
           !str_matches_any(doc_text_at(source->object, "spec.concurrencyPolicy"),
                            PATTERNS("Forbid", "Replace"));
}

pod_list predecessors_of(const struct submission *submission)
{
    const struct manifest_workload *source = submission->source;
    struct arena *arena = submission->whatif->arena;
    struct label_selector wanted = {0};
    const struct doc *stated = source->kind ? doc_get(source->object, "spec.selector") : NULL;
    if (source->meta.name.len == 0 || comes_beside(source) ||
        !decode_part(arena, &label_selector_schema, stated, &wanted))
        return (pod_list){0};
    pod_list pods = find_pods(submission, &wanted, belongs);
    return pods.len ? pods : find_pods(submission, &wanted, seems_to_belong);
}
