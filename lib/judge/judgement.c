#include "judge/judgement.h"

#include "advice/opinion.h"
#include "workload/needs.h"

static bool decide(struct judgement *judgement, enum hold hold, enum verdict verdict,
                   const char *cause)
{
    judgement->hold = hold;
    judgement->verdict = verdict;
    judgement->cause = cause;
    return true;
}

static bool decide_doubt(struct judgement *judgement, const char *cause, struct str doubt)
{
    judgement->doubt = doubt;
    return decide(judgement, HOLD_DOUBT, VERDICT_UNKNOWN, cause);
}

static bool decide_by_pod(struct judgement *judgement, struct specimen *specimen)
{
    judgement->next = specimen;
    judgement->may_grow = specimen->diagnosis->may_grow;
    return decide(judgement, HOLD_POD, specimen->diagnosis->verdict, specimen->diagnosis->cause);
}

static bool decide_by_gang(struct judgement *judgement, const struct gang_trial *trial,
                           enum hold hold, enum verdict verdict)
{
    judgement->gang = trial->gang;
    judgement->trial = trial;
    return decide(judgement, hold, verdict, "gang");
}

static bool is_too_large_for_queue(struct judge *judge, struct judgement *judgement)
{
    (void)judge;
    return judgement->ticket->standing == STANDING_NEVER &&
           decide(judgement, HOLD_QUEUE, VERDICT_NEVER, "queue");
}

static bool may_add_gpu_nodes(const struct group_survey *survey)
{
    for (size_t i = 0; survey && i < survey->groups.len; i++)
        if (survey->groups.items[i]->has_gpus && survey->groups.items[i]->addable_nodes.value)
            return true;
    return false;
}

static bool is_too_large_for_cluster(struct judge *judge, struct judgement *judgement)
{
    FOR_EACH (struct specimen, specimen, judgement->unplaced)
        if (specimen->diagnosis->verdict == VERDICT_NEVER)
            return decide_by_pod(judgement, specimen);
    FOR_EACH (struct gang *const, gang, judgement->job->gangs) {
        const struct gang_trial *trial = gang_try(judge, *gang);
        if (!trial || !gang_can_never_fit(trial))
            continue;
        judgement->may_grow = may_add_gpu_nodes(judge->explainer.growth.survey);
        return decide_by_gang(judgement, trial, HOLD_GANG_ROOM, VERDICT_NEVER);
    }
    return false;
}

static bool is_suspended(struct judge *judge, struct judgement *judgement)
{
    (void)judge;
    const struct ticket *ticket = judgement->ticket;
    return (ticket->standing == STANDING_DEACTIVATED ||
            (judgement->job->is_suspended && !ticket->is_resumed_by_queue)) &&
           decide(judgement, HOLD_SUSPENSION, VERDICT_NOT_GPU, "suspended");
}

static bool is_held_by_queue(struct judge *judge, struct judgement *judgement)
{
    (void)judge;
    const struct job *job = judgement->job;
    enum standing standing = judgement->ticket->standing;
    if (standing == STANDING_HELD)
        return decide(judgement, HOLD_QUEUE, VERDICT_NOT_GPU, "queue");
    /* A queue keeps a job's pods from being created, and nothing else can be judged until then. */
    return standing == STANDING_UNKNOWN && job->pods.len == 0 && job->refusal.len == 0 &&
           decide(judgement, HOLD_QUEUE, VERDICT_UNKNOWN, "unread");
}

static bool lacks_sight(struct judge *judge, struct judgement *judgement)
{
    (void)judge;
    if (judgement->job->are_pods_unread)
        return decide_doubt(judgement, "unread", STR("its pods could not be read"));
    return !judgement->next && decide_doubt(judgement, "unread", judgement->job->doubt);
}

/* A StatefulSet does not try to create a pod while the one before it waits. */
static bool is_refused(struct judge *judge, struct judgement *judgement)
{
    (void)judge;
    const struct job *job = judgement->job;
    bool is_trying = !str_is(job->owner.kind, "StatefulSet") || !judgement->next->explanation;
    FOR_EACH (struct specimen, specimen, judgement->unplaced) {
        if (specimen->explanation || !(job->refusal.len || (is_trying && specimen->refusal.len)))
            continue;
        judgement->next = specimen;
        return decide(judgement, HOLD_REFUSAL, VERDICT_NOT_GPU, "refused");
    }
    return false;
}

static bool lacks_members(struct judge *judge, struct judgement *judgement)
{
    const struct gang *gang = judgement->gang;
    const struct gang_trial *trial = gang_try(judge, gang);
    if (gang && gang->is_absent && judgement->next->explanation)
        return decide(judgement, HOLD_GANG_ABSENT, VERDICT_NOT_GPU, "gang");
    /* Volcano creates none until there is room for all, so then the room is what it lacks. */
    return trial && trial->existing < trial->needed &&
           (trial->existing || trial->known < trial->needed) &&
           decide_by_gang(judgement, trial, HOLD_GANG_SHORT, VERDICT_NOT_GPU);
}

/* Alone, or with the pods of its job that it has to be near. */
static bool next_pod_fits(struct judge *judge, const struct judgement *judgement)
{
    const struct diagnosis *diagnosis = judgement->next->diagnosis;
    if (diagnosis->verdict == VERDICT_FITS || !diagnosis->info->needs_gpu)
        return true;
    const struct gang_trial *trial = gang_try(judge, judgement->gang);
    return trial && str_is(str_from(diagnosis->cause), "affinity") &&
           trial->placed + trial->now.placed == trial->known;
}

static bool lacks_room_for_gang(struct judge *judge, struct judgement *judgement)
{
    const struct gang_trial *trial = gang_try(judge, judgement->gang);
    return trial && next_pod_fits(judge, judgement) && gang_outcome_now(trial) == OUTCOME_REFUSED &&
           decide_by_gang(judgement, trial, HOLD_GANG_ROOM, VERDICT_NOT_NOW);
}

struct str judge_doubt(struct judge *judge, const struct judgement *judgement,
                       const struct gang *gang)
{
    const struct gang_trial *trial = gang_try(judge, gang);
    if (gang && gang->doubt.len)
        return gang->doubt;
    if (trial && gang_outcome_now(trial) == OUTCOME_UNKNOWN)
        return STR("whether its whole gang would fit could not be worked out");
    if (judgement->ticket->standing == STANDING_UNKNOWN)
        return str_format(judge->whatif->arena, "its queue was not checked (%.*s)",
                          STR_ARG(judgement->ticket->brief));
    return (struct str){0};
}

/* Its controller backs off before it makes the next pod, which would fare no better. */
static bool was_rejected(struct judge *judge, struct judgement *judgement)
{
    const struct specimen *next = judgement->next;
    return judgement->job->rejected && !next->explanation &&
           (next_pod_fits(judge, judgement) || next->diagnosis->verdict == VERDICT_UNKNOWN) &&
           decide(judgement, HOLD_REJECTION, VERDICT_NOT_GPU, "rejected");
}

static bool has_unchecked_rule(struct judge *judge, struct judgement *judgement)
{
    struct str doubt =
        next_pod_fits(judge, judgement) ? judge_doubt(judge, judgement, judgement->gang) : STR("");
    return doubt.len && decide_doubt(judgement, "unchecked", doubt);
}

static bool awaits_its_controller(struct judge *judge, struct judgement *judgement)
{
    if (judgement->next->explanation || !next_pod_fits(judge, judgement))
        return false;
    if (judgement->job->doubt.len)
        return decide_doubt(judgement, "unread", judgement->job->doubt);
    if (snapshot_withholds(judge->whatif->snapshot, refusal_events[0].name,
                           judgement->job->namespace))
        return decide_doubt(judgement, "unread",
                            STR("the events that tell why it has no pods could not be read"));
    return decide(judgement, HOLD_CONTROLLER, VERDICT_FITS, "unexplained");
}

/* The first that applies decides, as docs/jobs.md has it. Those after lacks_sight have a next pod.
 */
static bool (*const rules[])(struct judge *judge, struct judgement *judgement) = {
    is_too_large_for_queue,
    is_too_large_for_cluster,
    is_suspended,
    is_held_by_queue,
    lacks_sight,
    is_refused,
    lacks_members,
    lacks_room_for_gang,
    was_rejected,
    has_unchecked_rule,
    awaits_its_controller,
};

/* One that exists comes first, and among those one that needs a GPU. */
static struct specimen *next_pod(specimen_list unplaced)
{
    struct specimen *next = unplaced.len ? unplaced.items : NULL;
    FOR_EACH (struct specimen, specimen, unplaced)
        if (specimen->diagnosis->info->needs_gpu && !specimen->explanation == !next->explanation)
            return specimen;
    return next;
}

static struct judgement *open_judgement(struct judge *judge, const struct job *job)
{
    struct judgement *judgement = ARENA_NEW(judge->whatif->arena, struct judgement);
    *judgement = (struct judgement){job, .ticket = queues_ticket(judge->queues, job)};
    if (job_state(job) == JOB_RUNNING)
        return judgement;
    judgement->unplaced = specimens_of_job(judge, job);
    struct specimen *next = judgement->next = next_pod(judgement->unplaced);
    if (next)
        judgement->gang = job_gang_of(job, next->explanation ? next->explanation->pod
                                                             : next->diagnosis->info->pod);
    FOR_EACH (struct gang *const, gang, job->gangs)
        gang_try(judge, *gang);
    return judgement;
}

static void apply_rules(struct judge *judge, struct judgement *judgement)
{
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (rules[i](judge, judgement))
            return;
    decide_by_pod(judgement, judgement->next);
}

/* A pod that fits explains nothing, and its scheduler's own word has to be weighed. */
static void weigh_opinions(struct arena *arena, judgement_list judgements)
{
    judgement_list by_pod = {0};
    explanation_list explanations = {0};
    FOR_EACH (struct judgement *const, each, judgements) {
        if ((*each)->hold != HOLD_POD || !(*each)->next->explanation)
            continue;
        VEC_PUSH(arena, &by_pod, *each);
        VEC_PUSH(arena, &explanations, (*each)->next->explanation);
    }
    opinions_weigh(arena, explanations);
    for (size_t i = 0; i < by_pod.len; i++) {
        struct specimen *next = by_pod.items[i]->next;
        next->explanation = explanations.items[i];
        next->diagnosis = next->explanation->diagnosis;
        decide_by_pod(by_pod.items[i], next);
    }
}

void judge_jobs(struct judge *judge, job_list jobs, struct arena *arena, judgement_list *judgements)
{
    size_t first = judgements->len;
    FOR_EACH (struct job *const, job, jobs)
        VEC_PUSH(arena, judgements, open_judgement(judge, *job));
    if (jobs.len == 0)
        return;
    judgement_list added = {judgements->items + first, jobs.len};
    gangs_try_if_empty(judge);
    FOR_EACH (struct judgement *const, judgement, added)
        if (job_state((*judgement)->job) != JOB_RUNNING && !judge_is_called_off(judge))
            apply_rules(judge, *judgement);
    if (judge_is_called_off(judge))
        judgements->len = first;
    else
        weigh_opinions(judge->whatif->arena, added);
}

void judgement_count_placeable(struct judge *judge, struct judgement *judgement)
{
    const struct job *job = judgement->job;
    struct together together = specimens_place(judge, judgement->unplaced);
    bool knows_pods = !job->are_pods_unread && (!job->doubt.len || !job->missing.len) &&
                      (job->pods.len || job->missing.len);
    if (knows_pods && together.placed == together.most)
        judgement->placeable = amount_of(together.placed);
}

struct str judgement_verdict_name(const struct judgement *judgement)
{
    return str_from(judgement->hold == HOLD_NONE ? NULL : verdict_name(judgement->verdict));
}
