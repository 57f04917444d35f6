#include "workload/job.h"

enum job_state job_state(const struct job *job)
{
    if (job->are_pods_unread)
        return JOB_UNKNOWN;
    if (job->placed == 0)
        return JOB_WAITING;
    return job->missing.len || job->placed < (int64_t)job->pods.len ? JOB_PARTIAL : JOB_RUNNING;
}

const char *job_state_name(enum job_state state)
{
    static const char *const names[JOB_UNKNOWN + 1] = {
        [JOB_WAITING] = "waiting", [JOB_PARTIAL] = "partial", [JOB_RUNNING] = "running"};
    return names[state];
}

struct amount job_placed(const struct job *job)
{
    return job->are_pods_unread ? AMOUNT_UNKNOWN : amount_of(job->placed);
}

bool job_is_bare_pod(const struct job *job, const struct pod *pod)
{
    return str_is(job->owner.kind, "Pod") && str_equal(job->owner.name, pod->meta.name);
}

const struct gang *job_gang_of(const struct job *job, const struct pod *pod)
{
    struct pod_group group = pod_group_of(pod);
    const struct gang *named = &(struct gang){group.system, .name = group.name};
    struct gang *const *found =
        job->gangs.len == 1 ? job->gangs.items : VEC_FIND(job->gangs, &named, gang_compare);
    return found ? *found : NULL;
}

pod_set_list job_unplaced(struct arena *arena, const struct job *job)
{
    pod_set_list sets = {0};
    FOR_EACH (const struct pod *const, pod, job->pods)
        if ((*pod)->node_name.len == 0)
            VEC_PUSH(arena, &sets, (struct pod_set){.pod = *pod, .count = 1});
    VEC_PUSH_ALL(arena, &sets, job->missing);
    return sets;
}

struct str job_marking(const struct job *job, const char *key)
{
    struct str value =
        meta_marking(&(struct meta){.labels = job->labels, .annotations = job->annotations}, key);
    for (size_t i = 0; i < job->pods.len && !value.len; i++)
        value = meta_marking(&job->pods.items[i]->meta, key);
    for (size_t i = 0; i < job->missing.len && !value.len; i++)
        value = meta_marking(&job->missing.items[i].pod->meta, key);
    return value;
}

bool job_kind_is_called(const struct job *job, struct str word)
{
    if (job->kind)
        return workload_kind_is_called(job->kind, word);
    struct str kind = job->owner.kind;
    str_cut(word, '.', &word, NULL);
    return str_equal_ignoring_case(word, kind) ||
           (word.len && ascii_lower(word.ptr[word.len - 1]) == 's' &&
            str_equal_ignoring_case(str_slice(word, 0, word.len - 1), kind)) ||
           (str_is(kind, "Pod") && str_equal_ignoring_case(word, STR("po")));
}

bool job_has_namesake_kind(const struct job *job)
{
    return job->kind && job->kind != workload_kind_of(STR(""), job->owner.kind);
}

struct str job_short_key(struct arena *arena, const struct job *job)
{
    struct str kind =
        job_has_namesake_kind(job) ? str_from(job->kind->short_names[0]) : job->owner.kind;
    return str_format(arena, "%s/%.*s", str_lower(arena, kind).ptr, STR_ARG(job->owner.name));
}

struct str job_key(struct arena *arena, const struct job *job)
{
    return pod_key(arena, job->namespace, job_short_key(arena, job));
}
