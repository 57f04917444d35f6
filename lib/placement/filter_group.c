/* A batch scheduler places a pod only with its group, and when its queue allows. Unless the
 * question has weighed those, they may not pass for a yes. */
#include "model/pod_group.h"
#include "placement/filter.h"

/* Kubernetes' own gangs are never weighed. */
static bool names_unweighed_group(const struct pod_info *info)
{
    const struct pod_constraints *spec = pod_constraints(info->pod);
    return spec->has_workload_ref || spec->has_scheduling_group ||
           (!info->is_group_judged && pod_group_of(info->pod).name.len);
}

static const void *prepare(struct whatif *whatif, struct arena *arena, const struct pod_info *info)
{
    (void)whatif, (void)arena;
    return names_unweighed_group(info) ||
                   (!info->is_group_judged && pod_has_batch_scheduler(info->pod))
               ? info->pod
               : NULL;
}

/* `fit` asks for room, which a manifest's group does not change. */
static void check(struct cycle *cycle)
{
    if (names_unweighed_group(cycle->attempt.pod) && cycle->attempt.pod->origin == FROM_CLUSTER)
        CYCLE_DOUBT(cycle, STR("the pod's group and its queue were not checked"));
    else
        CYCLE_CAVEAT(cycle, STR("queues and pod groups"));
}

static void sign(struct whatif *whatif, const struct pod_info *info, struct buf *signature)
{
    (void)whatif;
    buf_format(signature, "%d%d%d%d", names_unweighed_group(info),
               pod_has_batch_scheduler(info->pod), info->is_group_judged, info->origin);
}

static const struct needs needs = {.annotations = pod_group_keys};

const struct filter_plugin filter_group = {check, .sign = sign, .prepare = prepare,
                                           .needs = &needs};
