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

static void check_cordon(struct cycle *cycle)
{
    static const struct taint cordon = {STR_INIT("node.kubernetes.io/unschedulable"),
                                        .effect = STR_INIT("NoSchedule")};
    if (cycle->attempt.node->node->unschedulable &&
        !pod_tolerates(cycle->attempt.pod->pod, &cordon))
        CYCLE_REJECT(cycle, OBSTACLE_CORDON, STR("it is cordoned"));
}

/* kube-scheduler's NodeName, NodeAffinity and TaintToleration. */
static void check_constraints(struct cycle *cycle)
{
    const struct attempt *attempt = &cycle->attempt;
    /* The taints that mirror those states would only say the same again. */
    const char *const *mirrors = attempt->obstacles & (OBSTACLE_UNREADY | OBSTACLE_CORDON)
                                     ? PATTERNS("node.kubernetes.io/*")
                                     : NULL;
    str_list objections =
        eligibility_objections(cycle->arena, attempt->pod->pod, attempt->node->node, mirrors);
    FOR_EACH (const struct str, objection, objections)
        CYCLE_REJECT(cycle, OBSTACLE_SPEC, *objection);
}

const struct filter_plugin filter_node_ready = {check_ready, .cause = "not-ready"};
const struct filter_plugin filter_node_unschedulable = {check_cordon, .cause = "cordon"};
const struct filter_plugin filter_node_constraints = {check_constraints, .cause = "constraint"};
