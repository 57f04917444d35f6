#include "advice/opinion.h"

#include "advice/summary.h"

/* A scheduler that runs answers well within this. */
#define SILENCE_SECONDS 60

/* The reasons in a scheduler's message that are checked here too, or that say nothing. */
static const char *const checked_reasons[] = {
    /* kube-scheduler; Volcano and Koordinator use its plugins. */
    "Too many pods",
    "node(s) were unschedulable",
    "node(s) had untolerated taint*",
    "node(s) had taint *",
    "that the pod didn't tolerate",
    "node(s) didn't match Pod's node affinity*",
    "node(s) didn't match the requested node name",
    "node(s) didn't satisfy plugin(s) [NodeAffinity]",
    "node(s) didn't match pod *",
    "node(s) didn't satisfy existing pods anti-affinity rules",
    "node(s) didn't have free ports *",
    "node(s) didn't match PersistentVolume's node affinity",
    "node(s) had volume node affinity conflict",
    "node(s) had no available volume zone",
    "node(s) exceed max volume count",
    "node(s) unavailable due to *",
    "node has pod using PersistentVolumeClaim *",
    "persistentvolumeclaim *",
    "pod has unbound immediate PersistentVolumeClaims",
    "cannot allocate all claims",
    "resourceclaim not available on the node",
    "no new claims to deallocate",
    "still not schedulable",
    "no nodes available to schedule pods",
    "Scheduling is blocked due to non-empty scheduling gates",
    "nodes*",

    /* gpushare and Koordinator. */
    "Insufficient GPU Memory in one device",
    "Insufficient gpu devices",
    "Insufficient Devices",

    /* HAMi. */
    "node unregistered",
    "node not fit pod",
    "NodeUnfitPod",
    "NodeInsufficientDevice",
    "AllocatedCardsInsufficientRequest",
    "CardInsufficient*",
    "Card*Mismatch",
    "Card*Exhausted",
    "ExclusiveDeviceAllocateConflict",
    "NumaNotFit",
    NULL,
};

struct str opinion_message(const struct explanation *explanation)
{
    const struct condition *condition = explanation->condition;
    return condition ? str_or(condition->message, condition->reason) : STR("");
}

static bool is_of_count(char c)
{
    return ascii_is_digit(c) || c == '/' || c == ' ';
}

/* Up to a comma or a full stop, and without the count of nodes that leads it. */
static struct str take_reason(struct str *message)
{
    str_take_while(message, is_of_count);
    if (!str_strip_prefix(message, STR("nodes are available:")))
        str_strip_prefix(message, STR("nodes are unavailable:"));
    str_take_while(message, is_of_count);

    size_t end = 0;
    while (end < message->len && !(ascii_is_one_of(message->ptr[end], ",.") &&
                                   (end + 1 == message->len || message->ptr[end + 1] == ' ')))
        end++;
    struct str reason = str_slice(*message, 0, end);
    *message = str_after(*message, end + 1);
    return reason;
}

/* Not one that the pod does not ask for, nor one that was left to the rule of a scheme. */
static bool was_counted(const struct attempt *attempt, struct str resource)
{
    resource_request_list counted =
        attempt->request ? attempt->request->resources : attempt->pod->resources;
    FOR_EACH (const struct resource_request, request, counted)
        if (str_equal(request->name, resource))
            return true;
    return false;
}

/* After "Insufficient", kube-scheduler names a resource. */
static bool is_checked(const struct attempt *fitting, struct str reason)
{
    return str_matches_any(reason, checked_reasons) ||
           (str_strip_prefix(&reason, STR("Insufficient ")) && was_counted(fitting, reason));
}

/* Of "0/3 nodes are available: 1 Insufficient cpu, 2 node(s) were unschedulable. preemption: ...".
 * What follows "preemption:" only goes through the nodes again. */
static struct str first_unchecked_reason(const struct attempt *fitting, struct str message)
{
    while (message.len) {
        struct str reason = take_reason(&message);
        if (str_starts_with(reason, STR("preemption:")))
            break;
        if (reason.len && !is_checked(fitting, reason))
            return reason;
    }
    return (struct str){0};
}

static bool is_just_created(const struct explanation *explanation)
{
    return explanation->pod->meta.created_at >=
           explanation->diagnosis->whatif->snapshot->now - SILENCE_SECONDS;
}

/* Why a pod that fits has no node. */
struct delay {
    const char *cause;
    const char *sentence;
    struct str unchecked; /* the scheduler's reason, which ends the sentence */
};

static struct delay delay_of(const struct explanation *explanation)
{
    struct str unchecked = {0};
    if (explanation->condition)
        unchecked = first_unchecked_reason(explanation->diagnosis->attempts.items,
                                           explanation->condition->message);
    if (unchecked.len)
        return (struct delay){
            "unchecked", "But the scheduler gives a reason that is not checked here: ", unchecked};

    /* As when a victim that terminates no longer counts for a spread. */
    if (pod_progress(explanation->pod)->nominated_node.len)
        return (struct delay){"unexplained", .sentence =
                                                 "The scheduler may not try again until the "
                                                 "pods that it preempted are gone"};

    bool knows_all_rules =
        explanation->diagnosis->not_checked.len == 0 && pod_has_default_scheduler(explanation->pod);
    return (struct delay){
        knows_all_rules ? "late-scheduler" : "unexplained",
        .sentence = explanation->condition
                        ? "What the scheduler last had against it is not found now"
                    : is_just_created(explanation) ? "It has only just been created"
                                                   : "Its scheduler has not answered for it"};
}

static struct diagnosis *revise(struct arena *arena, const struct diagnosis *first,
                                struct delay delay)
{
    struct diagnosis *diagnosis = ARENA_NEW(arena, struct diagnosis);
    *diagnosis = *first;
    if (delay.unchecked.len) {
        diagnosis->not_checked = (str_list){0};
        str_list_add(arena, &diagnosis->not_checked, "the scheduler's reason \"%.*s\"",
                     STR_ARG(delay.unchecked));
        VEC_PUSH_ALL(arena, &diagnosis->not_checked, first->not_checked);
    }
    diagnosis->summary = str_format(arena, "%s %s%.*s.", diagnosis_summary(diagnosis).text.ptr,
                                    delay.sentence, STR_ARG(delay.unchecked));
    diagnosis->cause = delay.cause;
    diagnosis->verdict = delay.unchecked.len ? VERDICT_UNKNOWN : VERDICT_FITS;
    return diagnosis;
}

void opinions_weigh(struct arena *arena, explanation_list explanations)
{
    struct map revised = {0};
    for (size_t i = 0; i < explanations.len; i++) {
        const struct explanation *first = explanations.items[i];
        if (first->diagnosis->verdict != VERDICT_FITS || first->pod->node_name.len)
            continue;
        struct delay delay = delay_of(first);
        struct str key = str_format(arena, "%p %s %s %.*s", (void *)first->diagnosis, delay.cause,
                                    delay.sentence, STR_ARG(delay.unchecked));
        if (!map_get(&revised, key))
            map_put(&revised, key, revise(arena, first->diagnosis, delay));

        struct explanation *explanation = ARENA_NEW(arena, struct explanation);
        *explanation = *first;
        explanation->diagnosis = map_get(&revised, key);
        if (delay.unchecked.len)
            explanation->agreement = AGREEMENT_NONE;
        explanations.items[i] = explanation;
    }
    map_free(&revised);
}

struct str opinion_comment(struct arena *arena, const struct explanation *explanation)
{
    const struct pod *pod = explanation->pod;
    if (explanation->agreement == AGREEMENT_YES)
        return STR("That agrees with this answer: no node takes the pod now.");
    if (explanation->agreement == AGREEMENT_NO)
        return STR("That disagrees with this answer. The cluster may have changed since.");

    bool is_silent = !explanation->condition && !pod->node_name.len &&
                     !pod_constraints(pod)->gates.len && !pod_progress(pod)->nominated_node.len &&
                     pod->meta.created_at && !is_just_created(explanation);
    if (!is_silent || explanation->diagnosis->verdict == VERDICT_FITS)
        return (struct str){0};
    return str_format(arena, "Its scheduler, %.*s, has not answered for it.",
                      STR_ARG(pod_scheduler(pod)));
}
