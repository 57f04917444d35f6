#include "question/pods.h"

#include "placement/pod_info.h"

/* As the first scheme that could serve the pod reads it. */
static void read_request(struct arena *arena, const struct cluster *cluster,
                         struct waiting_pod *waiting)
{
    struct ledger scratch = {0};
    struct cluster copy = cluster_copy(cluster, &scratch);
    const struct pod_info *info = pod_info_read(&copy, waiting->pod, FROM_CLUSTER);
    if (info->schemes.len) {
        waiting->request =
            str_copy(arena, scheme_request_text(&scratch.arena, info->schemes.items));
        waiting->brief_request =
            str_copy(arena, scheme_request_brief(&scratch.arena, info->schemes.items));
    }
    ledger_free(&scratch);
}

void ask_pods(struct answer *answer)
{
    FOR_EACH (const struct cluster *const, cluster, answer->clusters)
        FOR_EACH (struct waiting_pod, waiting, answer->view.waiting)
            if (waiting->snapshot == (*cluster)->common.snapshot && !waiting->pod->meta.defect.len)
                read_request(answer->arena, *cluster, waiting);
}
