/* What a pod belongs to, told from the pod alone. */
#ifndef MODEL_WORKLOAD_H
#define MODEL_WORKLOAD_H

#include "model/object.h"

struct workload {
    struct str kind, name;
};

/* Its controller; the Deployment behind a ReplicaSet; or the pod itself, if nothing owns it. */
struct workload workload_of(const struct pod *pod);

#endif
