#include "workload/roster.h"

static struct gang *add_gang(struct roster *roster, struct gang *gang)
{
    map_put(&roster->by_key[gang->system], pod_key(roster->arena, gang->namespace, gang->name),
            gang);
    return *VEC_PUSH(roster->arena, &roster->gangs, gang);
}

static struct gang *find_gang(const struct roster *roster, struct pod_group group,
                              struct str namespace)
{
    struct arena scratch = {0};
    struct gang *gang =
        map_get(&roster->by_key[group.system], pod_key(&scratch, namespace, group.name));
    arena_free(&scratch);
    return gang;
}

struct gang *roster_gang(struct roster *roster, enum gang_system system, const struct meta *object)
{
    struct gang *gang =
        find_gang(roster, (struct pod_group){system, object->name}, object->namespace);
    return gang ? gang : add_gang(roster, gang_of_object(roster->arena, system, object));
}

/* NULL if the pod is in none. */
static struct gang *gang_of_pod(struct roster *roster, const struct pod *pod)
{
    struct pod_group group = pod_group_of(pod);
    struct gang *gang = group.name.len ? find_gang(roster, group, pod->meta.namespace) : NULL;
    if (gang || group.name.len == 0)
        return gang;
    const struct unstructured *object = snapshot_object(
        roster->snapshot, pod_group_lists[group.system].name, pod->meta.namespace, group.name);
    if (object)
        return roster_gang(roster, group.system, &object->meta);
    gang = gang_without_object(roster->arena, roster->snapshot, pod);
    return gang ? add_gang(roster, gang) : NULL;
}

/* Either list may be long, and then the other is short. */
void roster_join(struct roster *roster, struct gang *gang, struct job *job)
{
    bool is_in = false;
    for (size_t i = 0; i < MIN(job->gangs.len, gang->jobs.len); i++)
        is_in |= job->gangs.items[i] == gang || gang->jobs.items[i] == job;
    if (is_in)
        return;
    VEC_PUSH(roster->arena, &job->gangs, gang);
    VEC_PUSH(roster->arena, &gang->jobs, job);
}

static void add_member(struct roster *roster, struct gang *gang, const struct pod *pod)
{
    VEC_PUSH(roster->arena, &gang->members, pod);
    gang->placed += pod->node_name.len > 0;
}

/* The PodGroup that its controller will make. */
static struct gang *gang_to_come(struct roster *roster, const struct job *job)
{
    const struct pod *pod = job->pods.len ? job->pods.items[0] : job->missing.items[0].pod;
    struct gang *gang = ARENA_NEW(roster->arena, struct gang);
    *gang = (struct gang){pod_has_kai_scheduler(pod) ? GANG_KAI : GANG_VOLCANO, job->namespace,
                          .queue = job->queue};
    FOR_EACH (const struct pod *const, member, job->pods)
        add_member(roster, gang, *member);
    return gang;
}

void roster_enrol(struct roster *roster, struct job *job, struct amount min_members)
{
    FOR_EACH (const struct pod *const, pod, job->pods) {
        struct gang *gang = gang_of_pod(roster, *pod);
        if (!gang)
            continue;
        add_member(roster, gang, *pod);
        roster_join(roster, gang, job);
    }
    FOR_EACH (const struct pod_set, set, job->missing) {
        struct gang *gang = gang_of_pod(roster, set->pod);
        if (gang)
            roster_join(roster, gang, job);
    }
    VEC_SORT(&job->gangs, gang_compare);
    if (!min_members.known || job->gangs.len > 1 || job->pods.len + job->missing.len == 0)
        return;
    if (job->gangs.len == 0)
        roster_join(roster, gang_to_come(roster, job), job);
    struct gang *gang = job->gangs.items[0];
    if (!gang->object && !gang->is_absent)
        gang->min_members = amount_or(gang->min_members, min_members);
}

void roster_free(struct roster *roster)
{
    for (enum gang_system system = 0; system < GANG_SYSTEM_COUNT; system++)
        map_free(&roster->by_key[system]);
}
