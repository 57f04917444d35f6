#include "fit/gate.h"

#include "fit/predecessors.h"
#include "fit/serving_runtime.h"
#include "fit/unchanged.h"
#include "model/gaps.h"

static struct str namespace_or_default(const struct venue *venue, struct str namespace)
{
    return str_or(namespace, fit_namespace(venue->fit->question, venue->whatif->snapshot));
}

/* A resource that is mistyped, or of a vendor that is not known, should not pass in silence. */
static bool names_gpu(const struct submission *submission)
{
    FOR_EACH (const struct role, role, submission->roles)
        FOR_EACH (const struct resource_request, request, role->info->resources)
            if (str_contains(request->name, STR("gpu")) || str_contains(request->name, STR("GPU")))
                return true;
    return false;
}

static bool gives_up_gpus(const struct submission *submission)
{
    pod_list old = predecessors_of(submission);
    FOR_EACH (const struct pod *const, pod, old)
        if (whatif_pod(submission->whatif, *pod)->needs_gpu)
            return true;
    return false;
}

/* A GPU pod may have to be near one that needs none, or count on the GPUs of its old pods. */
static bool bears_on_gpu_pods(submission_list all, const struct submission *submission)
{
    bool are_any = false;
    FOR_EACH (struct submission *const, other, all) {
        if (!submission_needs_gpu(*other) || (*other)->source->stage == STAGE_OTHER)
            continue;
        if (submission_seeks(*other, submission))
            return true;
        are_any = true;
    }
    return are_any && gives_up_gpus(submission);
}

static bool is_judged(submission_list all, const struct submission *submission)
{
    if (submission->source->stage == STAGE_OTHER)
        return false;
    return submission_needs_gpu(submission) || names_gpu(submission) ||
           (submission->workload.doubt.len &&
            !str_is(submission->source->kind_name, "DaemonSet")) ||
           bears_on_gpu_pods(all, submission);
}

static void pass_over(const struct venue *venue, const struct submission *submission)
{
    struct arena *arena = venue->whatif->arena;
    struct fit *fit = venue->fit;
    struct str title = submission->source->title;
    if (str_list_has(fit->passed_over, title))
        return;
    VEC_PUSH(arena, &fit->passed_over, title);
    FOR_EACH (const struct role, role, submission->roles)
        FOR_EACH (const struct resource_request, request, role->info->resources)
            if (!role->info->needs_gpu && str_has_any_of(request->name, "/"))
                str_list_add(arena, &fit->remarks,
                             "%.*s asks for %.*s, which is not known as a GPU.", STR_ARG(title),
                             STR_ARG(request->name));
}

static bool set_replicas(const struct fit_question *question, submission_list judged,
                         struct err *err)
{
    size_t found = 0;
    FOR_EACH (struct submission *const, submission, judged) {
        FOR_EACH (struct role, role, (*submission)->roles) {
            if (!role->info->needs_gpu)
                continue;
            if (found++ || str_is((*submission)->source->kind_name, "DaemonSet")) {
                err_record(
                    err, ERR_USAGE,
                    "--replicas needs a manifest with one template of GPU pods, and no DaemonSet");
                return err_hint(err, "set the numbers in the manifest");
            }
            role->count = question->replicas.value;
            (*submission)->has_own_count = true;
        }
    }
    return true;
}

static bool asks_for_gpu(const struct cluster *cluster, const struct doc *doc)
{
    bool is_list = str_matches_any(doc->key, PATTERNS("limits", "requests"));
    DOC_FOR_EACH (child, doc)
        if (doc_is_container(child)
                ? asks_for_gpu(cluster, child)
                : is_list && resource_is_gpu(cluster, child->key) && !str_is(doc_text(child), "0"))
            return true;
    return false;
}

/* An operator's object that asks for GPUs will make pods, and nothing tells how many. */
static void add_strangers(const struct venue *venue, const struct manifest *manifest,
                          fit_workload_list *workloads)
{
    struct whatif *whatif = venue->whatif;
    FOR_EACH (const struct doc *const, object, manifest->others) {
        struct str kind = doc_text_at(*object, "kind");
        struct str name = doc_text_at(*object, "metadata.name");
        const struct doc *spec = doc_get(*object, "spec");
        if (!spec || !asks_for_gpu(&whatif->cluster, spec) ||
            str_matches_any(kind, PATTERNS("*Runtime", "*Template", "*Policy", "*Config",
                                           "NodePool", "Provisioner", "CustomResourceDefinition")))
            continue;
        VEC_PUSH(
            whatif->arena, workloads,
            (struct fit_workload){
                whatif->snapshot->context,
                namespace_or_default(venue, doc_text_at(*object, "metadata.namespace")), kind, name,
                str_format(whatif->arena, "%.*s %.*s", STR_ARG(kind), STR_ARG(name)),
                .outcome = OUTCOME_UNKNOWN,
                .reason = STR("it asks for GPUs, and the pods of its kind cannot be foreseen")});
    }
}

static void add_total(const struct venue *venue, fit_workload_list workloads, bool is_counted)
{
    struct arena *arena = venue->whatif->arena;
    struct fit_total total = {venue->whatif->snapshot->context, workloads, amount_of(0),
                              amount_of(0), .is_counted = is_counted};
    FOR_EACH (const struct fit_workload, workload, workloads) {
        total.outcome = MAX(total.outcome, workload->outcome);
        total.requested = amount_add(total.requested, workload->requested);
        total.placed.value += workload->placed.value;
        VEC_PUSH(arena, &venue->fit->workloads, *workload);
    }
    if (total.outcome == OUTCOME_UNKNOWN && total.placed.value == 0)
        total.placed = AMOUNT_UNKNOWN;
    VEC_PUSH(arena, &venue->fit->totals, total);
}

static void note_unread_runtimes(const struct venue *venue, submission_list all)
{
    const struct snapshot *snapshot = venue->whatif->snapshot;
    FOR_EACH (struct submission *const, submission, all)
        for (size_t i = 0; i < COUNT_OF(serving_runtimes); i++)
            if (takes_serving_runtime((*submission)->source->object) &&
                !list_covers(snapshot_list(snapshot, serving_runtimes[i].name),
                             (*submission)->namespace))
                gaps_format(venue->whatif->arena, &venue->fit->not_checked, "serving runtimes");
}

/* It gives its quota back as it ends, so the queues that charge it are its own. */
static void judge_hook(struct venue venue, struct submission **hook)
{
    venue.queues = queues_open(venue.jobs);
    stage_judge(&venue, (submission_list){hook, 1}, false);
    queues_close(venue.queues);
}

bool gate_add_cluster(const struct venue *venue, const struct manifest *manifest, struct err *err)
{
    struct fit *fit = venue->fit;
    struct arena *arena = venue->whatif->arena;
    submission_list all = {0}, judged = {0}, rest = {0};
    FOR_EACH (const struct manifest_workload, source, manifest->workloads)
        VEC_PUSH(arena, &all,
                 submission_open(venue->whatif, source,
                                 namespace_or_default(venue, source->meta.namespace)));
    FOR_EACH (struct submission *const, submission, all)
        if (is_judged(all, *submission))
            VEC_PUSH(arena, &judged, *submission);
        else
            pass_over(venue, *submission);
    note_unread_runtimes(venue, all);
    if (fit->question->replicas.known && !set_replicas(fit->question, judged, err))
        return false;

    bool is_counted = false;
    FOR_EACH (struct submission *, submission, judged)
        if ((*submission)->source->stage == STAGE_BEFORE && judged.len > 1)
            judge_hook(*venue, submission);
        else
            VEC_PUSH(arena, &rest, *submission);
    if (rest.len)
        is_counted = stage_judge(venue, rest, rest.len == judged.len);

    fit_workload_list results = {0};
    FOR_EACH (struct submission *const, submission, judged) {
        VEC_PUSH(arena, &results, (*submission)->result);
        if (template_is_unread(*submission))
            gaps_format(arena, &fit->not_checked, "whether a template is unchanged");
    }
    add_strangers(venue, manifest, &results);
    add_total(venue, results, is_counted);
    return true;
}

static bool is_better(const struct fit_total *a, const struct fit_total *b)
{
    return a->outcome == b->outcome ? a->placed.value > b->placed.value : a->outcome < b->outcome;
}

/* The replicas of one plain workload may be spread over a fleet, as those of a request may. */
static bool adds_up_over_clusters(const struct fit *fit)
{
    bool does = fit->is_counted && fit->totals.len > 1 && fit->workloads.len == fit->totals.len;
    FOR_EACH (const struct fit_workload, workload, fit->workloads)
        does &= workload->is_plain;
    return does;
}

void gate_conclude(struct fit *fit)
{
    if (fit->totals.len == 0) {
        fit->outcome = OUTCOME_UNKNOWN;
        return;
    }
    const struct fit_total *best = fit->totals.items;
    fit->is_counted = true;
    FOR_EACH (const struct fit_total, total, fit->totals) {
        best = is_better(total, best) ? total : best;
        fit->is_counted &= total->is_counted;
    }
    fit->outcome = best->outcome;
    fit->requested = best->requested;
    if (adds_up_over_clusters(fit))
        fit->outcome = MIN(fit->outcome, fit_outcome_by_count(fit));
    if (!fit->is_counted) {
        fit->count = best->placed;
        fit->nodes.len = fit->unknown_nodes = 0;
        fit->stranded_mib = AMOUNT_UNKNOWN;
    } else if (fit->outcome == OUTCOME_FITS && fit->count.value < fit->requested.value) {
        fit->count = fit->requested;
    }
}
