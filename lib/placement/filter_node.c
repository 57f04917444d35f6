/* What a node is, whatever runs on it: its state, name, labels and taints. */
#include "model/eligibility.h"
#include "placement/filter.h"

static void check_ready(struct cycle *cycle)
{
    const struct attempt *attempt = &cycle->attempt;
    if (!node_is_ready(attempt->node->node))
        CYCLE_REJECT(cycle, OBSTACLE_UNREADY, STR("it is not ready"));
    else if (attempt->pod->needs_gpu && attempt->node->gpus && attempt->node->gpus->gpus_are_down)
        CYCLE_REJECT(cycle, OBSTACLE_UNREADY, STR("its GPUs are not up"));
}

static bool is_cordoned(const struct attempt *attempt)
{
    return attempt->node->node->unschedulable && !pod_tolerates_cordon(attempt->pod->pod);
}

static void check_cordon(struct cycle *cycle)
{
    if (is_cordoned(&cycle->attempt))
        CYCLE_REJECT(cycle, OBSTACLE_CORDON, STR("it is cordoned"));
}

static void check_taints(struct cycle *cycle)
{
    const struct attempt *attempt = &cycle->attempt;
    /* The taints that mirror those states would only say the same again. */
    const char *const *mirrors = !node_is_ready(attempt->node->node) || is_cordoned(attempt)
                                     ? PATTERNS("node.kubernetes.io/*")
                                     : NULL;
    const struct taint *taint = untolerated_taint(attempt->pod->pod, attempt->node->node, mirrors);
    if (taint)
        CYCLE_REJECT(cycle, OBSTACLE_TAINT, taint_objection(cycle->arena, taint));
}

static void sign_tolerations(struct whatif *whatif, const struct pod_info *info,
                             struct buf *signature)
{
    (void)whatif;
    struct pod_constraints read = {.tolerations = pod_constraints(info->pod)->tolerations};
    sign_fields(signature, &(struct pod){.constraints = &read});
}

/* kube-scheduler's NodeName and NodeAffinity. */
static void check_affinity(struct cycle *cycle)
{
    const struct pod *pod = cycle->attempt.pod->pod;
    const struct node *node = cycle->attempt.node->node;
    if (!pod_selects_node(pod, node) ||
        (pod->node_name.len && !str_equal(pod->node_name, node->meta.name)))
        CYCLE_REJECT(cycle, OBSTACLE_SPEC,
                     eligibility_objections(cycle->arena, pod, node, NULL).items[0]);
}

static void sign_affinity(struct whatif *whatif, const struct pod_info *info, struct buf *signature)
{
    (void)whatif;
    const struct pod_constraints *all = pod_constraints(info->pod);
    struct pod_constraints read = {all->node_selector, .node_affinity = all->node_affinity};
    sign_fields(signature, &(struct pod){.node_name = info->pod->node_name, .constraints = &read});
}

const struct filter_plugin filter_node_ready = {check_ready, .cause = "not-ready"};
const struct filter_plugin filter_node_unschedulable = {check_cordon, "cordon",
                                                        .sign = sign_tolerations};
const struct filter_plugin filter_node_affinity = {check_affinity, "constraint",
                                                   .sign = sign_affinity};
const struct filter_plugin filter_taints = {check_taints, "constraint", .sign = sign_tolerations};
