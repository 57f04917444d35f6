#include "question/why.h"

#include "advice/cause.h"
#include "advice/opinion.h"
#include "judge/cards.h"
#include "judge/held_pod.h"
#include "question/named.h"
#include "text/units.h"

/* What is to be explained in one cluster. */
struct asked {
    job_list jobs;
    pod_list pods;
};

void why_needs(struct arena *arena, struct read_set *read_set)
{
    jobs_needs(arena, read_set);
    placement_needs(arena, read_set);
}

static struct asked all_that_wait(struct answer *answer, const struct cluster *cluster)
{
    struct asked asked = {.jobs = jobs_shown(answer, cluster)};
    VEC_KEEP(struct job *, job, &asked.jobs, job_state(*job) != JOB_RUNNING);
    FOR_EACH (const struct waiting_pod, waiting, answer->view.waiting)
        if (waiting->snapshot == cluster->common.snapshot)
            VEC_PUSH(answer->arena, &asked.pods, waiting->pod);
    return asked;
}

static struct asked around(struct answer *answer, const struct cluster *cluster, struct named named)
{
    struct asked asked = {0};
    const struct jobs *jobs = answer_jobs(answer, cluster);
    struct job *job = named.pod ? jobs_of_pod(jobs, named.pod) : named.job;
    if (job)
        VEC_PUSH(answer->arena, &asked.jobs, job);
    if (named.pod)
        VEC_PUSH(answer->arena, &asked.pods, named.pod);
    for (size_t i = 0; named.job && i < named.job->pods.len; i++)
        if (named.job->pods.items[i]->node_name.len == 0)
            VEC_PUSH(answer->arena, &asked.pods, named.job->pods.items[i]);
    return asked;
}

/* What the cards' rules left out cannot change a cause that lies elsewhere. */
static void drop_idle_caveats(const struct group_survey *survey, struct diagnosis *diagnosis)
{
    if (cause_is_beside_cards(diagnosis->cause))
        VEC_KEEP(struct str, gap, &diagnosis->not_checked, str_list_has(survey->gaps, *gap));
}

static void explain_cluster(struct answer *answer, const struct cluster *cluster,
                            struct asked asked, struct reasons *reasons)
{
    struct group_survey survey = answer_survey(answer, cluster);
    struct judge judge = answer_judge(answer, cluster, &survey);
    const struct judgement **by_job =
        arena_array(answer->arena, judge.jobs->all.len, sizeof(struct judgement *));
    size_t first = reasons->jobs.len;
    judge_jobs(&judge, asked.jobs, answer->arena, &reasons->jobs);
    for (size_t i = first; i < reasons->jobs.len; i++) {
        struct judgement *judgement = reasons->jobs.items[i];
        judgement_count_placeable(&judge, judgement);
        judgement_describe_cards(&judge, judgement);
        by_job[judgement->job->index] = judgement;
    }
    FOR_EACH (const struct pod *const, pod, asked.pods) {
        if (judge_is_called_off(&judge))
            break;
        const struct explanation *explanation = specimen_of_pod(&judge, *pod).explanation;
        const struct job *job = jobs_of_pod(judge.jobs, *pod);
        drop_idle_caveats(&survey, explanation->diagnosis);
        if (job && by_job[job->index])
            explanation = explanation_in_job(&judge, explanation, by_job[job->index]);
        VEC_PUSH(answer->arena, &reasons->pods, explanation);
    }
    judge_close(&judge);
}

static void note_that_none_waits(struct answer *answer)
{
    answer_note(answer, "no pod %sis waiting for a GPU",
                filter_narrows_pods(&answer->options->filter) ? "that matches the filters "
                : answer->view.more_may_wait                  ? "in sight "
                                                              : "");
}

/* They wait no more, but whoever misses one will look here. */
static void note_rejected_pods(struct answer *answer)
{
    str_list names = {0};
    FOR_EACH (const struct cluster *const, cluster, answer->clusters) {
        object_list pods = snapshot_rejected_pods(answer->arena, (*cluster)->common.snapshot);
        FOR_EACH (const struct meta *const, each, pods) {
            const struct pod *pod = (const struct pod *)*each;
            if (filter_shows_pod(&answer->options->filter, pod) &&
                cluster_scheme_for(*cluster, pod))
                VEC_PUSH(answer->arena, &names, pod->meta.key);
        }
    }
    if (names.len)
        answer_note(answer, "a kubelet rejected %s; name one to see the kubelet's words",
                    format_some(answer->arena, names).ptr);
}

struct reasons ask_why(struct answer *answer, struct job_name wanted)
{
    struct reasons reasons = {0};
    FOR_EACH (const struct cluster *const, cluster, answer->clusters) {
        struct named named =
            wanted.name.len ? named_look_up(answer, *cluster, wanted) : (struct named){0};
        struct asked asked =
            wanted.name.len ? around(answer, *cluster, named) : all_that_wait(answer, *cluster);
        reasons.scope = named.job ? OF_A_JOB : named.pod ? OF_A_POD : reasons.scope;
        if (asked.jobs.len || asked.pods.len)
            explain_cluster(answer, *cluster, asked, &reasons);
    }
    opinions_weigh(answer->arena, reasons.pods);
    make_room(answer->arena, reasons.pods);
    if (!wanted.name.len)
        note_rejected_pods(answer);
    if (reasons.pods.len || reasons.jobs.len || answer->failure.kind)
        return reasons;
    if (wanted.name.len)
        named_refuse_missing(answer, wanted);
    else
        note_that_none_waits(answer);
    return reasons;
}
