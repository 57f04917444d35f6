#include "advice/explain.h"

#include "admission/quota.h"
#include "advice/summary.h"
#include "placement/sweep.h"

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
    const unsigned excluded = OBSTACLES_HOPELESS | OBSTACLES_OF_SPEC;
    return attempts_find(attempts, OBSTACLE_MISSED, 0) &&
           (!attempts_find(attempts, 0, OBSTACLES_HOPELESS) ||
            (attempts_find(attempts, OBSTACLE_MISSED, OBSTACLES_OF_SPEC) &&
             !attempts_find(attempts, 0, excluded)));
}

/* It does not if GPUs are free on a node that it selects and tolerates, nor if free GPUs would be
 * of no use to it anywhere. */
static bool waits_for_gpus(attempt_list attempts)
{
    return attempts_find(attempts, 0, OBSTACLES_LASTING | OBSTACLE_CLASH) &&
           !attempts_find(attempts, 0, OBSTACLES_CLOSED | OBSTACLE_FULL);
}

static enum verdict judge(const struct diagnosis *diagnosis)
{
    attempt_list attempts = diagnosis->attempts;
    const unsigned doubts = OBSTACLES_DOUBTFUL;
    bool sees_all = diagnosis->whatif->cluster.sees_all_nodes;
    bool is_held = diagnosis_hold(diagnosis).text.len;
    if (diagnosis->info->pod->meta.defect.len)
        return VERDICT_UNKNOWN;
    if (missed_its_scheduler(attempts))
        return VERDICT_WRONG_SCHEDULER;
    if (sees_all && !attempts_find(attempts, 0, OBSTACLES_HOPELESS))
        return VERDICT_NEVER;
    if (!is_held && attempts_find(attempts, 0, ~0U))
        return VERDICT_FITS;
    if (diagnosis_is_preempting(diagnosis) || (sees_all && waits_for_gpus(attempts)))
        return VERDICT_NOT_NOW;
    if (is_held || (sees_all && !attempts_find(attempts, 0, ~doubts)))
        return VERDICT_NOT_GPU;
    return VERDICT_UNKNOWN;
}

static void add_remark(struct diagnosis *diagnosis, struct str remark)
{
    VEC_PUSH(diagnosis->whatif->arena, &diagnosis->remarks, remark);
}

static void remark_on_down_nodes(struct diagnosis *diagnosis)
{
    struct arena scratch = {0};
    str_list down = {0};
    const obstacle_set *obstacles = sweep(diagnosis->whatif, diagnosis->info);
    FOR_EACH (const struct node_info, node, diagnosis->whatif->gpu_nodes)
        if (obstacles[node->index] & OBSTACLE_UNREADY && obstacles[node->index] & OBSTACLE_KIND &&
            node->gpus->gpus_are_down)
            VEC_PUSH(&scratch, &down, node->name);
    if (down.len)
        add_remark(diagnosis, str_format(diagnosis->whatif->arena,
                                         "The GPUs of %s are not up, and were not counted.",
                                         format_some(&scratch, down).ptr));
    arena_free(&scratch);
}

/* Else a node could look empty, and be called full. */
static void remark_on_nominees(struct diagnosis *diagnosis)
{
    const struct attempt *nearest = attempts_find(diagnosis->attempts, 0, OBSTACLES_LASTING);
    if (!nearest || !(nearest->obstacles & OBSTACLES_OF_ROOM))
        return;
    const struct pod_binding *other = nearest->node->nominations;
    while (other && !binding_bears_on(other, diagnosis->info))
        other = other->next;
    if (other)
        add_remark(diagnosis,
                   str_format(diagnosis->whatif->arena,
                              "The scheduler keeps room on %.*s for %.*s.",
                              STR_ARG(nearest->node->name), STR_ARG(other->pod->meta.key)));
}

static void add_remarks(struct diagnosis *diagnosis)
{
    struct arena *arena = diagnosis->whatif->arena;
    const struct pod *pod = diagnosis->info->pod;
    struct summary hold = diagnosis_hold(diagnosis);
    if (hold.text.len && diagnosis->verdict != VERDICT_NOT_GPU)
        add_remark(diagnosis, str_format(arena, "It also %s", hold.text.ptr));

    struct str nominated = pod_progress(pod)->nominated_node;
    if (nominated.len && !diagnosis_is_preempting(diagnosis))
        add_remark(diagnosis, str_format(arena, "The scheduler has nominated %.*s for it.",
                                         STR_ARG(nominated)));

    remark_on_nominees(diagnosis);

    const struct attempt *full =
        attempts_find(diagnosis->attempts, OBSTACLE_FULL, OBSTACLES_LASTING | OBSTACLE_CLASH);
    if (full && diagnosis->verdict == VERDICT_NOT_GPU && !hold.text.len &&
        !attempts_find(diagnosis->attempts, 0, OBSTACLES_LASTING | OBSTACLE_FULL))
        add_remark(diagnosis,
                   str_format(arena, "It may go to %.*s, but the GPUs there are too full.",
                              STR_ARG(full->node->name)));
    if (diagnosis->verdict != VERDICT_FITS &&
        attempts_find(diagnosis->attempts, OBSTACLE_UNREADY | OBSTACLE_KIND, 0))
        remark_on_down_nodes(diagnosis);

    str_list irrelevant = {0};
    struct allowance allowance =
        quota_allowance(diagnosis->whatif, pod, (admission_list){0}, &irrelevant);
    if (allowance_is_spent(allowance))
        add_remark(
            diagnosis,
            str_format(arena,
                       "Quota %s does not hold this pod up, but lets no more like it be created.",
                       allowance.quota.ptr));
}

static void diagnose_waiting(struct diagnosis *diagnosis)
{
    diagnosis_try_nodes(diagnosis);
    diagnosis->verdict = judge(diagnosis);
    add_remarks(diagnosis);
}

static void diagnose_bound(struct diagnosis *diagnosis)
{
    struct whatif *whatif = diagnosis->whatif;
    struct node_info *node = whatif_node(whatif, diagnosis->info->pod->node_name);
    diagnosis->verdict = VERDICT_FITS;
    if (!node || !node->gpus)
        return;
    struct attempt attempt = schedule_try(whatif, node, diagnosis->info, NULL);
    attempt.obstacles &= OBSTACLE_MISSED;
    VEC_PUSH(whatif->arena, &diagnosis->attempts, attempt);
    VEC_PUSH(whatif->arena, &diagnosis->counts, (struct obstacle_count){attempt.obstacles, 1});
    diagnosis->node_count = 1;
    if (attempt.obstacles)
        diagnosis->verdict = VERDICT_WRONG_SCHEDULER;
}

static struct diagnosis *diagnose(struct whatif *whatif, struct growth *growth,
                                  struct pod_info *info)
{
    info->needs_gpu |= info->pod->meta.defect.len > 0; /* for all that is known */
    struct diagnosis *diagnosis = ARENA_NEW(whatif->arena, struct diagnosis);
    *diagnosis = (struct diagnosis){whatif, info, .verdict = VERDICT_NOT_GPU};
    if (pod_was_rejected(info->pod))
        diagnosis->verdict = VERDICT_NOT_GPU;
    else if (info->pod->node_name.len)
        diagnose_bound(diagnosis);
    else if (info->needs_gpu)
        diagnose_waiting(diagnosis);
    else if (pod_info_unread_claim(info).len)
        diagnosis->verdict = VERDICT_UNKNOWN;
    struct summary summary = diagnosis_summary(diagnosis);
    diagnosis->cause = summary.cause;
    diagnosis->summary = summary.text;
    if (growth->survey)
        growth_explain(growth, diagnosis);
    return diagnosis;
}

struct explainer explainer_open(struct whatif *whatif, const struct group_survey *survey)
{
    return (struct explainer){.growth = {whatif, .survey = survey}};
}

void explainer_close(struct explainer *explainer)
{
    growth_free(&explainer->growth);
    map_free(&explainer->by_signature);
    arena_free(&explainer->signatures);
}

struct diagnosis *explainer_diagnose(struct explainer *explainer, struct pod_info *info)
{
    struct whatif *whatif = explainer->growth.whatif;
    if (pod_was_rejected(info->pod))
        return diagnose(whatif, &explainer->growth, info); /* no other has the same words */
    struct str signature = schedule_signature(whatif, &explainer->signatures, info);
    struct diagnosis *diagnosis = map_get(&explainer->by_signature, signature);
    if (!diagnosis) {
        diagnosis = diagnose(whatif, &explainer->growth, info);
        map_put(&explainer->by_signature, signature, diagnosis);
    }
    return diagnosis;
}

struct explanation *explain_pod(struct explainer *explainer, struct pod_info *info)
{
    const struct pod *pod = info->pod;
    struct diagnosis *diagnosis = explainer_diagnose(explainer, info);
    const struct whatif *whatif = diagnosis->whatif;
    struct explanation *explanation = ARENA_NEW(whatif->arena, struct explanation);
    *explanation = (struct explanation){whatif->snapshot->context, pod, .diagnosis = diagnosis};
    const struct condition *condition =
        condition_find(pod_progress(pod)->conditions, "PodScheduled");
    if (!condition || !str_is(condition->status, "False"))
        return explanation;
    explanation->condition = condition;
    if (diagnosis->verdict != VERDICT_UNKNOWN && diagnosis->info->needs_gpu && !pod->node_name.len)
        explanation->agreement = diagnosis->verdict == VERDICT_FITS ? AGREEMENT_NO : AGREEMENT_YES;
    return explanation;
}

struct str explanation_sentence(struct arena *arena, const struct explanation *explanation)
{
    return str_format(arena, "%.*s %.*s", STR_ARG(explanation->pod->meta.key),
                      STR_ARG(explanation->diagnosis->summary));
}

/* A key for a map, the same for the explanations that share a diagnosis. */
static struct str diagnosis_key(const struct explanation *explanation)
{
    return pointer_key(&explanation->diagnosis);
}

pod_class_list explanations_by_diagnosis(struct arena *arena, explanation_list explanations)
{
    /* It has room for all, since the map points into it. */
    pod_class_list classes = {arena_array(arena, explanations.len, sizeof(struct pod_class)), 0};
    struct map known = {0};
    for (size_t i = 0; i < explanations.len; i++) {
        const struct explanation *explanation = explanations.items[i];
        struct pod_class *pod_class = map_get(&known, diagnosis_key(explanation));
        if (!pod_class) {
            pod_class = &classes.items[classes.len++];
            pod_class->diagnosis = explanation->diagnosis;
            map_put(&known, diagnosis_key(explanation), pod_class);
        }
        VEC_PUSH(arena, &pod_class->members, explanation);
    }
    map_free(&known);
    return classes;
}
