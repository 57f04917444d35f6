/* What is wrong with jobs and queues. */
#include "check/check.h"
#include "judge/story.h"

#include <inttypes.h>

/* A gang's pods are bound one after another, and a lost one is replaced within moments. */
#define GRACE_SECONDS 120

static void add(struct arena *arena, struct findings *findings, enum finding_code code,
                struct str context, struct str message)
{
    VEC_PUSH(arena, &findings->list,
             (struct finding){code, finding_kinds[code].severity, context, .message = message});
}

static bool has_waited(const struct job *job)
{
    FOR_EACH (const struct pod *const, pod, job->pods)
        if ((*pod)->meta.created_at > job->snapshot->now - GRACE_SECONDS)
            return false;
    return true;
}

static size_t count_holders(const struct judge *judge, const struct job *job, pod_list pods)
{
    size_t count = 0;
    FOR_EACH (const struct pod *const, pod, pods)
        count += (*pod)->node_name.len && cluster_scheme_for(judge->jobs->cluster, *pod);
    return job->is_suspended ? 0 : count;
}

/* A gang of bare pods is several jobs, of which the first that waits speaks for all. */
static bool speaks_for_gang(const struct job *job, const struct gang *gang)
{
    FOR_EACH (struct job *const, other, gang->jobs)
        if (job_state(*other) != JOB_RUNNING)
            return *other == job;
    return false;
}

/* Empty unless some of its pods hold GPUs that are of no use without the rest. */
static struct str half_placed(struct arena *arena, struct judge *judge,
                              const struct judgement *judgement)
{
    const struct job *job = judgement->job;
    const struct gang_trial *trial = gang_try(judge, judgement->gang);
    bool is_rigid =
        job->is_rigid && !judgement->gang && judgement->next && judgement->next->explanation;
    if (!(trial ? speaks_for_gang(job, trial->gang) : is_rigid) || !has_waited(job))
        return (struct str){0};
    size_t holders = count_holders(judge, job, trial ? trial->gang->members : job->pods);
    if (holders == 0)
        return (struct str){0};
    return str_format(arena,
                      "%s: %" PRId64 " of the %" PRId64
                      " pods that it needs have a node, and %s GPUs meanwhile (%.*s)",
                      job_key(arena, job).ptr, trial ? trial->placed : job->placed,
                      trial ? trial->needed : MAX(job->wanted.value, (int64_t)job->pods.len),
                      holders == 1 ? "one holds" : str_format(arena, "%zu hold", holders).ptr,
                      STR_ARG(judgement_brief(arena, judgement)));
}

/* The check of requests tells of a bare pod that asks for too much. */
static bool is_told_as_pod(const struct judgement *judgement, const struct map *suspicious)
{
    const struct explanation *next =
        judgement->hold == HOLD_POD ? judgement->next->explanation : NULL;
    return next && job_is_bare_pod(judgement->job, next->pod) &&
           map_get(suspicious, next->pod->meta.key);
}

static void add_job(struct arena *arena, struct judge *judge, const struct judgement *judgement,
                    struct findings *findings)
{
    const struct job *job = judgement->job;
    bool is_repeat = judgement->hold == HOLD_GANG_ROOM && !speaks_for_gang(job, judgement->gang);
    bool may_come_up =
        judgement->hold == HOLD_POD && diagnosis_down_node(judgement->next->diagnosis);
    if (judgement->verdict == VERDICT_NEVER && !judgement->may_grow && !may_come_up && !is_repeat) {
        struct str summary = judgement_story(arena, judgement).summary;
        str_strip_suffix(&summary, STR("."));
        add(arena, findings, FINDING_JOB_NEVER_STARTS, job->snapshot->context,
            str_format(arena, "%s %.*s", job_key(arena, job).ptr, STR_ARG(summary)));
    }
    struct str evidence = half_placed(arena, judge, judgement);
    if (evidence.len)
        add(arena, findings, FINDING_GANG_HALF_PLACED, job->snapshot->context, evidence);
}

void findings_add_jobs(struct arena *arena, struct judge *judge, job_list jobs,
                       struct findings *findings)
{
    judgement_list judgements = {0};
    VEC_KEEP(struct job *, job, &jobs,
             job_state(*job) == JOB_WAITING || job_state(*job) == JOB_PARTIAL);
    judge_jobs(judge, jobs, arena, &judgements);
    struct map suspicious = {0};
    FOR_EACH (const struct finding, finding, findings->list)
        if (finding->code == FINDING_SUSPICIOUS_REQUEST && finding->pod &&
            str_equal(finding->context, judge->whatif->snapshot->context))
            map_put(&suspicious, finding->pod->meta.key, findings);
    FOR_EACH (struct judgement *const, judgement, judgements)
        if (!is_told_as_pod(*judgement, &suspicious))
            add_job(arena, judge, *judgement, findings);
    map_free(&suspicious);
}

void findings_add_queues(struct arena *arena, struct queues *queues, struct findings *findings)
{
    str_list found = queues_overpromises(arena, queues);
    FOR_EACH (const struct str, evidence, found)
        add(arena, findings, FINDING_QUEUE_OVERPROMISED, queues->snapshot->context, *evidence);
}
