#include "model/pod_group.h"

const char *const pod_group_keys[] = {
    "scheduling.k8s.io/group-name",
    "scheduling.volcano.sh/group-name",
    "pod-group-name",
    "gang.scheduling.koordinator.sh/name",
    "scheduling.x-k8s.io/pod-group",
    "pod-group.scheduling.sigs.k8s.io",
    "pod-group.scheduling.sigs.k8s.io/name",
    NULL,
};

struct str pod_group_name(const struct pod *pod)
{
    struct str name = {0};
    for (const char *const *key = pod_group_keys; *key && !name.len; key++)
        name = str_or(pairs_get(pod->meta.annotations, str_from(*key)),
                      pairs_get(pod->meta.labels, str_from(*key)));
    return name;
}

bool pod_has_batch_scheduler(const struct pod *pod)
{
    return str_matches_any(pod->scheduler_name,
                           PATTERNS("volcano*", "kai-*", "runai-*", "yunikorn*"));
}
