#include "judge/held_pod.h"

#include "judge/story.h"

static str_list with_first(struct arena *arena, struct str first, str_list rest)
{
    str_list all = {0};
    VEC_PUSH(arena, &all, first);
    VEC_PUSH_ALL(arena, &all, rest);
    return all;
}

/* A pod that needs no GPU is not tried alone. */
static bool has_no_cause_of_its_own(const struct diagnosis *diagnosis)
{
    return diagnosis->verdict == VERDICT_FITS ||
           (str_is(str_from(diagnosis->cause), "no-gpu-request") &&
            !pod_constraints(diagnosis->info->pod)->gates.len);
}

static void hold(struct arena *arena, struct diagnosis *diagnosis,
                 const struct judgement *judgement, bool is_bare)
{
    struct arena scratch = {0};
    struct story story = judgement_story(&scratch, judgement);
    const char *job = job_key(&scratch, judgement->job).ptr;
    if (has_no_cause_of_its_own(diagnosis)) {
        diagnosis->verdict = judgement->verdict;
        diagnosis->cause = judgement->cause;
        diagnosis->summary =
            is_bare ? str_copy(arena, story.summary)
                    : str_format(arena, "%s its job, %s, %.*s",
                                 diagnosis->info->needs_gpu ? "would fit by itself, but"
                                                            : "needs no GPU, but",
                                 job, STR_ARG(story.summary));
    } else if (judgement->hold != HOLD_POD) {
        struct str remark =
            is_bare ? str_format(arena, "It %.*s", STR_ARG(story.summary))
                    : str_format(arena, "Its job, %s, %.*s", job, STR_ARG(story.summary));
        diagnosis->remarks = with_first(arena, remark, diagnosis->remarks);
    }
    /* A gate is its queue's doing. */
    if (diagnosis->cause == judgement->cause ||
        (judgement->hold == HOLD_QUEUE && str_is(str_from(diagnosis->cause), "gate")))
        diagnosis->remedy = str_copy(arena, story.remedy);
    arena_free(&scratch);
}

static void cast_doubt(struct arena *arena, struct diagnosis *diagnosis, struct str doubt)
{
    diagnosis->verdict = VERDICT_UNKNOWN;
    diagnosis->cause = "unchecked";
    diagnosis->summary =
        str_format(arena, "would fit on %.*s by itself, but %.*s.",
                   STR_ARG(diagnosis->attempts.items[0].node->name), STR_ARG(doubt));
    diagnosis->not_checked = with_first(arena, doubt, diagnosis->not_checked);
}

/* With a doubt, or else as held. Like pods share the result, as they did their own diagnosis. */
static struct diagnosis *revised(struct judge *judge, const struct explanation *alone,
                                 const struct judgement *judgement, struct str doubt)
{
    struct arena *arena = judge->whatif->arena;
    struct str key = str_format(&judge->whatif->scratch, "%p in %p %.*s", (void *)alone->diagnosis,
                                doubt.len ? NULL : (const void *)judgement, STR_ARG(doubt));
    struct diagnosis *diagnosis = map_get(&judge->known, key);
    if (diagnosis)
        return diagnosis;
    diagnosis = ARENA_NEW(arena, struct diagnosis);
    map_put(&judge->known, str_copy(&judge->keys, key), diagnosis);
    *diagnosis = *alone->diagnosis;
    diagnosis->is_held_with_job = true;
    if (doubt.len)
        cast_doubt(arena, diagnosis, doubt);
    else
        hold(arena, diagnosis, judgement, job_is_bare_pod(judgement->job, alone->pod));
    return diagnosis;
}

static bool is_held(struct judge *judge, const struct judgement *judgement, const struct gang *gang)
{
    const struct gang_trial *trial = gang_try(judge, gang);
    return ticket_is_withheld(judgement->ticket) || (gang && gang->is_absent) ||
           (trial &&
            (trial->existing < trial->needed || gang_outcome_now(trial) == OUTCOME_REFUSED));
}

const struct explanation *explanation_in_job(struct judge *judge, const struct explanation *alone,
                                             const struct judgement *judgement)
{
    if (judgement->hold == HOLD_NONE || alone->pod->node_name.len)
        return alone;
    const struct gang *gang = job_gang_of(judgement->job, alone->pod);
    bool fits = alone->diagnosis->verdict == VERDICT_FITS, held = is_held(judge, judgement, gang);
    /* A job of several gangs may owe its verdict to another than this pod's. */
    struct str doubt = !held                                ? judge_doubt(judge, judgement, gang)
                       : judgement->verdict == VERDICT_FITS ? STR("its gang cannot be placed")
                                                            : STR("");
    if (doubt.len ? !fits : !held)
        return alone;

    struct explanation *explanation = ARENA_NEW(judge->whatif->arena, struct explanation);
    *explanation = *alone;
    explanation->diagnosis = revised(judge, alone, judgement, doubt);
    if (fits)
        explanation->agreement =
            alone->condition && explanation->diagnosis->verdict != VERDICT_UNKNOWN ? AGREEMENT_YES
                                                                                   : AGREEMENT_NONE;
    return explanation;
}
