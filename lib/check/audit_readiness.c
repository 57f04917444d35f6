/* Nodes that are not ready: to Kubernetes, for want of GPUs, or only to the cluster autoscaler. */
#include "account/evidence.h"
#include "check/audit.h"
#include "scheme/gpu_labels.h"
#include "text/timestamp.h"
#include "text/units.h"

static const char *clause_with_time(const struct audit *audit, const char *lead, int64_t time)
{
    return time ? str_format(audit->scratch, "%s %s", lead,
                             timestamp_format(audit->scratch, time).ptr)
                      .ptr
                : "";
}

static void report_unready(struct audit *audit, const struct node *node)
{
    const struct condition *ready = condition_find(node->conditions, "Ready");
    struct str evidence = STR("it has no Ready condition");
    if (ready)
        evidence =
            str_format(audit->scratch, "its Ready condition is %.*s%s%s%.*s",
                       STR_ARG(ready->status), clause_with_time(audit, " since", ready->changed_at),
                       ready->reason.len ? ": " : "", STR_ARG(ready->reason));
    struct finding *finding =
        audit_add(audit, FINDING_NODE_NOT_READY, node->meta.name, NULL, "%s", evidence.ptr);
    audit_demote_if_starting(audit, finding, node);
}

/* Labels that tell why a node offers no GPU. */
static const struct known_fault {
    const char *label, *value; /* the value is a pattern */
    const char *meaning, *cure;
} known_faults[] = {
    {"nvidia.com/gpu.product", "*-MIG-INVALID", "its MIG layout does not suit the strategy single",
     "Set the device plugin's MIG strategy to mixed, and have pods ask for nvidia.com/mig-PROFILE. "
     "Or cut all cards of the node into the same profile."},
    {"nvidia.com/mig.config.state", "failed", "its MIG layout could not be applied",
     "Read the log of the MIG manager on the node. The layout in the label nvidia.com/mig.config "
     "may not suit the card, or a process may still be using it."},
    {"nvidia.com/gpu-driver-upgrade-state", "upgrade-failed", "the upgrade of its driver failed",
     "Read the log of the driver's pod on the node. Once the cause is mended, set the label to "
     "upgrade-required."},
    {"nvidia.com/gpu.deploy.operands", "false", "the GPU Operator was told to leave it alone",
     "Remove that label, unless the node's GPUs are meant to stay out of the cluster."},
    {"nvidia.com/gpu.deploy.device-plugin", "paused-*",
     "the GPU Operator has paused its device plugin",
     "Wait for the change of its MIG layout or driver to end. If that is stuck, read the log of "
     "the MIG manager or the driver's pod on the node."},
    {"nvidia.com/gpu.workload.config", "vm-*", "its GPUs are meant for virtual machines",
     "Check the sandbox device plugin, and the VFIO or vGPU manager on the node. To give the GPUs "
     "to containers, set the label to container."},
    {"nvidia.com/gpu.deploy.device-plugin", "false", "the GPU Operator runs no device plugin there",
     "Set that label to true, unless another plugin is meant to serve the node. Then see why that "
     "one does not."},
};

static const struct known_fault *known_fault_of(const struct node *node)
{
    for (size_t i = 0; i < COUNT_OF(known_faults); i++)
        if (str_matches(pairs_get(node->meta.labels, str_from(known_faults[i].label)),
                        known_faults[i].value))
            return &known_faults[i];
    return NULL;
}

static void report_no_gpus(struct audit *audit, const struct node *node, struct str evidence)
{
    const struct known_fault *fault = known_fault_of(node);
    if (fault)
        evidence = str_format(audit->scratch, "%.*s; by its label %s, %s", STR_ARG(evidence),
                              fault->label, fault->meaning);
    str_list others = evidence_candidates(audit->scratch, audit->cluster->common.vendors, node);
    if (others.len && !fault)
        evidence =
            str_format(audit->scratch, "%.*s, unless %s is one, which --resource would count",
                       STR_ARG(evidence), format_some(audit->scratch, others).ptr);
    struct finding *finding = audit_add(
        audit, FINDING_GPU_NOT_READY, node->meta.name, NULL, "%.*s%s%s", STR_ARG(evidence),
        clause_with_time(audit, "; it was created at", node->meta.created_at),
        node->unschedulable ? "; it is cordoned" : "");
    finding->cure = fault ? fault->cure : NULL;
    audit_demote_if_starting(audit, finding, node);
}

/* Of a node that is not Ready, nothing else is to be expected. */
static void check_gpus_up(struct audit *audit)
{
    FOR_EACH (const struct notice, notice, audit->ledger->notices) {
        const struct node *node = snapshot_node(audit->snapshot, notice->node);
        if (notice->code == NOTICE_GPU_NOT_READY && node && node_is_ready(node))
            report_no_gpus(audit, node, notice->message);
    }
}

/* A node that the ledger lacks has a label that says "false", which the autoscaler does not read.
 */
static void check_autoscaler_rule(struct audit *audit, const struct node *node)
{
    const struct gpu_node *entry = map_get(&audit->nodes_by_name, node->meta.name);
    const struct pair *label = autoscaler_awaited_label(node);
    if (!label || (entry && (!entry->scheme || entry->gpus_are_down)))
        return;
    if (entry)
        audit_add(audit, FINDING_AUTOSCALER_UNREADY, node->meta.name, NULL,
                  "it has the label %.*s, and its GPUs work through %s, under no resource name "
                  "that the autoscaler knows",
                  STR_ARG(label->key), entry->scheme);
    else if (str_is(label->value, "false"))
        audit_add(audit, FINDING_AUTOSCALER_UNREADY, node->meta.name, NULL,
                  "it has no GPU, and the autoscaler takes even %.*s=false to promise one",
                  STR_ARG(label->key));
}

void audit_readiness(struct audit *audit)
{
    FOR_EACH (const struct gpu_node, node, audit->ledger->nodes)
        if (node->node && !node_is_ready(node->node))
            report_unready(audit, node->node);
    check_gpus_up(audit);

    MAP_FOR_EACH (const struct node, node, &audit->snapshot->objects[KIND_NODE])
        check_autoscaler_rule(audit, node);
}
