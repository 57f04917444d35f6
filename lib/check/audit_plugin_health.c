/* Pods of device plugins that are failing. */
#include "base/buf.h"
#include "check/audit.h"
#include "model/startup.h"

#include <inttypes.h>

/* Empty if it is sound, or may yet come up. */
static struct str container_failure(struct arena *arena, const struct container_status *status)
{
    struct buf text = {0};
    if (status->waiting_reason.len &&
        !str_matches_any(status->waiting_reason, PATTERNS("ContainerCreating", "PodInitializing")))
        buf_format(&text, "is in %.*s", STR_ARG(status->waiting_reason));
    else if (status->has_terminated && status->exit_code)
        buf_format(&text, "has exited with status %" PRId64, status->exit_code);
    else
        return (struct str){0};

    if (status->restart_count > 0)
        buf_format(&text, " after %s",
                   format_count(arena, (size_t)status->restart_count, "restart").ptr);
    if (status->has_terminated_before && !status->has_terminated)
        buf_format(&text, "; it last exited with status %" PRId64, status->last_exit_code);
    if (status->last_reason.len && !status->has_terminated && !str_is(status->last_reason, "Error"))
        buf_format(&text, " (%.*s)", STR_ARG(status->last_reason));
    return buf_finish(&text, arena);
}

static void report_unhealthy(struct audit *audit, const struct pod *pod, struct str evidence)
{
    struct finding *finding =
        audit_add(audit, FINDING_PLUGIN_UNHEALTHY, pod->node_name, pod, "%.*s", STR_ARG(evidence));
    audit_demote_plugin(audit, finding);
}

static size_t report_failures(struct audit *audit, const struct pod *pod,
                              container_status_list statuses)
{
    size_t count = 0;
    FOR_EACH (const struct container_status, status, statuses) {
        struct str failure = container_failure(audit->scratch, status);
        count += failure.len > 0;
        if (failure.len)
            report_unhealthy(audit, pod,
                             str_format(audit->scratch, "its container %.*s %s",
                                        STR_ARG(status->name), failure.ptr));
    }
    return count;
}

/* With no failure to show, a pod is given as long to come up as a node is. */
static void check_health(struct audit *audit, const struct pod *pod, str_list *without_status)
{
    int64_t now = audit->snapshot->now;
    const struct pod_progress *progress = pod_progress(pod);
    if (report_failures(audit, pod, pod->init_statuses) +
            report_failures(audit, pod, progress->statuses) ||
        startup_is_under_way(pod->meta.created_at, now))
        return;
    const struct condition *ready = condition_find(progress->conditions, "Ready");
    if (str_is(pod->phase, "Pending") && pod->meta.created_at)
        report_unhealthy(audit, pod, STR("it is over 15 minutes old, and has not started"));
    else if (ready && str_is(ready->status, "False") && startup_is_overdue(ready->changed_at, now))
        report_unhealthy(audit, pod, STR("it has not been ready for over 15 minutes"));
    else if (progress->statuses.len == 0)
        VEC_PUSH(audit->scratch, without_status, pod->node_name);
}

/* Some manifests put the plugin on every node, where it fails for want of a GPU. */
static bool selects_its_nodes(const struct pod *pod)
{
    FOR_EACH (const struct pair, wanted, pod_constraints(pod)->node_selector)
        if (!str_matches_any(wanted->key, PATTERNS("*kubernetes.io/os", "*kubernetes.io/arch")))
            return true;
    return false;
}

/* A kubelet that is down no longer updates its pods. */
static bool is_due_to_run(const struct audit *audit, const struct pod *pod)
{
    if (pod->node_name.len == 0 || pod_is_terminating(pod))
        return false;
    bool is_on_gpu_node = map_get(&audit->nodes_by_name, pod->node_name);
    const struct node *node = snapshot_node(audit->snapshot, pod->node_name);
    return node ? node_is_ready(node) && (is_on_gpu_node || selects_its_nodes(pod))
                : is_on_gpu_node;
}

void audit_plugin_health(struct audit *audit)
{
    str_list without_status = {0};
    FOR_EACH (const struct plugin_pod, each, audit->plugin_pods)
        if (is_due_to_run(audit, each->pod))
            check_health(audit, each->pod, &without_status);
    audit_skip_nodes(audit, without_status,
                     STR("the device plugin's pod reports no state of its containers"));
}
