/* The gang or queue that a pod names for its batch scheduler. */
#ifndef MODEL_POD_GROUP_H
#define MODEL_POD_GROUP_H

#include "model/needs.h"

/* Of Volcano, KAI, Koordinator and scheduler-plugins. Each may be a label or an annotation. */
extern const char *const pod_group_keys[];

/* Empty if it names none. */
struct str pod_group_name(const struct pod *pod);

bool pod_has_batch_scheduler(const struct pod *pod);

#endif
