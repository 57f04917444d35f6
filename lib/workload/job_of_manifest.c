#include "workload/roster.h"

struct job *job_of_manifest(struct arena *arena, const struct snapshot *snapshot,
                            const struct workload_kind *kind, const struct meta *meta,
                            const struct workload *workload)
{
    struct job *job = ARENA_NEW(arena, struct job);
    *job = (struct job){
        .snapshot = snapshot,
        .namespace = meta->namespace,
        .owner = {kind ? str_from(kind->list.api_versions[0]) : STR("v1"),
                  kind ? str_from(kind->list.kind) : STR("Pod"), .name = meta->name},
        .kind = kind,
        .created_at = snapshot->now,
        .labels = meta->labels,
        .annotations = meta->annotations,
        .queue = workload->queue,
        .is_manifest = true,
        .wanted = amount_of(0),
        .is_suspended = workload->is_suspended,
    };
    FOR_EACH (const struct pod_set, set, workload->sets) {
        if (set->count == 0)
            continue;
        struct pod *pod = ARENA_NEW(arena, struct pod);
        *pod = *set->pod;
        pod->meta.namespace = job->namespace;
        VEC_PUSH(arena, &job->missing, (struct pod_set){set->name, pod, set->count});
        job->wanted.value += set->count;
    }
    struct roster roster = {arena, .snapshot = snapshot};
    roster_enrol(&roster, job, workload->min_members);
    roster_free(&roster);
    return job;
}
