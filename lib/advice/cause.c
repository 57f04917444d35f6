#include "advice/cause.h"

#include "advice/room_text.h"
#include "placement/resources.h"
#include "text/units.h"

#include <assert.h>
#include <string.h>

static struct str remedy_by_scheduler(struct arena *arena, const struct diagnosis *diagnosis)
{
    if (diagnosis->not_checked.len)
        return (struct str){0};
    return str_format(arena,
                      "Read the pod's events, since %.*s may have rules of its own. If there are "
                      "none, see that it is running.",
                      STR_ARG(diagnosis->info->pod->scheduler_name));
}

static struct str remedy_by_companion(struct arena *arena, const struct diagnosis *diagnosis)
{
    (void)arena;
    if (attempts_find(diagnosis->attempts, 0, OBSTACLES_LASTING) ||
        pod_constraints(diagnosis->info->pod)->affinities.len == 0)
        return (struct str){0};
    return STR("See that the pod that it has to be near runs beside free GPUs. If the rule is only "
               "a wish, make it a preferred one.");
}

static struct str remedy_by_claim(struct arena *arena, const struct diagnosis *diagnosis)
{
    (void)arena;
    if (diagnosis->info->pod->claims.len == 0)
        return (struct str){0};
    return STR("Change what its claim asks for or tolerates, or add a node with such devices.");
}

static struct str remedy_by_name(struct arena *arena, const struct attempt *attempt)
{
    FOR_EACH (const struct resource_request, request, attempt->pod->resources) {
        str_list names = resource_other_names(arena, attempt->node->gpus, request->name);
        if (request->is_gpu && names.len)
            return str_format(arena, "If %s will do, ask for that in place of %.*s.",
                              format_some(arena, names).ptr, STR_ARG(request->name));
    }
    return (struct str){0};
}

static struct str remedy_by_offer(struct arena *arena, const struct diagnosis *diagnosis)
{
    struct str remedy = {0};
    FOR_EACH (const struct attempt, attempt, diagnosis->attempts) {
        const struct scheme_request *request = attempt->request;
        if (request && !remedy.len && request->rule->cure)
            remedy = str_from(request->rule->cure(&request->demand, attempt->cards->node));
        if (request && !remedy.len)
            remedy = remedy_by_name(arena, attempt);
    }
    const struct node_info *down = diagnosis_down_node(diagnosis);
    if (down && !remedy.len)
        return str_format(arena,
                          "Bring up the GPUs of %.*s: the command 'check' may say what ails "
                          "them. Or ask for a kind that a node offers.",
                          STR_ARG(down->name));
    return remedy;
}

static const struct cause {
    const char *name;
    const char *brief; /* for a table */
    const char *remedy;
    bool is_beside_cards;
    /* A remedy with names in it, or nothing. */
    struct str (*particular)(struct arena *arena, const struct diagnosis *diagnosis);
} causes[] = {
    /* wrong-scheduler */
    {"missed-scheduler", "missed its scheduler", "Correct that, and create the pod again.",
     .is_beside_cards = true},

    /* never */
    {"too-large", "too large for any node", "Ask for less, or add a node with more or larger GPUs.",
     .particular = remedy_by_claim},
    {"wrong-unit", "asks in the wrong unit",
     .remedy = "Correct the request, and create the pod again."},
    {"not-offered", "no node offers such GPUs",
     "Ask for a kind of GPU that a node offers, or add such a node.",
     .particular = remedy_by_offer},
    {"not-ignored", "its scheduler is set up wrongly",
     .remedy = "Have the scheduler ignore that resource. HAMi's needs it under managedResources, "
               "with ignoredByScheduler: true; Volcano's needs the device plugin to advertise it."},

    /* fits */
    {"scheduled", "has a node",
     "If it does not start, read its events with 'kubectl describe pod'.", .is_beside_cards = true},
    {"unexplained", "fits, and is not placed",
     "Read the pod's events, and look into what was not checked.",
     .particular = remedy_by_scheduler},
    {"late-scheduler", "its scheduler is late",
     .remedy = "Wait: the scheduler tries again within 5 minutes. If the pod still waits then, see "
               "that the scheduler is running, and read its log."},

    /* not-now */
    {"fragmentation", "free GPUs are scattered",
     .remedy = "Wait for a pod to finish, ask for less, or add a node."},
    {"full", "the GPUs are taken", .remedy = "Wait for a pod to finish, or add a node."},
    {"preempting", "preempting other pods", .remedy = "Wait: the scheduler is making room for it."},

    /* not-gpu */
    {"resource", "lacks CPU, memory or the like",
     "Request less of that if the pod can do with less, or wait for a node that has it.",
     .is_beside_cards = true},
    {"constraint", "a taint or a selector",
     "If the pod is meant to run there, correct its tolerations, node selector or node affinity.",
     .is_beside_cards = true},
    {"affinity", "its pod affinity",
     "Add a node that the rule allows. If the rule is only a wish, make it a preferred one.",
     .is_beside_cards = true, .particular = remedy_by_companion},
    {"spread", "its topology spread",
     "Add a node where the fewest of these pods run, or relax the constraint if the workload "
     "allows.",
     .is_beside_cards = true},
    {"port", "its host port is taken", "Add a node, or use a Service in place of the host port.",
     .is_beside_cards = true},
    {"volume", "its volumes",
     "See to its volume claims: each has to exist, be bound, and be usable on a node with room.",
     .is_beside_cards = true},
    {"claim", "its resource claims",
     "See to its resource claims: each has to exist, name a class that does, and select devices "
     "that are free on a node with room.",
     .is_beside_cards = true},
    {"not-ready", "its nodes are not ready",
     "Wait for the node to come up; the command 'check' may say what ails it.",
     .is_beside_cards = true},
    {"cordon", "its nodes are cordoned",
     "Wait for the work on the node to end, or ask whoever cordoned it.", .is_beside_cards = true},
    {"lock", "a node is locked",
     "Wait: a lock lasts only moments. The command 'check' reports one that is stuck.",
     .is_beside_cards = true},
    {"gate", "a scheduling gate",
     "Ask whatever set the gate, such as a queue, why it holds the pod.", .is_beside_cards = true},
    {"quota", "its scheduler's quota",
     .remedy = "Ask for less or for more quota, or wait for the namespace to use less."},
    {"rejected", "the kubelet rejected it",
     "Mend what the kubelet names, in the pod or on the node. A rejected pod never runs, so create "
     "it again.",
     .is_beside_cards = true},
    {"no-gpu-request", "a pod without GPUs waits",
     "Read the scheduler's reasons with 'kubectl describe pod'.", .is_beside_cards = true},

    /* of jobs, and of the pods that they hold up */
    {"queue", "held by its queue", "Wait for its turn, or ask whoever runs the queue.",
     .is_beside_cards = true},
    {"gang", "held by its gang", "Create its other members, or lower the gang's minimum.",
     .is_beside_cards = true},
    {"suspended", "suspended", "Resume it if it should run.", .is_beside_cards = true},
    {"refused", "its pods are refused",
     "Correct what the refusal names. If that is a quota, ask for less or for more quota, or wait "
     "for the namespace to use less.",
     .is_beside_cards = true},

    /* unknown */
    {"unread", "not all could be read",
     .remedy = "Go by the pod's events. If a list could not be read, a warning names it."},
    {"unchecked", "not all could be checked",
     .remedy = "Go by the scheduler's own reasons, which 'kubectl describe pod' shows."},
};

static const struct cause *cause_named(const char *name)
{
    const struct cause *cause = causes;
    while (cause < causes + COUNT_OF(causes) - 1 && strcmp(cause->name, name) != 0)
        cause++;
    assert(strcmp(cause->name, name) == 0);
    return cause;
}

struct str diagnosis_remedy(struct arena *arena, const struct diagnosis *diagnosis)
{
    const struct cause *cause = cause_named(diagnosis->cause);
    if (diagnosis->remedy.len)
        return diagnosis->remedy;
    struct str particular = cause->particular ? cause->particular(arena, diagnosis) : STR("");
    return str_or(room_remedy(arena, diagnosis), str_or(particular, str_from(cause->remedy)));
}

struct str cause_brief(const char *name)
{
    return str_from(cause_named(name)->brief);
}

struct str cause_remedy(const char *name)
{
    return str_from(cause_named(name)->remedy);
}

bool cause_is_beside_cards(const char *name)
{
    return cause_named(name)->is_beside_cards;
}
