#include "room/preemption.h"

/* It takes any pod of lower priority: a budget only makes it prefer others. */
static enum preemption without_lower_pods(struct backlog *backlog, const struct attempt *attempt)
{
    struct whatif *whatif = backlog->whatif;
    const struct pod *pod = attempt->pod->pod;
    size_t mark = whatif_mark(whatif);
    for (struct pod_binding *other = attempt->node->pods; other; other = other->next)
        if (pod_constraints(other->pod)->priority < pod_constraints(pod)->priority)
            whatif_remove(whatif, other);
    struct bid bid = {attempt->pod, attempt->node, pod->meta.created_at, pod, .is_for_later = true};
    enum preemption preemption = PREEMPTION_NO;
    if (whatif_mark(whatif) > mark && schedule_has_room(whatif, attempt))
        preemption = backlog_rival(backlog, bid).pod ? PREEMPTION_UNKNOWN : PREEMPTION_YES;
    whatif_undo(whatif, mark);
    return preemption;
}

enum preemption preemption_on(struct backlog *backlog, const struct attempt *attempt)
{
    const struct pod *pod = attempt->pod->pod;
    const struct pod_constraints *constraints = pod_constraints(pod);
    bool is_default = pod_has_default_scheduler(pod);
    if (is_default && attempt->obstacles & OBSTACLE_FULL &&
        !attempt->request->rule->is_preempted_for)
        return PREEMPTION_NO;
    enum preemption at_best = without_lower_pods(backlog, attempt);
    if (at_best == PREEMPTION_NO)
        return PREEMPTION_NO;
    if (str_is(constraints->preemption_policy, "Never"))
        return is_default ? PREEMPTION_DECLINED : PREEMPTION_NO;

    /* It frees no device of a claim, which may be what is lacking. Its message ends with why its
     * last try came to nothing. */
    bool is_doubtful = pod->claims.len || pod_was_refused_for(pod, "preemption: 0/");
    return is_default && !is_doubtful && !pod->is_abridged ? at_best : PREEMPTION_UNKNOWN;
}
