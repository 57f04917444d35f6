#include "question/pods.h"

#include "placement/pod_info.h"

/* As the first scheme that could serve the pod reads it. */
static void read_request(struct arena *arena, const struct cluster *cluster,
                         struct waiting_pod *waiting)
{
    const struct pod_info *info = pod_info_read(cluster, waiting->pod, FROM_CLUSTER);
    struct arena *scratch = cluster->common.arena;
    if (info->schemes.len) {
        waiting->request = str_copy(arena, scheme_request_text(scratch, info->schemes.items));
        waiting->brief_request =
            str_copy(arena, scheme_request_brief(scratch, info->schemes.items));
    }
}

void ask_pods(struct answer *answer)
{
    FOR_EACH (const struct cluster *const, cluster, answer->clusters) {
        struct ledger scratch = {0};
        struct cluster copy = cluster_copy(*cluster, &scratch);
        FOR_EACH (struct waiting_pod, waiting, answer->view.waiting)
            if (waiting->snapshot == copy.common.snapshot && !waiting->pod->meta.defect.len)
                read_request(answer->arena, &copy, waiting);
        ledger_free(&scratch);
    }
}
