/* Nodes whose kubelet has lately failed GPU pods that the scheduler sent there. */
#include "check/audit.h"
#include "text/units.h"

/* Such pods stay for weeks after their cause has gone. */
#define LATELY_SECONDS 3600

struct rejections {
    const struct pod *newest;
    size_t count;
};

void audit_rejections(struct audit *audit)
{
    struct map by_node = {0};
    object_list pods = snapshot_rejected_pods(audit->scratch, audit->snapshot);
    FOR_EACH (const struct meta *const, each, pods) {
        const struct pod *pod = (const struct pod *)*each;
        if (pod->meta.created_at < audit->snapshot->now - LATELY_SECONDS ||
            !cluster_scheme_for(audit->cluster, pod))
            continue;
        struct rejections *node = map_get(&by_node, pod->node_name);
        if (!node)
            map_put(&by_node, pod->node_name, node = ARENA_NEW(audit->scratch, struct rejections));
        if (!node->count++ || pod->meta.created_at > node->newest->meta.created_at)
            node->newest = pod;
    }
    MAP_FOR_EACH (const struct rejections, node, &by_node)
        audit_add(audit, FINDING_PODS_REJECTED, node->newest->node_name, NULL,
                  "it rejected %s in the last hour, the newest being %.*s (%.*s)",
                  format_count(audit->scratch, node->count, "GPU pod").ptr,
                  STR_ARG(node->newest->meta.key), STR_ARG(pod_progress(node->newest)->reason));
    map_free(&by_node);
}
