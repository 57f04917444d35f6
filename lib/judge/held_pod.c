#include "judge/held_pod.h"

#include "judge/story.h"

static str_list with_first(struct arena *arena, struct str first, str_list rest)
{
    str_list all = {0};
    VEC_PUSH(arena, &all, first);
    FOR_EACH (const struct str, text, rest)
        VEC_PUSH(arena, &all, *text);
    return all;
}

/* The diagnosis is shared with the like pods of other jobs. */
static struct explanation *copy_of(struct arena *arena, const struct explanation *alone)
{
    struct explanation *copy = ARENA_NEW(arena, struct explanation);
    *copy = *alone;
    copy->diagnosis = ARENA_NEW(arena, struct diagnosis);
    *copy->diagnosis = *alone->diagnosis;
    copy->diagnosis->is_held_with_job = true;
    return copy;
}

static struct explanation *held(struct arena *arena, const struct explanation *alone,
                                const struct judgement *judgement)
{
    struct explanation *explanation = copy_of(arena, alone);
    struct diagnosis *diagnosis = explanation->diagnosis;
    struct arena scratch = {0};
    struct story story = judgement_story(&scratch, judgement);
    bool is_bare = job_is_bare_pod(judgement->job, alone->pod);
    const char *job = job_key(&scratch, judgement->job).ptr;
    if (diagnosis->verdict != VERDICT_FITS) {
        struct str remark =
            is_bare ? str_format(arena, "It %.*s", STR_ARG(story.summary))
                    : str_format(arena, "Its job, %s, %.*s", job, STR_ARG(story.summary));
        if (judgement->hold != HOLD_POD)
            diagnosis->remarks = with_first(arena, remark, diagnosis->remarks);
        /* Its queue has set the gate. */
        if (judgement->hold == HOLD_QUEUE && str_is(str_from(diagnosis->cause), "gate"))
            diagnosis->remedy = str_copy(arena, story.remedy);
    } else {
        diagnosis->verdict = judgement->verdict;
        diagnosis->cause = judgement->cause;
        diagnosis->remedy = str_copy(arena, story.remedy);
        diagnosis->summary = is_bare
                                 ? str_copy(arena, story.summary)
                                 : str_format(arena, "would fit by itself, but its job, %s, %.*s",
                                              job, STR_ARG(story.summary));
        explanation->agreement = alone->condition && judgement->verdict != VERDICT_UNKNOWN
                                     ? AGREEMENT_YES
                                     : AGREEMENT_NONE;
    }
    arena_free(&scratch);
    return explanation;
}

static struct explanation *doubted(struct arena *arena, const struct explanation *alone,
                                   struct str doubt)
{
    struct explanation *explanation = copy_of(arena, alone);
    struct diagnosis *diagnosis = explanation->diagnosis;
    diagnosis->verdict = VERDICT_UNKNOWN;
    diagnosis->cause = "unchecked";
    diagnosis->summary =
        str_format(arena, "would fit on %.*s by itself, but %.*s.",
                   STR_ARG(diagnosis->attempts.items[0].node->name), STR_ARG(doubt));
    diagnosis->not_checked = with_first(arena, doubt, diagnosis->not_checked);
    explanation->agreement = AGREEMENT_NONE;
    return explanation;
}

const struct explanation *explanation_in_job(struct judge *judge, const struct explanation *alone,
                                             const struct judgement *judgement)
{
    struct arena *arena = judge->whatif->arena;
    if (judgement->hold == HOLD_NONE || alone->pod->node_name.len)
        return alone;
    const struct gang *gang = job_gang_of(judgement->job, alone->pod);
    const struct gang_trial *trial = gang_try(judge, gang);
    enum standing standing = judgement->ticket->standing;
    bool is_held =
        standing == STANDING_HELD || standing == STANDING_NEVER ||
        standing == STANDING_DEACTIVATED || (gang && gang->is_absent) ||
        (trial && (trial->existing < trial->needed || gang_outcome_now(trial) == OUTCOME_REFUSED));
    if (is_held && judgement->verdict != VERDICT_FITS)
        return held(arena, alone, judgement);
    struct str doubt = is_held ? STR("its gang is not ready") : judge_doubt(judge, judgement, gang);
    return doubt.len && alone->diagnosis->verdict == VERDICT_FITS ? doubted(arena, alone, doubt)
                                                                  : alone;
}
