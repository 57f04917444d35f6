#include "question/plan_waiting.h"

#include "advice/opinion.h"
#include "advice/summary.h"
#include "judge/story.h"
#include "plan/room.h"
#include "question/jobs.h"
#include "question/named.h"

/* What was named, and the pods that have to find a node for it. */
struct applicant {
    struct str subject;
    pod_list running; /* of its job */
    specimen_list specimens;
    int64_t enough;  /* so many of them start its gang; 0 if it needs all */
    struct str hold; /* what room would not cure: a sentence with no subject */
};

static void add_gang(struct applicant *applicant, struct judge *judge,
                     const struct gang_trial *trial)
{
    FOR_EACH (struct job *const, job, trial->gang->jobs) {
        specimen_list specimens = specimens_of_job(judge, *job);
        FOR_EACH (const struct specimen, specimen, specimens) {
            const struct pod *pod =
                specimen->explanation ? specimen->explanation->pod : specimen->diagnosis->info->pod;
            if ((*job)->gangs.len == 1 || job_gang_of(*job, pod) == trial->gang)
                VEC_PUSH(judge->whatif->arena, &applicant->specimens, *specimen);
        }
    }
    applicant->enough = trial->needed - trial->placed;
}

static struct str hold_of_job(struct judge *judge, const struct judgement *judgement,
                              const struct gang *gang)
{
    struct arena *arena = judge->whatif->arena;
    bool lacks_room = judgement->hold == HOLD_POD || judgement->hold == HOLD_GANG_ROOM;
    if (judgement->hold != HOLD_NONE && (!lacks_room || judgement->verdict == VERDICT_NEVER))
        return judgement_story(arena, judgement).summary;
    struct str doubt = judge_doubt(judge, judgement, gang);
    return doubt.len ? str_format(arena, "cannot be judged: %.*s.", STR_ARG(doubt)) : doubt;
}

static struct applicant applicant_of(struct judge *judge, struct named named)
{
    struct arena *arena = judge->whatif->arena;
    struct job *job = named.pod ? jobs_of_pod(judge->jobs, named.pod) : named.job;
    struct applicant applicant = {named.pod ? named.pod->meta.key : job_key(arena, job),
                                  .running = job ? job->pods : (pod_list){0}};
    if (named.pod && named.pod->node_name.len)
        return applicant;

    const struct gang_trial *trial = NULL;
    if (job) {
        judgement_list judgements = {0};
        judge_jobs(judge, (job_list){&job, 1}, arena, &judgements);
        const struct judgement *judgement = judgements.items[0];
        const struct gang *gang = named.pod ? job_gang_of(job, named.pod) : judgement->gang;
        trial = gang_try(judge, gang);
        /* A pod that exists is not held by what keeps others of its job from being created. */
        if (named.job || trial || judgement->hold != HOLD_REFUSAL)
            applicant.hold = hold_of_job(judge, judgement, gang);
    }
    if (trial) {
        add_gang(&applicant, judge, trial);
        applicant.subject = str_format(arena, "the gang of %.*s", STR_ARG(applicant.subject));
    } else if (named.job) {
        applicant.specimens = specimens_of_job(judge, job);
    } else {
        VEC_PUSH(arena, &applicant.specimens, specimen_of_pod(judge, named.pod));
    }
    return applicant;
}

static struct str hold_of_pod(const struct diagnosis *diagnosis)
{
    bool lacks_room =
        diagnosis->verdict == VERDICT_NOT_NOW || diagnosis->verdict == VERDICT_NOT_GPU;
    if (lacks_room && attempts_find(diagnosis->attempts, 0, OBSTACLES_LASTING))
        return diagnosis_hold(diagnosis).text;
    return diagnosis->verdict == VERDICT_FITS || !diagnosis->info->needs_gpu ? STR("")
                                                                             : diagnosis->summary;
}

/* The scheduler's own words may cast doubt on a pod that seems to fit. */
static void heed_pods(struct applicant *applicant, struct arena *arena)
{
    explanation_list explanations = {0};
    FOR_EACH (const struct specimen, specimen, applicant->specimens)
        if (specimen->explanation && applicant->enough == 0)
            VEC_PUSH(arena, &explanations, specimen->explanation);
    opinions_weigh(arena, explanations);
    FOR_EACH (const struct explanation *const, explanation, explanations)
        applicant->hold = str_or(applicant->hold, hold_of_pod((*explanation)->diagnosis));
    FOR_EACH (const struct specimen, specimen, applicant->specimens)
        if (!pod_minds_others(specimen->diagnosis->info->pod))
            applicant->hold = str_or(applicant->hold, hold_of_pod(specimen->diagnosis));
}

/* A diagnosis may be that of another pod which asks alike, and has another place in the queue. */
static const struct pod_info *info_of(struct whatif *whatif, const struct specimen *specimen)
{
    if (!specimen->explanation)
        return specimen->diagnosis->info;
    struct pod_info *own = whatif_pod(whatif, specimen->explanation->pod);
    own->is_group_judged = specimen->diagnosis->info->is_group_judged;
    return own;
}

static struct need need_of(const struct applicant *applicant, struct whatif *whatif,
                           const struct ledger *shown)
{
    struct need need = {.running = applicant->running, .subject = applicant->subject};
    VEC(const struct diagnosis *) kinds = {0};
    FOR_EACH (const struct specimen, specimen, applicant->specimens) {
        if (specimen->explanation && diagnosis_is_preempting(specimen->diagnosis)) {
            str_list_add(whatif->arena, &need.remarks, "The scheduler is making room for %.*s.",
                         STR_ARG(specimen->explanation->pod->meta.key));
            continue;
        }
        if (specimen->explanation)
            VEC_PUSH(whatif->arena, &need.served, specimen->explanation->pod);
        size_t kind = 0;
        while (kind < kinds.len && kinds.items[kind] != specimen->diagnosis)
            kind++;
        if (kind == kinds.len) {
            VEC_PUSH(whatif->arena, &kinds, specimen->diagnosis);
            VEC_PUSH(
                whatif->arena, &need.parties,
                (struct party){.guest = guest_within(whatif, shown, info_of(whatif, specimen))});
        }
        need.parties.items[kind].count += specimen->count;
    }
    if (need.parties.len == 1 && applicant->enough > 0)
        need.parties.items[0].count = MIN(need.parties.items[0].count, applicant->enough);
    return need;
}

struct move_plan ask_plan_room_for(struct answer *answer, struct job_name wanted,
                                   str_list kubectl_flags)
{
    const struct cluster *cluster = plan_cluster(answer);
    struct named named = cluster ? named_look_up(answer, cluster, wanted) : (struct named){0};
    if (!named.pod && !named.job) {
        if (!answer->failure.kind)
            named_refuse_missing(answer, wanted);
        return (struct move_plan){0};
    }
    struct judge judge = answer_judge(answer, cluster, NULL);
    struct applicant applicant = applicant_of(&judge, named);
    heed_pods(&applicant, answer->arena);
    struct need need = need_of(&applicant, judge.whatif, &answer->view);
    judge_close(&judge);

    struct board *board = plan_board(answer, judge.whatif, need.served);
    str_strip_suffix(&applicant.hold, STR("."));
    struct move_plan plan = {GOAL_ROOM, .subject = need.subject,
                             .reason =
                                 str_format(answer->arena, "it %.*s", STR_ARG(applicant.hold))};
    return plan_finish(answer, applicant.hold.len ? plan : plan_room(board, &need), board,
                       kubectl_flags);
}
