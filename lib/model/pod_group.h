/* The gang or queue that a pod names for its batch scheduler. */
#ifndef MODEL_POD_GROUP_H
#define MODEL_POD_GROUP_H

#include "model/needs.h"

#define KUEUE_QUEUE_LABEL "kueue.x-k8s.io/queue-name"
#define KAI_QUEUE_LABEL "kai.scheduler/queue"
#define KAI_PREEMPTIBILITY "kai.scheduler/preemptibility"
#define VOLCANO_GROUP_KEYS "scheduling.k8s.io/group-name", "scheduling.volcano.sh/group-name"

enum gang_system {
    GANG_VOLCANO,
    GANG_KAI,
    GANG_COSCHEDULING, /* of scheduler-plugins */
    GANG_KOORDINATOR,
    GANG_SYSTEM_COUNT,
};

/* Those of all systems. Each may be a label or an annotation. */
extern const char *const pod_group_keys[];

struct pod_group {
    enum gang_system system;
    struct str name; /* empty if it names none */
};

struct pod_group pod_group_of(const struct pod *pod);

/* To tell pods that ask alike. A scheduler may make a group for each pod, and a rule that minds the
 * group's name says so itself. */
pair_list annotations_but_groups(struct arena *arena, const struct pod *pod);

bool pod_has_volcano_scheduler(const struct pod *pod);
bool pod_has_kai_scheduler(const struct pod *pod);
bool pod_has_batch_scheduler(const struct pod *pod); /* one of those, or YuniKorn */

#endif
