#include "judge/story.h"

#include "advice/cause.h"
#include "advice/summary.h"
#include "codec/shell.h"
#include "text/units.h"

#include <inttypes.h>

static const char *count_of(struct arena *arena, int64_t count, const char *noun)
{
    return format_count(arena, (size_t)count, noun).ptr;
}

static int64_t count_missing(const struct job *job)
{
    int64_t count = 0;
    FOR_EACH (const struct pod_set, set, job->missing)
        count += set->count;
    return count;
}

static struct str gang_fit_text(struct arena *arena, const struct judgement *judgement)
{
    const struct gang_trial *trial = judgement->trial;
    bool is_never = judgement->verdict == VERDICT_NEVER;
    struct together together = is_never ? trial->if_empty : trial->now;
    return str_format(arena, "%s%" PRId64 " of %" PRId64 " pods would fit",
                      together.placed < together.most ? "at most " : "",
                      together.most + (is_never ? 0 : trial->placed), trial->needed);
}

static void tell_running(struct arena *arena, const struct job *job, struct story *story)
{
    story->summary =
        job->placed == 1
            ? str_format(arena, "is not waiting: its pod is on %.*s.",
                         STR_ARG(job->pods.items[0]->node_name))
            : str_format(arena, "is not waiting: its %" PRId64 " pods have nodes.", job->placed);
}

static void tell_queue(struct arena *arena, const struct judgement *judgement, struct story *story)
{
    struct ticket_text text = ticket_text(arena, judgement->ticket);
    story->summary = text.summary;
    story->remarks = text.remarks;
    story->message = text.message;
    story->remedy = text.remedy;
}

static void tell_refusal(struct arena *arena, const struct judgement *judgement,
                         struct story *story)
{
    const struct job *job = judgement->job;
    struct str foreseen = judgement->next->refusal;
    story->summary = str_format(arena, "lacks %s, which the API server %s: %.*s.",
                                count_of(arena, count_missing(job), "pod"),
                                job->refusal.len ? "refuses" : "would refuse",
                                STR_ARG(str_or(job->refusal, foreseen)));
    if (job->refusal.len && foreseen.len)
        str_list_add(arena, &story->remarks, "As things stand now, %.*s.", STR_ARG(foreseen));
}

static void tell_rejection(struct arena *arena, const struct job *job, struct story *story)
{
    story->summary = str_format(
        arena, "lacks %s. Its last, %.*s, %s", count_of(arena, count_missing(job), "pod"),
        STR_ARG(job->rejected->meta.name), rejection_text(arena, job->rejected).ptr);
    story->remedy = STR("Mend what the kubelet names, in the pod's template or on the node.");
}

static void tell_gang_room(struct arena *arena, const struct judgement *judgement,
                           struct story *story)
{
    bool is_never = judgement->verdict == VERDICT_NEVER;
    story->summary = str_format(arena, "needs all of its gang placed at once, and %s%s.",
                                gang_fit_text(arena, judgement).ptr,
                                is_never ? " if the cluster were empty" : " now");
    story->remedy = is_never
                        ? STR("Ask for fewer or smaller pods, or add nodes.")
                        : STR("Wait for room on the nodes, make the gang smaller, or add a node.");
    if (!is_never)
        story->follow_up =
            (struct follow_up){"For what would have to move",
                               str_format(arena, "plan room %s",
                                          shell_word(arena, job_key(arena, judgement->job)).ptr),
                               judgement->job->snapshot->context};
    if (is_never && judgement->may_grow)
        VEC_PUSH(arena, &story->remarks,
                 STR("A node group can still add GPU nodes, which were not counted."));
}

static void tell_pod(struct arena *arena, const struct judgement *judgement, struct story *story)
{
    const struct specimen *next = judgement->next;
    const struct diagnosis *diagnosis = next->diagnosis;
    if (next->explanation && job_is_bare_pod(judgement->job, next->explanation->pod))
        story->summary = diagnosis->summary;
    else
        story->summary = next->explanation ? str_format(arena, "waits for its pod %.*s, which %.*s",
                                                        STR_ARG(next->explanation->pod->meta.name),
                                                        STR_ARG(diagnosis->summary))
                                           : str_format(arena, "wants a pod that %.*s",
                                                        STR_ARG(diagnosis->summary));
    /* Room is searched for only for a pod that exists. */
    story->remedy =
        next->explanation ? diagnosis_remedy(arena, diagnosis) : cause_remedy(diagnosis->cause);
}

static void tell_controller(struct arena *arena, const struct job *job, struct story *story)
{
    story->summary = str_format(arena, "lacks %s that its controller has yet to create.",
                                count_of(arena, count_missing(job), "pod"));
    story->remedy =
        str_is(job->owner.kind, "StatefulSet") && job->pods.len
            ? STR("See that its pods are ready: by default, the next one waits for that.")
            : STR("Read its events with 'kubectl describe': its controller may be backing off.");
}

static void tell_hold(struct arena *arena, const struct judgement *judgement, struct story *story)
{
    const struct gang_trial *trial = judgement->trial;
    switch (judgement->hold) {
    case HOLD_NONE:
        tell_running(arena, judgement->job, story);
        break;
    case HOLD_QUEUE:
        tell_queue(arena, judgement, story);
        break;
    case HOLD_SUSPENSION:
        story->summary = judgement->ticket->standing == STANDING_DEACTIVATED
                             ? ticket_text(arena, judgement->ticket).summary
                             : STR("is suspended, and no queue is about to start it.");
        break;
    case HOLD_REFUSAL:
        tell_refusal(arena, judgement, story);
        break;
    case HOLD_REJECTION:
        tell_rejection(arena, judgement->job, story);
        break;
    case HOLD_GANG_ABSENT:
        story->summary = str_format(arena, "names the PodGroup %.*s, which does not exist.",
                                    STR_ARG(judgement->gang->name));
        story->remedy = STR("Create the PodGroup, or take its name off the pods.");
        break;
    case HOLD_GANG_SHORT:
        story->summary = str_format(
            arena, "is in a gang that needs %" PRId64 " pods at once, and has %" PRId64 ".",
            trial->needed, trial->existing);
        break;
    case HOLD_GANG_ROOM:
        tell_gang_room(arena, judgement, story);
        break;
    case HOLD_POD:
        tell_pod(arena, judgement, story);
        break;
    case HOLD_CONTROLLER:
        tell_controller(arena, judgement->job, story);
        break;
    case HOLD_DOUBT:
        story->summary = str_format(arena, "cannot be judged: %.*s.", STR_ARG(judgement->doubt));
        break;
    }
}

/* What stands between a job and its nodes, besides what holds it first. */
static void remark_on_room(struct arena *arena, const struct judgement *judgement,
                           struct story *story)
{
    const struct ticket *ticket = judgement->ticket;
    int64_t lacking = 0;
    FOR_EACH (const struct specimen, specimen, judgement->unplaced)
        lacking += specimen->count;
    bool lacks_room = judgement->verdict == VERDICT_NEVER || judgement->verdict == VERDICT_NOT_NOW;
    if (ticket->standing == STANDING_ADMITTED && ticket->holds_quota && lacks_room)
        str_list_add(arena, &story->remarks,
                     "Quota is not room: queue %.*s has admitted it, and it holds that quota while "
                     "no node takes it.",
                     STR_ARG(ticket->queue_name));
    bool is_beside_nodes = judgement->hold == HOLD_QUEUE || judgement->hold == HOLD_SUSPENSION ||
                           judgement->hold == HOLD_REFUSAL;
    if (!is_beside_nodes || !judgement->placeable.known)
        return;
    if (judgement->placeable.value == lacking)
        VEC_PUSH(arena, &story->remarks,
                 judgement->job->kueue_workloads.len
                     ? STR("Leaving queues and flavors aside, the nodes have room for it now.")
                     : STR("Apart from that, the nodes have room for it now."));
    else
        str_list_add(arena, &story->remarks,
                     "It lacks room too: %" PRId64 " of %s would fit on the nodes now.",
                     judgement->placeable.value, count_of(arena, lacking, "pod"));
}

struct story judgement_story(struct arena *arena, const struct judgement *judgement)
{
    struct story story = {0};
    tell_hold(arena, judgement, &story);
    if (judgement->hold == HOLD_NONE)
        return story;
    story.remedy = str_or(story.remedy, cause_remedy(judgement->cause));
    remark_on_room(arena, judgement, &story);
    return story;
}

struct str judgement_brief(struct arena *arena, const struct judgement *judgement)
{
    if (judgement->brief.len)
        return judgement->brief;
    switch (judgement->hold) {
    case HOLD_NONE:
        return (struct str){0};
    case HOLD_QUEUE:
        return judgement->ticket->brief;
    case HOLD_GANG_ABSENT:
        return STR("its PodGroup does not exist");
    case HOLD_GANG_SHORT:
        return str_format(arena, "%" PRId64 " of %" PRId64 " pods exist",
                          judgement->trial->existing, judgement->trial->needed);
    case HOLD_GANG_ROOM:
        return gang_fit_text(arena, judgement);
    case HOLD_CONTROLLER:
        return STR("pods not created yet");
    default:
        return cause_brief(judgement->cause);
    }
}

struct judgement *judgement_abridge(struct arena *arena, const struct judgement *judgement)
{
    struct judgement *copy = ARENA_NEW(arena, struct judgement);
    *copy = (struct judgement){
        .job = judgement->job,
        .ticket = judgement->ticket,
        .hold = judgement->hold,
        .verdict = judgement->verdict,
        .cause = judgement->cause,
        .request = str_copy(arena, judgement->request),
        .brief = judgement_brief(arena, judgement),
    };
    FOR_EACH (const struct str, model, judgement->models)
        VEC_PUSH(arena, &copy->models, str_copy(arena, *model));
    FOR_EACH (const struct str, model, judgement->wanted_models)
        VEC_PUSH(arena, &copy->wanted_models, str_copy(arena, *model));
    return copy;
}
