#include "room/preemption.h"

/* It takes any pod of lower priority: a budget only makes it prefer others. */
static bool lower_pods_make_room(struct whatif *whatif, const struct attempt *attempt)
{
    int64_t priority = pod_constraints(attempt->pod->pod)->priority;
    size_t mark = whatif_mark(whatif);
    for (struct pod_binding *other = attempt->node->pods; other; other = other->next)
        if (pod_constraints(other->pod)->priority < priority)
            whatif_remove(whatif, other);
    bool has_room = whatif_mark(whatif) > mark && schedule_has_room(whatif, attempt);
    whatif_undo(whatif, mark);
    return has_room;
}

/* The scheduler ends its message with why its last try at preemption came to nothing. */
static bool has_tried_in_vain(const struct pod *pod)
{
    const struct condition *condition =
        condition_find(pod_progress(pod)->conditions, "PodScheduled");
    return condition && str_contains(condition->message, STR("preemption: 0/"));
}

enum preemption preemption_on(struct whatif *whatif, const struct attempt *attempt)
{
    const struct pod *pod = attempt->pod->pod;
    const struct pod_constraints *constraints = pod_constraints(pod);
    bool is_default =
        pod->scheduler_name.len == 0 || str_is(pod->scheduler_name, "default-scheduler");
    if ((is_default && !attempt->request->rule->is_preempted_for) ||
        !lower_pods_make_room(whatif, attempt))
        return PREEMPTION_NO;
    if (str_is(constraints->preemption_policy, "Never"))
        return is_default ? PREEMPTION_DECLINED : PREEMPTION_NO;

    /* It frees no device of a claim, which may be what is lacking. */
    bool has_claims = pod->claims.len;
    return is_default && !has_claims && !constraints->is_abridged && !has_tried_in_vain(pod)
               ? PREEMPTION_YES
               : PREEMPTION_UNKNOWN;
}
