#include "model/workload.h"

struct workload workload_of(const struct pod *pod)
{
    struct workload workload = {STR("Pod"), pod->meta.name};
    FOR_EACH (const struct owner, owner, pod->meta.owners)
        if (owner->is_controller || owner == pod->meta.owners.items)
            workload = (struct workload){owner->kind, owner->name};

    /* A Deployment names its ReplicaSets after itself and the hash that it labels their pods with.
     */
    struct str hash = pairs_get(pod->meta.labels, STR("pod-template-hash")), name = workload.name;
    if (str_is(workload.kind, "ReplicaSet") && hash.len && str_strip_suffix(&name, hash) &&
        str_strip_suffix(&name, STR("-")))
        return (struct workload){STR("Deployment"), name};
    return workload;
}
