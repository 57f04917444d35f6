#include "advice/explain.h"

#include "advice/quota.h"
#include "advice/summary.h"

/* A scheduler that runs answers well within this. */
#define SILENCE_SECONDS 60

static const struct {
    const char *name;
    enum style style;
} verdicts[] = {
    [VERDICT_WRONG_SCHEDULER] = {"wrong-scheduler", STYLE_BAD},
    [VERDICT_NEVER] = {"never", STYLE_BAD},
    [VERDICT_FITS] = {"fits", STYLE_GOOD},
    [VERDICT_NOT_NOW] = {"not-now", STYLE_CAUTION},
    [VERDICT_NOT_GPU] = {"not-gpu", STYLE_CAUTION},
    [VERDICT_UNKNOWN] = {"unknown", STYLE_CAUTION},
};

const char *verdict_name(enum verdict verdict)
{
    return verdicts[verdict].name;
}

enum style verdict_style(enum verdict verdict)
{
    return verdicts[verdict].style;
}

/* The pod may have been meant for other nodes than those whose scheduler it missed. */
static bool missed_its_scheduler(attempt_list attempts)
{
    const unsigned excluded = OBSTACLES_HOPELESS | OBSTACLE_SPEC;
    return attempts_find(attempts, OBSTACLE_MISSED, 0) &&
           (!attempts_find(attempts, 0, OBSTACLES_HOPELESS) ||
            (attempts_find(attempts, OBSTACLE_MISSED, OBSTACLE_SPEC) &&
             !attempts_find(attempts, 0, excluded)));
}

static enum verdict judge(const struct diagnosis *diagnosis)
{
    attempt_list attempts = diagnosis->attempts;
    const unsigned doubts = OBSTACLES_DOUBTFUL;
    bool sees_all = snapshot_list(diagnosis->placer->snapshot, NODE_LIST).state == LIST_READ;
    bool is_held = diagnosis_hold(diagnosis).text.len;
    if (diagnosis->applicant->pod->meta.defect.len)
        return VERDICT_UNKNOWN;
    if (missed_its_scheduler(attempts))
        return VERDICT_WRONG_SCHEDULER;
    if (sees_all && !attempts_find(attempts, 0, OBSTACLES_HOPELESS))
        return VERDICT_NEVER;
    if (!is_held && attempts_first_fit(attempts))
        return VERDICT_FITS;
    if (sees_all && attempts_find(attempts, 0, OBSTACLES_LASTING) &&
        !attempts_find(attempts, 0, OBSTACLES_LASTING | OBSTACLE_FULL))
        return VERDICT_NOT_NOW;
    if (is_held || (sees_all && !attempts_find(attempts, 0, ~doubts)))
        return VERDICT_NOT_GPU;
    return VERDICT_UNKNOWN;
}

static void add_remark(struct diagnosis *diagnosis, struct str remark)
{
    VEC_PUSH(diagnosis->placer->arena, &diagnosis->remarks, remark);
}

static void add_remarks(struct diagnosis *diagnosis)
{
    struct arena *arena = diagnosis->placer->arena;
    const struct pod *pod = diagnosis->applicant->pod;
    struct summary hold = diagnosis_hold(diagnosis);
    if (hold.text.len && diagnosis->verdict != VERDICT_NOT_GPU)
        add_remark(diagnosis, str_format(arena, "It also %s", hold.text.ptr));

    struct str nominated = pod_progress(pod)->nominated_node;
    if (nominated.len)
        add_remark(diagnosis, str_format(arena, "The scheduler is making room for it on %.*s.",
                                         STR_ARG(nominated)));

    str_list down = {0};
    FOR_EACH (const struct attempt, attempt, diagnosis->attempts)
        if (attempt->host->node->gpus_are_down && attempt->obstacles & OBSTACLE_KIND)
            VEC_PUSH(arena, &down, attempt->host->node->name);
    if (down.len && diagnosis->verdict != VERDICT_FITS)
        add_remark(diagnosis, str_format(arena, "The GPUs of %s are not up, and were not counted.",
                                         format_some(arena, down).ptr));

    str_list irrelevant = {0};
    struct allowance allowance =
        quota_allowance(diagnosis->placer, pod, (admission_list){0}, &irrelevant);
    if (allowance_is_spent(allowance))
        add_remark(
            diagnosis,
            str_format(arena,
                       "Quota %s does not hold this pod up, but lets no more like it be created.",
                       allowance.quota.ptr));
}

static void diagnose_waiting(struct diagnosis *diagnosis)
{
    struct placer *placer = diagnosis->placer;
    diagnosis->not_checked = applicant_not_checked(placer, diagnosis->applicant);
    FOR_EACH (struct host, host, placer->hosts)
        VEC_PUSH(placer->arena, &diagnosis->attempts,
                 attempt_make(placer, host, diagnosis->applicant, &diagnosis->not_checked));
    attempts_sort(&diagnosis->attempts);
    diagnosis->verdict = judge(diagnosis);
    add_remarks(diagnosis);
}

static void diagnose_bound(struct diagnosis *diagnosis)
{
    struct placer *placer = diagnosis->placer;
    struct host *host = placer_host(placer, diagnosis->applicant->pod->node_name);
    diagnosis->verdict = VERDICT_FITS;
    if (!host)
        return;
    struct attempt attempt = attempt_make(placer, host, diagnosis->applicant, NULL);
    attempt.obstacles &= OBSTACLE_MISSED;
    VEC_PUSH(placer->arena, &diagnosis->attempts, attempt);
    if (attempt.obstacles)
        diagnosis->verdict = VERDICT_WRONG_SCHEDULER;
}

static struct diagnosis *diagnose(struct placer *placer, const struct applicant *applicant)
{
    struct diagnosis *diagnosis = ARENA_NEW(placer->arena, struct diagnosis);
    *diagnosis = (struct diagnosis){placer, applicant, .verdict = VERDICT_NOT_GPU};
    if (applicant->pod->node_name.len)
        diagnose_bound(diagnosis);
    else if (applicant->asks.len || applicant->pod->meta.defect.len)
        diagnose_waiting(diagnosis);
    struct summary summary = diagnosis_summary(diagnosis);
    diagnosis->cause = summary.cause;
    diagnosis->summary = summary.text;
    return diagnosis;
}

const struct explanation *explain(struct placer *placer, const struct pod *pod)
{
    const struct applicant *applicant = applicant_read(placer, pod, FROM_CLUSTER);
    struct str shape = applicant_shape(placer, applicant);
    struct diagnosis *diagnosis = map_get(&placer->diagnoses, shape);
    if (!diagnosis) {
        diagnosis = diagnose(placer, applicant);
        map_put(&placer->diagnoses, shape, diagnosis);
    }

    struct explanation *explanation = ARENA_NEW(placer->arena, struct explanation);
    *explanation = (struct explanation){placer->snapshot->context, pod, .diagnosis = diagnosis};
    const struct condition *word = condition_find(pod_progress(pod)->conditions, "PodScheduled");
    if (!word || !str_is(word->status, "False"))
        return explanation;
    explanation->last_word = word;
    if (diagnosis->verdict != VERDICT_UNKNOWN && applicant->asks.len && !pod->node_name.len)
        explanation->agreement = diagnosis->verdict == VERDICT_FITS ? AGREEMENT_NO : AGREEMENT_YES;
    return explanation;
}

struct str explanation_sentence(struct arena *arena, const struct explanation *explanation)
{
    return str_format(arena, "%.*s %.*s", STR_ARG(explanation->pod->meta.key),
                      STR_ARG(explanation->diagnosis->summary));
}

struct str diagnosis_key(const struct explanation *explanation)
{
    return (struct str){(const char *)&explanation->diagnosis, sizeof(struct diagnosis *)};
}

cohort_list cohorts_of(struct arena *arena, explanation_list explanations)
{
    /* It has room for all, since the map points into it. */
    cohort_list cohorts = {arena_array(arena, explanations.len, sizeof(struct cohort)), 0};
    struct map known = {0};
    for (size_t i = 0; i < explanations.len; i++) {
        const struct explanation *explanation = explanations.items[i];
        struct cohort *cohort = map_get(&known, diagnosis_key(explanation));
        if (!cohort) {
            cohort = &cohorts.items[cohorts.len++];
            cohort->diagnosis = explanation->diagnosis;
            map_put(&known, diagnosis_key(explanation), cohort);
        }
        VEC_PUSH(arena, &cohort->members, explanation);
    }
    map_free(&known);
    return cohorts;
}

struct str explanation_opinion(struct arena *arena, const struct explanation *explanation)
{
    const struct pod *pod = explanation->pod;
    const struct diagnosis *diagnosis = explanation->diagnosis;
    if (explanation->agreement == AGREEMENT_YES)
        return STR("That agrees with this answer: no node takes the pod now.");
    if (explanation->agreement == AGREEMENT_NO)
        return str_format(arena,
                          "That disagrees with this answer. %s room came free after it last tried, "
                          "which it does at least every 5 minutes; if the pod waits longer, the "
                          "scheduler's cache is stale, and a restart of the scheduler clears it.",
                          diagnosis->not_checked.len
                              ? "The cause may be among what was not checked. Or"
                              : "Perhaps");

    bool is_overdue = pod->meta.created_at &&
                      pod->meta.created_at < diagnosis->placer->snapshot->now - SILENCE_SECONDS;
    if (explanation->last_word || pod->node_name.len || pod_constraints(pod)->gates.len ||
        !is_overdue)
        return (struct str){0};
    return str_format(arena, "No scheduler has answered for it: check that %.*s is running.",
                      STR_ARG(str_or(pod->scheduler_name, STR("default-scheduler"))));
}
