/* Whether a scheme that serves the pod offers the node's GPUs, and its scheduler would see to it.
 */
#include "model/gaps.h"
#include "placement/filter.h"

static void reject_unserved(struct cycle *cycle)
{
    const struct gpu_node *gpus = cycle->attempt.node->gpus;
    const struct scheme_request *claims = cycle->attempt.pod->claims;
    if (claims && claims->demand.needs_no_card && cycle->attempt.pod->schemes.len == 1 &&
        cycle->attempt.pod->schemes.items[0].rule == claims->rule)
        CYCLE_REJECT(cycle, OBSTACLE_UNSIZED,
                     STR("it lists no GPU, but devices that are not its own may serve the pod"));
    else if (!gpus)
        CYCLE_REJECT(cycle, OBSTACLE_KIND, STR("it has no GPUs"));
    else if (gpus->scheme)
        CYCLE_REJECT(
            cycle, OBSTACLE_KIND,
            str_format(cycle->arena, "its GPUs are offered in another way (%s)", gpus->scheme));
    else if (gpus->gpus_are_down)
        cycle->attempt.obstacles |= OBSTACLE_KIND; /* node_ready has given the reason */
    else
        CYCLE_REJECT(cycle, OBSTACLE_UNSIZED, STR("its GPUs could not be read"));
}

static void check_scheme(struct cycle *cycle)
{
    const struct scheme_request *request = cycle->attempt.request;
    if (!request) {
        if (cycle->attempt.pod->needs_gpu)
            reject_unserved(cycle);
        return;
    }
    if (cycle->not_checked)
        gaps_add(cycle->whatif->arena, cycle->not_checked, request->demand.not_checked);
    const struct gpu_node *node = cycle->attempt.cards->node;
    if (request->rule->missed_scheduler &&
        request->rule->missed_scheduler(&request->demand, node).len)
        CYCLE_REJECT(cycle, OBSTACLE_MISSED,
                     str_format(cycle->arena, "its GPUs need the scheduler of %s", node->scheme));
}

static void sign_schemes(const struct pod_info *pod, struct buf *signature)
{
    FOR_EACH (const struct scheme_request, request, pod->schemes)
        buf_format(signature, "%s %zu %.*s", request->demand.handle->scheme->name,
                   request->demand.likeness.len, STR_ARG(request->demand.likeness));
}

/* A lock is gone within moments, so it says nothing of pods and nodes that are yet to be made. */
static void check_lock(struct cycle *cycle)
{
    const struct scheme_request *request = cycle->attempt.request;
    if (!request || !request->rule->lock || request->demand.is_manifest ||
        cycle->attempt.node->model)
        return;
    struct node_lock lock = request->rule->lock(request->demand.handle, cycle->attempt.cards->node);
    if (lock.holds)
        CYCLE_REJECT(cycle, OBSTACLE_LOCK, lock.text);
}

const struct filter_plugin filter_scheme = {check_scheme, .sign = sign_schemes};
const struct filter_plugin filter_node_lock = {check_lock, .cause = "lock"};
