#include "judge/specimen.h"

#include "admission/admission.h"
#include "admission/quota.h"
#include "placement/filter_scheme.h"

struct judge judge_open(struct whatif *whatif, const struct jobs *jobs, const struct queues *queues,
                        const struct group_survey *survey)
{
    return (struct judge){whatif,
                          jobs,
                          queues,
                          .explainer = explainer_open(whatif, survey),
                          .facts = admission_survey(whatif->arena, whatif->snapshot),
                          .finder.whatif = whatif};
}

bool judge_is_called_off(const struct judge *judge)
{
    return judge->is_called_off && atomic_load(judge->is_called_off);
}

void judge_close(struct judge *judge)
{
    explainer_close(&judge->explainer);
    wanted_finder_free(&judge->finder);
    map_free(&judge->pods);
    map_free(&judge->templates);
    map_free(&judge->gang_trials);
    map_free(&judge->known);
    arena_free(&judge->keys);
}

static bool is_group_judged(const struct judge *judge, const struct job *job)
{
    return job && (job->gangs.len || queues_ticket(judge->queues, job)->standing != STANDING_NONE);
}

struct specimen specimen_of_pod(struct judge *judge, const struct pod *pod)
{
    struct explanation *explanation = map_get(&judge->pods, pod->meta.key);
    if (!explanation) {
        struct pod_info *info = whatif_pod(judge->whatif, pod);
        info->is_group_judged = is_group_judged(judge, jobs_of_pod(judge->jobs, pod));
        explanation = explain_pod(&judge->explainer, info);
        map_put(&judge->pods, pod->meta.key, explanation);
    }
    return (struct specimen){explanation, explanation->diagnosis, .count = 1};
}

/* Then only a "never" can come before that verdict, and a pod owes one to its GPUs alone. */
static bool is_held_before_nodes(const struct job *job, const struct ticket *ticket)
{
    return job->gangs.len == 0 &&
           (ticket_is_withheld(ticket) || (job->is_suspended && !ticket->is_resumed_by_queue));
}

/* The pod as its queue will release it. */
static struct pod *released(struct arena *arena, const struct judge *judge, const struct job *job,
                            const struct pod *template)
{
    const struct ticket *ticket = queues_ticket(judge->queues, job);
    struct pod *pod = pod_variant(arena, template);
    if (judge->wants_only_verdicts && is_held_before_nodes(job, ticket)) {
        pod->containers = without_other_resources(arena, template->containers);
        pod->init_containers = without_other_resources(arena, template->init_containers);
    }
    /* The labels are those of the GPUs' flavor. */
    FOR_EACH (const struct pair, label, ticket->node_selector)
        if (cluster_scheme_for(judge->jobs->cluster, template))
            VEC_PUSH(arena, &pod->constraints->node_selector, *label);
    VEC_PUSH_ALL(arena, &pod->constraints->tolerations, ticket->tolerations);
    return pod;
}

/* Thousands of jobs differ only in the labels that name them, which bear on a pod's place only
 * through its own affinities and spreads. */
static struct str template_key(struct arena *arena, const struct job *job, struct pod pod)
{
    const struct pod_constraints *spec = pod_constraints(&pod);
    pair_list labels = pod.meta.labels;
    if (job->kind && !spec->affinities.len && !spec->anti_affinities.len && !spec->spreads.len) {
        pod.meta.labels = (pair_list){0};
        FOR_EACH (const struct pair, label, labels)
            if (!str_matches_any(label->key, job->kind->generated_labels) &&
                !str_matches_any(label->key, job->kind->name_labels))
                VEC_PUSH(arena, &pod.meta.labels, *label);
    }
    struct buf key = {0};
    schema_fingerprint(&pod_schema, &pod, &key);
    return buf_finish(&key, arena);
}

static struct str quota_refusal(struct whatif *whatif, const struct pod *pod)
{
    str_list irrelevant = {0};
    struct allowance allowance = quota_allowance(whatif, pod, (admission_list){0}, &irrelevant);
    return allowance_is_spent(allowance)
               ? str_format(whatif->arena, "they would exceed quota %s", allowance.quota.ptr)
               : (struct str){0};
}

static struct specimen *examine(struct judge *judge, const struct job *job,
                                const struct pod *template)
{
    struct whatif *whatif = judge->whatif;
    struct review review = {whatif->arena, whatif->snapshot, WRITTEN_AS_TEMPLATE,
                            .facts = judge->facts};
    admission_review(&review, released(whatif->arena, judge, job, template));
    struct pod_info *info = pod_info_read(&whatif->cluster, review.pod, FROM_MANIFEST);
    info->is_group_judged = true;

    struct specimen *specimen = ARENA_NEW(whatif->arena, struct specimen);
    specimen->diagnosis = explainer_diagnose(&judge->explainer, info);
    if (!template->meta.defect.len)
        specimen->refusal = str_or(review.refusal, quota_refusal(whatif, review.pod));
    return specimen;
}

struct specimen specimen_of_set(struct judge *judge, const struct job *job,
                                const struct pod_set *set)
{
    struct arena scratch = {0};
    struct str key = template_key(&scratch, job, *released(&scratch, judge, job, set->pod));
    struct specimen *known = map_get(&judge->templates, key);
    if (!known)
        map_put(&judge->templates, str_copy(&judge->keys, key),
                known = examine(judge, job, set->pod));
    arena_free(&scratch);
    struct specimen specimen = *known;
    specimen.count = set->count;
    return specimen;
}

specimen_list specimens_of_job(struct judge *judge, const struct job *job)
{
    struct arena *arena = judge->whatif->arena;
    specimen_list specimens = {0};
    FOR_EACH (const struct pod *const, pod, job->pods)
        if ((*pod)->node_name.len == 0)
            VEC_PUSH(arena, &specimens, specimen_of_pod(judge, *pod));
    FOR_EACH (const struct pod_set, set, job->missing)
        VEC_PUSH(arena, &specimens, specimen_of_set(judge, job, set));
    return specimens;
}
