#include "advice/summary.h"

#include "admission/quota.h"
#include "placement/sweep.h"
#include "scheme/rule_parts.h"
#include "text/units.h"

#include <inttypes.h>

PRINTF_LIKE(3, 4)
static struct summary say(const struct diagnosis *diagnosis, const char *cause, const char *format,
                          ...)
{
    va_list args;
    va_start(args, format);
    struct str text = str_vformat(diagnosis->whatif->arena, format, args);
    va_end(args);
    return (struct summary){cause, text};
}

/* As the scheme of the attempt reads the pod, or with NULL the first that could serve it. */
static struct str need_of(const struct diagnosis *diagnosis, const struct attempt *attempt)
{
    const struct scheme_request *request =
        attempt ? attempt->request : diagnosis->info->schemes.items;
    return scheme_request_text(diagnosis->whatif->arena, request);
}

static struct str reasons_of(const struct diagnosis *diagnosis, const struct attempt *attempt)
{
    struct arena *arena = diagnosis->whatif->arena;
    return str_join(arena, schedule_reasons(diagnosis->whatif, arena, attempt), "; ");
}

struct summary diagnosis_hold(const struct diagnosis *diagnosis)
{
    struct arena *arena = diagnosis->whatif->arena;
    str_list gates = {0};
    FOR_EACH (const struct gate, gate, pod_constraints(diagnosis->info->pod)->gates)
        VEC_PUSH(arena, &gates, gate->name);
    if (gates.len)
        return say(diagnosis, "gate",
                   "is held back by the scheduling gate %s, and will not be scheduled until "
                   "whatever set the gate removes it.",
                   format_some(arena, gates).ptr);

    const struct attempt *nearest = attempts_find(diagnosis->attempts, 0, OBSTACLES_HOPELESS);
    struct allowance allowance = {0};
    if (nearest && nearest->request)
        allowance = scheme_allowance(&nearest->request->demand, (admission_list){0});
    if (allowance_is_spent(allowance))
        return say(diagnosis, "quota", "would take its namespace over the quota %.*s.",
                   STR_ARG(allowance.quota));
    return (struct summary){0};
}

static struct summary say_wrong_scheduler(const struct diagnosis *diagnosis)
{
    struct str text = attempts_missed_scheduler(diagnosis->attempts);
    return say(diagnosis, "missed-scheduler", "%.*s.", STR_ARG(text));
}

static bool has_more_gpu(const struct gpu_node *a, const struct gpu_node *b)
{
    int order =
        a->tracked.per_card ? COMPARE(largest_card_mib(a).value, largest_card_mib(b).value) : 0;
    return order ? order > 0 : a->gpu_count.value > b->gpu_count.value;
}

/* A remark in brackets, or nothing. */
static struct str size_of_largest(struct arena *arena, const struct gpu_node *node)
{
    int64_t mib = largest_card_mib(node).value;
    bool is_mixed = false;
    if (mib == 0)
        return (struct str){0};
    FOR_EACH (const struct gpu, gpu, node->gpus)
        is_mixed |= gpu->total.mib.value != mib;
    return str_format(arena, " (the largest, %.*s, has %s of %s%s%s)", STR_ARG(node->name),
                      format_count(arena, node->gpus.len, "GPU").ptr, is_mixed ? "up to " : "",
                      format_size(arena, amount_of(mib)).ptr,
                      node->unhealthy_count.value ? ", not all healthy" : "");
}

/* Empty unless one of its claims keeps the pod off all nodes. */
static struct summary say_claim_refused(const struct diagnosis *diagnosis)
{
    const struct scheme_request *claims = diagnosis->info->claims;
    if (!claims || claims->demand.refusal.len == 0)
        return (struct summary){0};
    return say(diagnosis, "claim", "cannot go to any node: %.*s.", STR_ARG(claims->demand.refusal));
}

static struct str objection_in_brackets(const struct diagnosis *diagnosis,
                                        const struct attempt *attempt)
{
    return str_format(diagnosis->whatif->arena, " (on %.*s: %s)", STR_ARG(attempt->node->name),
                      reasons_of(diagnosis, attempt).ptr);
}

/* A node whose scheme serves the pod tells best what that asks for. */
static struct summary say_not_offered(const struct diagnosis *diagnosis)
{
    const struct attempt *served = NULL;
    FOR_EACH (const struct attempt, attempt, diagnosis->attempts)
        served = served || !attempt->request ? served : attempt;
    struct str why = served ? objection_in_brackets(diagnosis, served) : STR("");
    return say(diagnosis, "not-offered", "needs %.*s, which no node offers%.*s.",
               STR_ARG(need_of(diagnosis, served)), STR_ARG(why));
}

static bool is_offered(const struct diagnosis *diagnosis, struct str resource)
{
    FOR_EACH (const struct node_info, node, diagnosis->whatif->gpu_nodes)
        if (node_offers(node->gpus, resource))
            return true;
    return false;
}

static bool has_cards_for(const struct diagnosis *diagnosis, const struct scheme_request *request,
                          struct arena *scratch)
{
    attempt_list attempts = diagnosis_select(scratch, diagnosis, OBSTACLE_UNREADY);
    FOR_EACH (const struct attempt, attempt, attempts)
        if (attempt->request == request && attempt_footprint(scratch, attempt).pieces)
            return true;
    return false;
}

/* Empty unless the scheduler looks on the nodes for a resource that only their cards have. */
static struct summary say_not_ignored(const struct diagnosis *diagnosis, struct arena *scratch)
{
    FOR_EACH (const struct scheme_request, request, diagnosis->info->schemes)
        FOR_EACH (const struct str, resource, request->demand.counted)
            if (!is_offered(diagnosis, *resource) && has_cards_for(diagnosis, request, scratch))
                return say(diagnosis, "not-ignored",
                           "is refused for lack of %.*s, which no node advertises: its scheduler, "
                           "%.*s, counts that against nodes, where the cards should decide.",
                           STR_ARG(*resource), STR_ARG(pod_scheduler(diagnosis->info->pod)));
    return (struct summary){0};
}

static struct summary say_never(const struct diagnosis *diagnosis, struct arena *scratch)
{
    struct summary refused = say_claim_refused(diagnosis);
    if (refused.text.len)
        return refused;
    const struct scheme_request *claims = diagnosis->info->claims;
    if (claims && claims->demand.fault.len)
        return say(diagnosis, "claim", "finds its devices on no node, and %.*s.",
                   STR_ARG(claims->demand.fault));
    attempt_list offering = diagnosis_select(scratch, diagnosis, OBSTACLE_KIND);
    struct str unit =
        str_or(attempts_wrong_unit(diagnosis->attempts), attempts_wrong_unit(offering));
    if (unit.len)
        return say(diagnosis, "wrong-unit", "%.*s.", STR_ARG(unit));

    const struct attempt *largest = NULL;
    FOR_EACH (const struct attempt, attempt, offering)
        if (!largest || has_more_gpu(attempt->node->gpus, largest->node->gpus))
            largest = attempt;
    if (!largest) {
        struct summary counted = say_not_ignored(diagnosis, scratch);
        return counted.text.len ? counted : say_not_offered(diagnosis);
    }

    /* Taints, selectors and constraints rule devices out as often as their size does. */
    struct str size = largest->request && largest->request->rule->allocates_claims
                          ? objection_in_brackets(diagnosis, largest)
                          : size_of_largest(diagnosis->whatif->arena, largest->node->gpus);
    return say(diagnosis, "too-large",
               "needs %.*s, which no node could give it even if it were empty%.*s.",
               STR_ARG(need_of(diagnosis, largest)), STR_ARG(size));
}

/* The names of the nodes where the pod fits. */
static struct str fitting_nodes(const struct diagnosis *diagnosis)
{
    struct arena *arena = diagnosis->whatif->arena;
    size_t others = diagnosis_count(diagnosis, ~0U) - 1;
    struct str name = diagnosis->attempts.items[0].node->name;
    return others ? str_format(arena, "%.*s and %s", STR_ARG(name),
                               format_count(arena, others, "other node").ptr)
                  : name;
}

static struct pieces free_for(const struct diagnosis *diagnosis, struct str resource)
{
    return sweep_free(diagnosis->whatif, diagnosis->info, resource,
                      OBSTACLES_INELIGIBLE | OBSTACLE_MISSED | OBSTACLE_KIND | OBSTACLE_UNSIZED);
}

static struct summary say_scattered_memory(const struct diagnosis *diagnosis,
                                           const struct attempt *nearest)
{
    struct arena *arena = diagnosis->whatif->arena;
    struct pieces free = free_for(diagnosis, STR(""));
    struct footprint wanted = attempt_footprint(&diagnosis->whatif->scratch, nearest);
    if (free.sum < wanted.total_mib || free.largest >= wanted.most_mib)
        return (struct summary){0};
    return say(diagnosis, "fragmentation",
               "needs %.*s, and although %s is free in all, no GPU has more than %s free.",
               STR_ARG(need_of(diagnosis, nearest)), format_size(arena, amount_of(free.sum)).ptr,
               format_size(arena, amount_of(free.largest)).ptr);
}

static struct summary say_scattered_slots(const struct diagnosis *diagnosis,
                                          const struct attempt *nearest)
{
    FOR_EACH (const struct resource_request, need, nearest->request->resources) {
        if (!need->is_gpu || need->amount == 1)
            continue;
        struct pieces free = free_for(diagnosis, need->name);
        if (free.sum >= need->amount && free.largest < need->amount)
            return say(diagnosis, "fragmentation",
                       "needs %.*s on one node, and although %" PRId64
                       " are free in all, no node has more than %" PRId64 " free.",
                       STR_ARG(need_of(diagnosis, nearest)), free.sum, free.largest);
    }
    return (struct summary){0};
}

static struct summary say_not_now(const struct diagnosis *diagnosis, struct arena *scratch)
{
    if (diagnosis_is_preempting(diagnosis))
        return say(diagnosis, "preempting",
                   "is nominated for %.*s, and waits for pods there to end.",
                   STR_ARG(diagnosis->info->nomination->node->name));

    const struct attempt *nearest = attempts_find(diagnosis->attempts, 0, OBSTACLES_LASTING);
    struct summary scattered = nearest->cards->node->tracked.per_card
                                   ? say_scattered_memory(diagnosis, nearest)
                                   : say_scattered_slots(diagnosis, nearest);
    if (scattered.text.len)
        return scattered;

    size_t count = diagnosis_count(diagnosis, OBSTACLES_LASTING);
    struct str need = need_of(diagnosis, nearest);
    if (count == 1)
        return say(
            diagnosis, "full",
            "needs %.*s, and the GPUs of %.*s, the only node that could take it, are too full.",
            STR_ARG(need), STR_ARG(nearest->node->name));
    return say(diagnosis, "full",
               "needs %.*s, and the GPUs of %s nodes that could take it are too full.",
               STR_ARG(need), count == 2 ? "both" : str_format(scratch, "all %zu", count).ptr);
}

struct str rejection_text(struct arena *arena, const struct pod *pod)
{
    const struct pod_progress *status = pod_progress(pod);
    struct str message = str_trim(status->message);
    str_strip_prefix(&message, STR("Pod was rejected:"));
    str_strip_suffix(&message, STR("."));
    return str_format(arena, "was rejected by the kubelet of %.*s (%.*s): %.*s.",
                      STR_ARG(pod->node_name), STR_ARG(str_or(status->reason, pod->phase)),
                      STR_ARG(str_or(str_trim(message), STR("no reason is given"))));
}

static struct summary say_not_gpu(const struct diagnosis *diagnosis, struct arena *scratch)
{
    const struct pod *pod = diagnosis->info->pod;
    if (pod_was_rejected(pod))
        return (struct summary){"rejected", rejection_text(diagnosis->whatif->arena, pod)};
    struct summary hold = diagnosis_hold(diagnosis);
    if (hold.text.len == 0)
        hold = say_claim_refused(diagnosis);
    if (hold.text.len)
        return hold;
    if (diagnosis->info->schemes.len == 0)
        return say(diagnosis, "no-gpu-request", "asks for no GPU, so it waits for something else.");

    attempt_list attempts = diagnosis->attempts;
    const struct attempt *nearest = attempts_find(attempts, 0, OBSTACLES_CLOSED | OBSTACLE_FULL);
    if (!nearest)
        nearest = attempts_find(attempts, 0, OBSTACLES_HOPELESS);
    struct objection objection = schedule_objection(diagnosis->whatif, scratch, nearest);
    if (objection.is_everywhere)
        return say(diagnosis, objection.cause, "cannot go to any node: %.*s.",
                   STR_ARG(objection.reason));
    bool has_room = !(nearest->obstacles & (OBSTACLE_FULL | OBSTACLE_UNREAD | OBSTACLE_UNSIZED)) &&
                    !nearest->node->gpus->gpus_are_down && !nearest->node->gpus->is_virtual;
    return say(diagnosis, objection.cause, "%s %.*s, but cannot go there: %.*s.",
               has_room ? "would find GPUs free on" : "could use the GPUs of",
               STR_ARG(nearest->node->name), STR_ARG(objection.reason));
}

static struct summary say_unknown(const struct diagnosis *diagnosis)
{
    struct str defect = diagnosis->info->pod->meta.defect;
    if (defect.len)
        return say(diagnosis, "unread", "cannot be judged, since its field \"%.*s\" is malformed.",
                   STR_ARG(defect));
    struct str claim = pod_info_unread_claim(diagnosis->info);
    if (claim.len)
        return say(diagnosis, "unread", "cannot be judged, since %.*s is not known.",
                   STR_ARG(claim));
    if (!diagnosis->whatif->cluster.sees_all_nodes)
        return say(diagnosis, "unread", "cannot be judged, since not all nodes could be read.");
    const struct attempt *nearest =
        attempts_find(diagnosis->attempts, 0, ~(unsigned)OBSTACLES_DOUBTFUL);
    return say(diagnosis, nearest->obstacles == OBSTACLE_UNCHECKED ? "unchecked" : "unread",
               "may fit on %.*s, but that cannot be told: %s.", STR_ARG(nearest->node->name),
               reasons_of(diagnosis, nearest).ptr);
}

static struct summary say_fits(const struct diagnosis *diagnosis)
{
    struct str bound_to = diagnosis->info->pod->node_name;
    if (bound_to.len)
        return say(diagnosis, "scheduled", "is not waiting for a node: it is on %.*s.",
                   STR_ARG(bound_to));
    return say(diagnosis, "unexplained", "fits on %.*s%s.", STR_ARG(fitting_nodes(diagnosis)),
               diagnosis->not_checked.len ? " as far as was checked" : "");
}

static struct summary say_verdict(const struct diagnosis *diagnosis, struct arena *scratch)
{
    switch (diagnosis->verdict) {
    case VERDICT_WRONG_SCHEDULER:
        return say_wrong_scheduler(diagnosis);
    case VERDICT_NEVER:
        return say_never(diagnosis, scratch);
    case VERDICT_FITS:
        return say_fits(diagnosis);
    case VERDICT_NOT_NOW:
        return say_not_now(diagnosis, scratch);
    case VERDICT_NOT_GPU:
        return say_not_gpu(diagnosis, scratch);
    case VERDICT_UNKNOWN:
        break;
    }
    return say_unknown(diagnosis);
}

struct summary diagnosis_summary(const struct diagnosis *diagnosis)
{
    struct arena scratch = {0};
    struct summary summary = say_verdict(diagnosis, &scratch);
    arena_free(&scratch);
    return summary;
}
