#include "room/backlog.h"

#include "admission/quota.h"
#include "model/pod_group.h"

struct waiter {
    const struct pod *pod;

    /* Worked out on first use. */
    const struct pod_info *info;
    bool is_tried;
    const struct node_info *open_node; /* one that has room for it now */
};

static int compare_turn(const struct pod *a, const struct pod *b, int64_t b_created_at)
{
    int order = COMPARE(pod_constraints(b)->priority, pod_constraints(a)->priority);
    return order ? order : COMPARE(a->meta.created_at, b_created_at);
}

int pod_compare_turns(const struct pod *a, const struct pod *b)
{
    return compare_turn(a, b, b->meta.created_at);
}

static int compare_waiters(const void *a, const void *b)
{
    const struct waiter *first = a, *second = b;
    int order = pod_compare_turns(first->pod, second->pod);
    return order ? order : meta_compare(&first->pod->meta, &second->pod->meta);
}

struct backlog backlog_open(struct whatif *whatif, struct effort *effort)
{
    struct backlog backlog = {whatif, .effort = effort};
    MAP_FOR_EACH (const struct pod, pod, &whatif->snapshot->objects[KIND_POD])
        if (pod->node_name.len == 0 && pod_charged_node(pod).len == 0 && !pod_is_terminating(pod))
            VEC_PUSH(whatif->arena, &backlog.waiters, (struct waiter){.pod = pod});
    VEC_SORT(&backlog.waiters, compare_waiters);
    return backlog;
}

static const struct pod_info *info_of(struct backlog *backlog, struct waiter *waiter)
{
    if (!waiter->info) {
        backlog->effort->spent += EFFORT_TO_READ;
        waiter->info = whatif_pod(backlog->whatif, waiter->pod);
    }
    return waiter->info;
}

void backlog_drop(struct backlog *backlog, pod_list served)
{
    FOR_EACH (const struct pod *const, pod, served)
        VEC_KEEP(struct waiter, waiter, &backlog->waiters, waiter->pod != *pod);
}

struct backlog backlog_for_node(struct backlog *backlog, struct node_info *node)
{
    struct whatif *whatif = backlog->whatif;
    struct backlog suitors = {whatif, .effort = backlog->effort};
    FOR_EACH (struct waiter, waiter, backlog->waiters) {
        backlog->effort->spent++;
        struct attempt attempt = schedule_try(whatif, node, info_of(backlog, waiter), NULL);
        if (!(attempt.obstacles & OBSTACLES_FIRM))
            VEC_PUSH(whatif->arena, &suitors.waiters, *waiter);
    }
    return suitors;
}

pod_list backlog_pods(struct arena *arena, struct backlog backlog)
{
    pod_list pods = {0};
    FOR_EACH (const struct waiter, waiter, backlog.waiters)
        VEC_PUSH(arena, &pods, waiter->pod);
    return pods;
}

/* Only the node at hand has been changed, so what is found for the others can be kept. */
static bool fits_elsewhere(struct backlog *backlog, struct waiter *waiter,
                           const struct node_info *node)
{
    if (waiter->open_node && waiter->open_node != node)
        return true;
    if (waiter->is_tried)
        return false;
    waiter->is_tried = true;
    FOR_EACH (struct node_info, other, backlog->whatif->gpu_nodes) {
        backlog->effort->spent++;
        struct attempt attempt = schedule_try(backlog->whatif, other, waiter->info, NULL);
        if (other != node && !(attempt.obstacles & ~(unsigned)OBSTACLE_UNCHECKED)) {
            waiter->open_node = other;
            return true;
        }
    }
    return false;
}

/* A pod that is nominated for one node takes any other that comes free sooner. */
static bool would_try(struct backlog *backlog, struct waiter *waiter, const struct bid *bid)
{
    return waiter->pod != bid->served && pod_constraints(waiter->pod)->gates.len == 0 &&
           !scheme_quota_is_spent(info_of(backlog, waiter));
}

static bool is_refused(struct whatif *whatif, const struct bid *bid)
{
    return schedule_try(whatif, bid->node, bid->pod, NULL).obstacles & ~(unsigned)OBSTACLE_LOCK;
}

struct rival backlog_rival(struct backlog *backlog, struct bid bid)
{
    struct whatif *whatif = backlog->whatif;
    struct rival rival = {0};
    size_t start = whatif_mark(whatif);
    FOR_EACH (struct waiter, waiter, backlog->waiters) {
        if (rival.pod || !effort_is_left(backlog->effort) ||
            (!bid.comes_last && compare_turn(waiter->pod, bid.pod->pod, bid.created_at) >= 0))
            break;
        backlog->effort->spent++;
        if (!would_try(backlog, waiter, &bid))
            continue;
        size_t mark = whatif_mark(whatif);
        struct attempt attempt = schedule_add(whatif, bid.node, waiter->info, NULL);
        bool is_added = attempt.obstacles == 0;
        if (is_added ? !is_refused(whatif, &bid)
                     : !waiter->info->needs_gpu || attempt_outcome(&attempt) == OUTCOME_REFUSED)
            continue;
        whatif_undo(whatif, mark);
        if (!bid.is_for_later || !fits_elsewhere(backlog, waiter, bid.node))
            rival = (struct rival){waiter->pod, is_added};
    }
    whatif_undo(whatif, start);
    return rival;
}

/* A scheme's own quota is charged what its scheduler has booked. */
static bool lacks_quota_held_by(const struct pod_info *waiting, const struct pod *pod)
{
    FOR_EACH (const struct scheme_request, request, waiting->schemes)
        if (allowance_is_spent(scheme_allowance(&request->demand, (admission_list){0})) &&
            marks_pod(&(struct marks){.annotations = request->demand.handle->scheme->bookings},
                      pod))
            return true;
    return false;
}

/* Where Kueue admits pods one by one, a replacement has to queue again. */
static struct str kueue_queue(const struct pod *pod)
{
    return pairs_get(pod->meta.labels, STR(KUEUE_QUEUE_LABEL));
}

bool backlog_wants_quota_of(struct backlog *backlog, const struct pod *pod)
{
    struct str name = kueue_queue(pod);
    bool is_limited = backlog->whatif->quotas.len;
    FOR_EACH (struct waiter, waiter, backlog->waiters) {
        if ((name.len == 0 && !is_limited) || compare_turn(waiter->pod, pod, CREATED_LAST) > 0)
            break;
        backlog->effort->spent++;
        if (!str_equal(waiter->pod->meta.namespace, pod->meta.namespace))
            continue;
        if (pod_constraints(waiter->pod)->gates.len
                ? name.len && str_equal(name, kueue_queue(waiter->pod))
                : is_limited && lacks_quota_held_by(info_of(backlog, waiter), pod))
            return true;
    }
    return false;
}
