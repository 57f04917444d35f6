#include "fit/stage.h"

#include "fit/bystanders.h"
#include "fit/queueing.h"
#include "fit/quotas.h"
#include "fit/rollout.h"
#include "fit/room.h"
#include "model/eligibility.h"
#include "model/gaps.h"

#include <inttypes.h>

/* For each role of each submission that is not barred. */
// NOLINTBEGIN(bugprone-macro-parentheses): declared names cannot be parenthesised
#define FOR_EACH_RUNNER(owner, item, stage)                                                        \
    FOR_EACH (struct submission *const, owner, (stage)->submissions)                               \
        FOR_EACH (struct role, item, (*owner)->roles)                                              \
            if (!(*owner)->is_barred)
// NOLINTEND(bugprone-macro-parentheses)

struct judging {
    const struct venue *venue;
    struct whatif *whatif;
    struct arena *arena;
    submission_list submissions;
    struct race race;
    admission_list gone;
    const struct pod *bystander; /* the first, if there are any */
};

static struct lane *lane_of(const struct judging *stage, const struct role *role)
{
    return &stage->race.lanes.items[role->lane];
}

/* "2 of its 3 new pods", or "none of its Worker pods". */
static struct str part_text(const struct judging *stage, const struct submission *submission,
                            const struct role *role, int64_t part)
{
    struct str name = submission->workload.sets.items[role - submission->roles.items].name;
    name = submission->roles.len > 1 ? str_or(name, STR("new")) : STR("new");
    if (part == 0)
        return str_format(stage->arena, "none of its %.*s pods", STR_ARG(name));
    return str_format(stage->arena, "%" PRId64 " of its %" PRId64 " %.*s pods", part,
                      lane_of(stage, role)->count, STR_ARG(name));
}

static void heed_admission(const struct judging *stage, struct submission *submission)
{
    FOR_EACH (const struct role, role, submission->roles) {
        const struct review *review = &role->review;
        struct str unread = pod_info_unread_claim(role->info);
        if (role->count == 0)
            continue;
        submission->is_barred |= review->refusal.len || unread.len;
        if (review->refusal.len)
            submission_rule(submission, OUTCOME_REFUSED, "the API server would refuse its pod: %s",
                            review->refusal.ptr);
        else if (review->doubt.len)
            submission_rule(submission, OUTCOME_UNKNOWN, "%s", review->doubt.ptr);
        else if (unread.len)
            submission_rule(submission, OUTCOME_UNKNOWN, "%.*s is not known", STR_ARG(unread));
        else
            gaps_add(stage->arena, &stage->venue->fit->not_checked, review->not_checked);
    }
}

/* A TrainJob that states its nodes can be tried without its runtime, which may add to its pods and
 * takes nothing away. But what it adds may be a toleration, or what a quota demands. */
static bool can_be_tried_as_it_is(const struct submission *submission)
{
    const struct role *role = submission->roles.items;
    if (!doc_get(submission->source->object, "spec.trainer.numNodes") || !role->info->needs_gpu ||
        role->review.refusal.len)
        return false;
    FOR_EACH (const struct node_info, node, submission->whatif->gpu_nodes)
        if (node->node && untolerated_taint(role->info->pod, node->node, NULL))
            return false;
    return true;
}

static void heed_doubt(struct submission *submission)
{
    if (submission->workload.doubt.len == 0)
        return;
    submission_rule(submission, OUTCOME_UNKNOWN, "%.*s", STR_ARG(submission->workload.doubt));
    submission->is_sketchy = !can_be_tried_as_it_is(submission);
    submission->is_barred |= submission->is_sketchy;
}

/* By a node's index: whether a filter such as -l leaves it out. NULL if none is. */
static const bool *find_hidden(const struct venue *venue)
{
    struct whatif *whatif = venue->whatif;
    bool *is_hidden = arena_array(whatif->arena, whatif->nodes.len, sizeof *is_hidden);
    size_t hidden = whatif->gpu_nodes.len;
    for (size_t i = 0; i < whatif->nodes.len; i++)
        is_hidden[i] = true;
    FOR_EACH (const struct gpu_node, gpus, venue->shown->nodes) {
        const struct node_info *node =
            gpus->snapshot == whatif->snapshot ? whatif_node(whatif, gpus->name) : NULL;
        if (node)
            is_hidden[node->index] = false, hidden--;
    }
    return hidden ? is_hidden : NULL;
}

/* Bars the submissions that would get no pod to a scheduler, and enters the rest in the race. */
static void line_up(struct judging *stage)
{
    const struct venue *venue = stage->venue;
    FOR_EACH (struct submission *const, submission, stage->submissions) {
        rollout_prepare(*submission);
        heed_doubt(*submission);
        if (!(*submission)->is_sketchy)
            heed_admission(stage, *submission);
        queueing_submit(*submission, venue->jobs, venue->queues);
        FOR_EACH (const struct role, role, (*submission)->roles)
            if (pod_has_batch_scheduler(role->info->pod) && (*submission)->result.queue.len == 0)
                gaps_format(stage->arena, &venue->fit->not_checked, "the queues of %.*s",
                            STR_ARG(role->info->pod->scheduler_name));
    }
    queueing_form_gangs(stage->submissions);
    stage->race = (struct race){stage->whatif, .is_hidden = find_hidden(venue)};
    pod_list gone = {0};
    FOR_EACH (struct submission *const, submission, stage->submissions)
        if (!(*submission)->is_barred && (*submission)->roles.len)
            rollout_add_lanes(*submission, &stage->race, &gone);
    FOR_EACH (const struct pod *const, pod, gone)
        VEC_PUSH(stage->arena, &stage->gone, admission_of_gone(stage->whatif, *pod));
    stage->bystander =
        bystanders_join(&stage->race, stage->submissions, venue->jobs, venue->queues);
}

static bool binds_host_port(const struct pod *pod, const struct container *container)
{
    FOR_EACH (const struct port, port, container->ports)
        if (pod_host_port(pod, port))
            return true;
    return false;
}

/* Names, commands, volumes and ports that are not the host's make no other shape. An annotation may
 * speak to a scheduler, unless it is one of those that most charts have. */
static struct str shape_of(const struct judging *stage, const struct role *role)
{
    struct pod *pod = pod_variant(stage->arena, role->info->pod);
    pod->constraints->volumes.len = 0;
    pod->meta.annotations = (pair_list){0};
    FOR_EACH (const struct pair, annotation, role->info->pod->meta.annotations)
        if (!str_matches_any(annotation->key, PATTERNS("checksum/*", "prometheus.io/*")))
            VEC_PUSH(stage->arena, &pod->meta.annotations, *annotation);
    pod->containers = (container_list){0};
    FOR_EACH (const struct container, container, role->info->pod->containers) {
        struct container *copy = VEC_PUSH(stage->arena, &pod->containers, *container);
        copy->name = (struct str){0};
        copy->command = copy->args = (str_list){0};
        copy->ports.len = binds_host_port(pod, container) ? copy->ports.len : 0;
    }
    return schedule_signature(stage->whatif, stage->arena, pod_info_of_new(stage->whatif, pod));
}

static bool wants_gpu_pods(const struct judging *stage)
{
    FOR_EACH (struct submission *const, submission, stage->submissions)
        FOR_EACH (const struct role, role, (*submission)->roles)
            if (role->info->needs_gpu && role->count)
                return true;
    return false;
}

/* Whether it has no rule about other pods, and no disk that they could vie for. */
static bool is_self_contained(const struct role *role)
{
    const struct pod_constraints *spec = pod_constraints(role->info->pod);
    FOR_EACH (const struct volume, volume, spec->volumes)
        if (volume->is_claimed || volume->is_ephemeral || volume_is_inline_disk(volume))
            return false;
    return !pod_minds_others(role->info->pod);
}

static bool has_shape_of(const struct judging *stage, const struct role *role,
                         const struct role *other)
{
    return is_self_contained(role) && is_self_contained(other) &&
           str_equal(shape_of(stage, role), shape_of(stage, other));
}

/* NULL unless all GPU pods are alike. A template with no pods counts only if no other has any. */
static const struct role *only_shape(const struct judging *stage, const struct submission **owner)
{
    const struct role *first = NULL;
    bool has_pods = wants_gpu_pods(stage);
    FOR_EACH (struct submission *const, submission, stage->submissions) {
        if ((*submission)->is_sketchy || str_is((*submission)->source->kind_name, "DaemonSet"))
            return NULL;
        FOR_EACH (const struct role, role, (*submission)->roles) {
            if (!role->info->needs_gpu || (role->count == 0 && has_pods))
                continue;
            if (first && !has_shape_of(stage, role, first))
                return NULL;
            *owner = first ? *owner : *submission;
            first = first ? first : role;
        }
    }
    return first;
}

/* All that would fit, once the old pods have left. */
static struct fit_count count_shape(const struct judging *stage, const struct submission *owner,
                                    const struct role *role)
{
    struct blueprint blueprint = {role->template, !owner->source->kind, owner->source->meta.name,
                                  owner->workload.first_ordinal,
                                  .claim_templates = owner->workload.claim_templates};
    VEC_PUSH_ALL(stage->arena, &blueprint.gone, stage->gone);
    size_t mark = whatif_mark(stage->whatif);
    FOR_EACH (const struct lane, lane, stage->race.lanes) {
        for (int64_t i = 0; i < (int64_t)lane->old.len - lane->kept; i++) {
            const struct old_pod *old = &lane->old.items[i];
            whatif_remove(stage->whatif, old->binding);
            if (!old->is_extra)
                VEC_PUSH(stage->arena, &blueprint.gone,
                         admission_of_gone(stage->whatif, old->info->pod));
        }
    }
    FOR_EACH_RUNNER (submission, each, stage)
        blueprint.kept += each->kept;
    struct fit *fit = stage->venue->fit;
    fit->subject = str_format(stage->arena, "%s %.*s", blueprint.is_bare_pod ? "like" : "of",
                              STR_ARG(owner->source->title));
    struct fit_count tally = fit_add_cluster(fit, stage->whatif, stage->venue->shown, &blueprint);
    whatif_undo(stage->whatif, mark);
    return tally;
}

/* If all pods are of that shape, and none waits for an old one, their count may settle it. */
static bool settle_by_count(const struct judging *stage, struct fit_count tally)
{
    int64_t wanted = 0, left = tally.sure;
    FOR_EACH (const struct lane, lane, stage->race.lanes) {
        if (lane->old.len || (lane->count && !lane->pod->needs_gpu))
            return false;
        /* A scheme's own quota gets nothing back from the pods that were removed. */
        FOR_EACH (const struct scheme_request, request, lane->pod->schemes)
            if (request->demand.quota.len && stage->gone.len)
                return false;
        wanted += lane->count;
    }
    FOR_EACH_RUNNER (submission, role, stage)
        if ((*submission)->old.len && (*submission)->workload.claim_templates.len)
            return false;
    if (left < wanted && tally.may_be_more)
        return false;
    FOR_EACH_RUNNER (submission, role, stage) {
        int64_t count = lane_of(stage, role)->count;
        role->placed = MIN(count, left);
        left -= role->placed;
        struct str part = part_text(stage, *submission, role, role->placed);
        if (role->placed < count && tally.quota.len)
            submission_rule(*submission, OUTCOME_REFUSED, "quota %s lets in %s", tally.quota.ptr,
                            part.ptr);
        else if (role->placed < count)
            submission_rule(*submission, OUTCOME_REFUSED, "there is room for %s", part.ptr);
    }
    return true;
}

static void tell_lack(const struct judging *stage, struct submission *submission,
                      const struct role *role)
{
    const struct lane *lane = lane_of(stage, role);
    size_t mark = whatif_mark(stage->whatif);
    race_remove_old(&stage->race, NULL);
    struct str detail = {0};
    for (int64_t i = 0; i < MAX((int64_t)lane->firsts.len, 1) && !detail.len; i++)
        if (!race_has_node(&stage->race, lane_pod(lane, i)))
            detail = str_format(stage->arena, ": %s",
                                race_objection(&stage->race, lane_pod(lane, i)).ptr);
    whatif_undo(stage->whatif, mark);
    if (detail.len == 0 && stage->submissions.len + submission->roles.len > 2)
        detail = STR(" beside the others");
    submission_rule(submission, OUTCOME_REFUSED, "there is room for %s%.*s",
                    part_text(stage, submission, role, role->placed).ptr, STR_ARG(detail));
}

/* Of the lane that was seen to stop. */
static void tell_stall(const struct judging *stage, struct submission *submission,
                       const struct role *role, const struct room_ruling *room)
{
    struct str objection = room->objection;
    if (room->finding == ROOM_STALLS)
        submission_rule(
            submission, OUTCOME_REFUSED, "%s %s: %.*s",
            lane_of(stage, role)->old.len ? "its rollout stalls with" : "there is room for",
            part_text(stage, submission, role, room->stalled_at).ptr, STR_ARG(objection));
    else if (room->finding == ROOM_UNREAD)
        submission_rule(submission, OUTCOME_UNKNOWN, "not all nodes could be judged; %.*s",
                        STR_ARG(objection));
    else if (lane_of(stage, role)->is_worst_case)
        submission_rule(submission, OUTCOME_UNKNOWN,
                        "its new pods fit only if its controller deletes enough old ones first");
    else
        submission_rule(
            submission, OUTCOME_UNKNOWN,
            "the order of the pods and the scheduler's choices may leave it no room; then %.*s",
            STR_ARG(objection));
}

static void judge_room(const struct judging *stage)
{
    static const char *const doubts[ROOM_UNREAD + 1] = {
        [ROOM_UNPROVEN] = "there are too many ways to place the pods to try them all",
        [ROOM_UNREAD] = "not all nodes could be judged",
    };
    struct room_ruling room = room_rule(&stage->race, queueing_is_one_gang(stage->submissions));
    FOR_EACH_RUNNER (submission, role, stage) {
        role->placed = room.placed[role->lane];
        if (room.finding == ROOM_LACKING && role->placed < lane_of(stage, role)->count)
            tell_lack(stage, *submission, role);
        else if (room.finding != ROOM_LACKING && room.stalled == lane_of(stage, role))
            tell_stall(stage, *submission, role, &room);
    }
    FOR_EACH_RUNNER (submission, role, stage)
        if (!room.is_sure[role->lane])
            submission_rule(*submission, OUTCOME_UNKNOWN, "%s",
                            doubts[room.finding] ? doubts[room.finding]
                                                 : "it vies with the others for room");
    if (stage->bystander && room.finding >= ROOM_MAY_STALL)
        gaps_format(stage->arena, &stage->venue->fit->remarks,
                    "%.*s waits for a GPU, and may take one that an old pod gives up.",
                    STR_ARG(stage->bystander->meta.key));
    stage->venue->fit->may_be_more |= room.finding == ROOM_UNREAD;
}

static void judge_quotas(const struct judging *stage)
{
    struct quota_ruling quotas =
        quotas_rule(&stage->race, stage->gone, &stage->venue->fit->not_checked);
    struct list_status pods = snapshot_list(stage->whatif->snapshot, POD_LIST);
    FOR_EACH_RUNNER (submission, role, stage) {
        const struct allowance *allowed = &quotas.lanes[role->lane];
        if (allowed->quota.len == 0)
            continue;
        /* Pods that were not read may be old ones, which would give their quota back. */
        if (quotas.outcome == OUTCOME_UNKNOWN || !list_covers(pods, (*submission)->namespace)) {
            submission_rule(*submission, OUTCOME_UNKNOWN, "quota %.*s may hold its pods back",
                            STR_ARG(allowed->quota));
            continue;
        }
        role->placed = MIN(role->placed, allowed->pods.value);
        submission_rule(*submission, OUTCOME_REFUSED, "quota %.*s lets in %s",
                        STR_ARG(allowed->quota),
                        part_text(stage, *submission, role, allowed->pods.value).ptr);
    }
}

static void advise_on_surge(const struct judging *stage)
{
    FOR_EACH_RUNNER (submission, role, stage)
        if ((*submission)->needs_surge && (*submission)->result.outcome == OUTCOME_REFUSED &&
            role->placed == 0)
            gaps_format(stage->arena, &stage->venue->fit->remarks,
                        "No old pod of %.*s leaves before a new one runs; with maxUnavailable: 1, "
                        "one would.",
                        STR_ARG((*submission)->source->title));
}

static void note_caveats(const struct judging *stage)
{
    FOR_EACH (const struct lane, lane, stage->race.lanes) {
        node_refs nodes = race_nodes(&stage->race, stage->arena, lane->pod);
        FOR_EACH (struct node_info *const, node, nodes)
            schedule_try(stage->whatif, *node, lane->pod, &stage->venue->fit->not_checked);
        if (pod_constraints(lane->pod->pod)->gates.len)
            gaps_format(stage->arena, &stage->venue->fit->not_checked, "scheduling gates");
    }
}

static void sum_up(struct submission *submission)
{
    struct fit_workload *result = &submission->result;
    result->requested = result->placed = amount_of(0);
    FOR_EACH (const struct role, role, submission->roles) {
        result->requested.value += role->info->needs_gpu ? role->count : 0;
        result->placed.value += role->info->needs_gpu ? role->kept + role->placed : 0;
    }
    result->is_plain = submission->old.len == 0 && submission->gangs.len == 0 &&
                       submission->roles.len == 1 && result->queue.len == 0;
    if (submission->is_sketchy)
        result->requested = result->placed = AMOUNT_UNKNOWN;
    if (result->outcome == OUTCOME_UNKNOWN && result->placed.value == 0 && result->requested.value)
        result->placed = AMOUNT_UNKNOWN;
}

bool stage_judge(const struct venue *venue, submission_list submissions, bool may_count)
{
    struct whatif *whatif = venue->whatif;
    struct judging stage = {venue, whatif, whatif->arena, .submissions = submissions};
    size_t mark = whatif_mark(whatif);
    line_up(&stage);
    const struct submission *owner = NULL;
    const struct role *shape = may_count ? only_shape(&stage, &owner) : NULL;
    if (!shape)
        note_caveats(&stage);
    if (!shape || !settle_by_count(&stage, count_shape(&stage, owner, shape))) {
        judge_room(&stage);
        judge_quotas(&stage);
        advise_on_surge(&stage);
    }
    queueing_drop_short_gangs(submissions);
    FOR_EACH (struct submission *const, submission, submissions)
        sum_up(*submission);
    whatif_undo(whatif, mark);
    return shape;
}
