#include "model/pod_group.h"

#define KAI_KEYS "pod-group-name"
#define COSCHEDULING_KEYS "scheduling.x-k8s.io/pod-group"
#define KOORDINATOR_KEYS                                                                           \
    "pod-group.scheduling.sigs.k8s.io", "pod-group.scheduling.sigs.k8s.io/name",                   \
        "gang.scheduling.koordinator.sh/name"

static const char *const *const keys[GANG_SYSTEM_COUNT] = {
    [GANG_VOLCANO] = PATTERNS(VOLCANO_GROUP_KEYS),
    [GANG_KAI] = PATTERNS(KAI_KEYS),
    [GANG_COSCHEDULING] = PATTERNS(COSCHEDULING_KEYS),
    [GANG_KOORDINATOR] = PATTERNS(KOORDINATOR_KEYS),
};

const char *const pod_group_keys[] = {VOLCANO_GROUP_KEYS, KAI_KEYS, COSCHEDULING_KEYS,
                                      KOORDINATOR_KEYS, NULL};

struct pod_group pod_group_of(const struct pod *pod)
{
    for (enum gang_system system = 0; system < GANG_SYSTEM_COUNT; system++) {
        for (const char *const *key = keys[system]; *key; key++) {
            struct str name = meta_marking(&pod->meta, *key);
            if (name.len)
                return (struct pod_group){system, name};
        }
    }
    return (struct pod_group){0};
}

bool pod_has_volcano_scheduler(const struct pod *pod)
{
    return str_matches(pod->scheduler_name, "volcano*");
}

bool pod_has_kai_scheduler(const struct pod *pod)
{
    return str_matches_any(pod->scheduler_name, PATTERNS("kai-*", "runai-*"));
}

bool pod_has_batch_scheduler(const struct pod *pod)
{
    return pod_has_volcano_scheduler(pod) || pod_has_kai_scheduler(pod) ||
           str_matches(pod->scheduler_name, "yunikorn*");
}

pair_list annotations_but_groups(struct arena *arena, const struct pod *pod)
{
    pair_list annotations = {0};
    FOR_EACH (const struct pair, annotation, pod->meta.annotations)
        if (!str_matches_any(annotation->key, pod_group_keys))
            VEC_PUSH(arena, &annotations, *annotation);
    return annotations;
}
