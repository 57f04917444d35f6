/* Whether a scheme that serves the pod offers the node's GPUs, and its scheduler would see to it.
 */
#include "placement/filter_scheme.h"

#include "model/gaps.h"
#include "model/pod_group.h"

static bool may_be_converted(const struct attempt *attempt)
{
    const struct scheme_handle *handle = attempt->node->scheme;
    return attempt->pod->origin == FROM_MANIFEST && handle && handle->scheme->rule->may_convert &&
           handle->scheme->rule->may_convert(handle, attempt->node->gpus, attempt->pod->pod);
}

static void reject_unserved(struct cycle *cycle)
{
    const struct gpu_node *gpus = cycle->attempt.node->gpus;
    if (pod_info_needs_no_card(cycle->attempt.pod))
        CYCLE_REJECT(cycle, OBSTACLE_UNSIZED,
                     STR("it lists no GPU, but devices that are not its own may serve the pod"));
    else if (!gpus)
        CYCLE_REJECT(cycle, OBSTACLE_KIND, STR("it has no GPUs"));
    else if (may_be_converted(&cycle->attempt))
        CYCLE_REJECT(cycle, OBSTACLE_UNSIZED,
                     STR("it takes claims, and a webhook may make one of the pod's limits"));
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
    FOR_EACH (const struct scheme_request, each, cycle->attempt.pod->schemes) {
        struct str bar = each->rule->bars_node
                             ? each->rule->bars_node(&each->demand, cycle->attempt.node->node)
                             : STR("");
        if (bar.len)
            CYCLE_REJECT(cycle, OBSTACLE_KIND, bar);
    }
    if (cycle->not_checked)
        gaps_add(cycle->whatif->arena, cycle->not_checked, request->demand.not_checked);
    const struct gpu_node *node = cycle->attempt.cards->node;
    if (request->rule->missed_scheduler &&
        request->rule->missed_scheduler(&request->demand, node).len)
        CYCLE_REJECT(cycle, OBSTACLE_MISSED,
                     str_format(cycle->arena, "its GPUs need the scheduler of %s", node->scheme));
}

/* A GPU's resource has a domain. */
static pair_list extended_resources(struct arena *arena, pair_list resources)
{
    pair_list extended = {0};
    FOR_EACH (const struct pair, resource, resources)
        if (str_has_any_of(resource->key, "/"))
            VEC_PUSH(arena, &extended, *resource);
    return extended;
}

container_list without_other_resources(struct arena *arena, container_list containers)
{
    container_list copies = {0};
    FOR_EACH (const struct container, container, containers) {
        struct container *copy = VEC_PUSH(arena, &copies, *container);
        copy->limits = extended_resources(arena, container->limits);
        copy->requests = extended_resources(arena, container->requests);
    }
    return copies;
}

void schemes_sign(struct whatif *whatif, const struct pod_info *info, struct buf *signature)
{
    struct arena *arena = &whatif->scratch;
    const struct pod *pod = info->pod;
    struct pod read = {
        .meta.annotations = annotations_but_groups(arena, pod),
        .scheduler_name = pod->scheduler_name,
        .containers = without_other_resources(arena, pod->containers),
        .init_containers = without_other_resources(arena, pod->init_containers),
        .overhead = extended_resources(arena, pod->overhead),
    };
    sign_fields(signature, &read);
    buf_add_char(signature, (char)info->origin);
    FOR_EACH (const struct scheme_request, request, info->schemes) {
        struct str likeness = request->demand.likeness;
        buf_add_text(signature, request->demand.handle->scheme->name);
        buf_add_char(signature, ' ');
        if (likeness.len)
            buf_format(signature, "%zu %.*s", likeness.len, STR_ARG(likeness));
    }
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

static void sign_lock(struct whatif *whatif, const struct pod_info *pod, struct buf *signature)
{
    (void)whatif;
    buf_add_char(signature, (char)pod->origin);
    FOR_EACH (const struct scheme_request, request, pod->schemes) {
        buf_add_text(signature, request->demand.handle->scheme->name);
        buf_add_char(signature, ',');
    }
}

const struct filter_plugin filter_scheme = {check_scheme, .sign = schemes_sign};
const struct filter_plugin filter_node_lock = {check_lock, "lock", .sign = sign_lock};
