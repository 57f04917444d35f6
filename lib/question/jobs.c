#include "question/jobs.h"

#include "admission/admission.h"
#include "judge/cards.h"
#include "judge/story.h"

static void follow_job(struct arena *scratch, const struct snapshot *snapshot, struct job_name name,
                       struct wishes *wishes)
{
    trail_list trails = trails_follow(scratch, snapshot, name, wishes);
    FOR_EACH (const struct trail, trail, trails)
        queues_follow(snapshot, trail, wishes);
}

void jobs_needs(struct arena *arena, struct read_set *read_set)
{
    read_set->judged.follow_job = follow_job;
    read_set->judged.are_jobs = !read_set->judged.of_job.name.len;
    read_set->wants_rejected_pods = true;
    whatif_needs(arena, read_set);
    admission_needs(arena, read_set);
    queues_needs(arena, read_set);
}

static bool shows_pod(const struct filter *filter, const struct jobs *jobs, const struct job *job,
                      const struct pod *pod)
{
    bool has_scheme = filter->scheme.len == 0;
    FOR_EACH (const struct scheme_handle, handle, jobs->cluster->handles)
        has_scheme = has_scheme || (str_is(filter->scheme, handle->scheme->name) &&
                                    handle->scheme->is_requested_by(handle, pod));
    if (!has_scheme || filter->pod_labels.len == 0)
        return has_scheme;

    /* With both sets of labels at once, "!key" means that neither has it. */
    struct arena scratch = {0};
    pair_list labels = {0};
    VEC_PUSH_ALL(&scratch, &labels, job->labels);
    VEC_PUSH_ALL(&scratch, &labels, pod->meta.labels);
    bool matches = selector_matches(filter->pod_labels, labels);
    arena_free(&scratch);
    return matches;
}

bool filter_shows_job(const struct filter *filter, const struct jobs *jobs, const struct job *job)
{
    if (filter->namespace.len && !str_equal(filter->namespace, job->namespace))
        return false;
    FOR_EACH (const struct pod *const, pod, job->pods)
        if (shows_pod(filter, jobs, job, *pod))
            return true;
    FOR_EACH (const struct pod_set, set, job->missing)
        if (shows_pod(filter, jobs, job, set->pod))
            return true;
    return !filter->pod_labels.len && !filter->scheme.len;
}

job_list jobs_shown(struct answer *answer, const struct cluster *cluster)
{
    const struct jobs *jobs = answer_jobs(answer, cluster);
    job_list shown = {0};
    FOR_EACH (struct job *const, job, jobs->all)
        if (filter_shows_job(&answer->options->filter, jobs, *job))
            VEC_PUSH(answer->arena, &shown, *job);
    return shown;
}

struct judge answer_judge(struct answer *answer, const struct cluster *cluster,
                          const struct group_survey *survey)
{
    const struct jobs *jobs = answer_jobs(answer, cluster);
    const struct queues *queues = answer_queues(answer, cluster);
    struct judge judge = judge_open(answer_whatif(answer, cluster), jobs, queues, survey);
    judge.is_called_off = answer->is_called_off;
    return judge;
}

static void note_if_only_pods(struct answer *answer, const struct snapshot *snapshot)
{
    if (snapshot->owner_lists.len == 0 && !snapshot->format_version && !snapshot->failure.len &&
        snapshot_list(snapshot, workload_kinds.items[0].list.name).state == LIST_UNREAD)
        answer_note(answer, "the input holds no workloads, so jobs are known only from their pods");
}

static void judge_for_table(struct answer *answer, const struct cluster *cluster,
                            struct whatif *whatif, job_list jobs, judgement_list *judgements)
{
    size_t first = judgements->len;
    struct judge judge =
        judge_open(whatif, answer_jobs(answer, cluster), answer_queues(answer, cluster), NULL);
    judge.wants_only_verdicts = true;
    judge.is_called_off = answer->is_called_off;
    judge_jobs(&judge, jobs, answer->arena, judgements);
    for (size_t i = first; i < judgements->len; i++)
        judgement_describe_cards(&judge, judgements->items[i]);
    judge_close(&judge);
}

/* A what-if cluster keeps kilobytes for each pod that it has judged, so it is made anew for each
 * batch. That takes time for each pod of the cluster, and the batches grow with those. */
static void judge_in_batches(struct answer *answer, const struct cluster *cluster, job_list jobs,
                             judgement_list *judgements)
{
    size_t most = MAX(MOST_JOBS_IN_FULL, cluster->common.snapshot->objects[KIND_POD].len / 8);
    struct whatif *whatif = whatif_open(cluster);
    for (size_t first = 0; first < jobs.len; first += most) {
        job_list batch = {jobs.items + first, MIN(most, jobs.len - first)};
        if (first)
            whatif = whatif_renew(whatif, cluster);
        size_t count_before = judgements->len;
        judge_for_table(answer, cluster, whatif, batch, judgements);
        for (size_t i = count_before; i < judgements->len; i++)
            judgements->items[i] = judgement_abridge(answer->arena, judgements->items[i]);
        if (judgements->len == count_before)
            break; /* it was called off */
    }
    whatif_close(whatif);
}

judgement_list ask_jobs(struct answer *answer)
{
    judgement_list judgements = {0};
    FOR_EACH (const struct cluster *const, cluster, answer->clusters) {
        job_list shown = jobs_shown(answer, *cluster);
        if (shown.len > MOST_JOBS_IN_FULL)
            judge_in_batches(answer, *cluster, shown, &judgements);
        else
            judge_for_table(answer, *cluster, answer_whatif(answer, *cluster), shown, &judgements);
        answer->view.is_partial |= answer_jobs(answer, *cluster)->may_be_more;
        note_if_only_pods(answer, (*cluster)->common.snapshot);
    }
    const struct filter *filter = &answer->options->filter;
    VEC_KEEP(struct judgement *, judgement, &judgements,
             filter_shows_any_model(filter, (*judgement)->models) ||
                 filter_shows_any_model(filter, (*judgement)->wanted_models));
    if (judgements.len == 0)
        answer_note(answer, "no GPU job %s",
                    filter_narrows_pods(filter) || filter->model.len ? "matches the filters"
                    : answer->view.is_partial                        ? "is in sight"
                                                                     : "runs or waits");
    return judgements;
}
