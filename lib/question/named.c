#include "question/named.h"

#include "model/owners.h"

struct candidate {
    struct named named;
    struct str namespace, key;
};

typedef VEC(struct candidate) candidate_list;

bool job_name_parse(struct str text, struct job_name *name, struct err *err)
{
    struct str before = {0};
    *name = (struct job_name){.name = text};
    if (str_has_any_of(text, "/"))
        str_cut_last(text, '/', &before, &name->name);
    bool has_kind = str_cut(before, '/', &name->namespace, &name->kind);
    if (name->name.len && !str_has_any_of(name->kind, "/") && has_kind == (name->kind.len > 0))
        return true;
    return err_set(err, ERR_USAGE, "\"%.*s\" is not [NAMESPACE/]POD or [NAMESPACE/]KIND/NAME",
                   STR_ARG(text));
}

static bool is_word_for_pods(struct str word)
{
    return job_kind_is_called(&(struct job){.owner.kind = STR("Pod")}, word);
}

bool is_word_for_a_kind(struct str word)
{
    FOR_EACH (const struct workload_kind, kind, workload_kinds)
        if (workload_kind_is_called(kind, word))
            return true;
    return is_word_for_pods(word);
}

static bool is_within(struct job_name wanted, struct str namespace)
{
    return !wanted.namespace.len || str_equal(wanted.namespace, namespace);
}

static candidate_list pods_named(struct arena *arena, const struct snapshot *snapshot,
                                 struct job_name wanted)
{
    candidate_list found = {0};
    const struct map *stores[] = {&snapshot->objects[KIND_POD], &snapshot->rejected_pods};
    for (size_t i = 0; i < COUNT_OF(stores); i++)
        MAP_FOR_EACH (const struct pod, pod, stores[i])
            if (str_equal(pod->meta.name, wanted.name) && is_within(wanted, pod->meta.namespace))
                VEC_PUSH(arena, &found,
                         (struct candidate){{.pod = pod}, pod->meta.namespace, pod->meta.key});
    return found;
}

/* A Job of a CronJob, say, stands for the job that it is part of. */
static bool has_part_named(const struct job *job, struct job_name wanted)
{
    FOR_EACH (const struct meta *const, part, job->parts) {
        struct owner type = owner_of_object(*part);
        if (str_equal(type.name, wanted.name) &&
            workload_kind_is_called(workload_kind_of(type.api_version, type.kind), wanted.kind))
            return true;
    }
    return false;
}

static candidate_list jobs_named(struct arena *arena, const struct jobs *jobs,
                                 struct job_name wanted)
{
    candidate_list found = {0}, above = {0};
    FOR_EACH (struct job *const, each, jobs->all) {
        struct job *job = *each;
        bool is_it = str_equal(job->owner.name, wanted.name) &&
                     (!wanted.kind.len || job_kind_is_called(job, wanted.kind));
        if (is_within(wanted, job->namespace) && (is_it || has_part_named(job, wanted)))
            VEC_PUSH(arena, is_it ? &found : &above,
                     (struct candidate){{.job = job}, job->namespace, job_key(arena, job)});
    }
    /* To kubectl, "job" is not Volcano's if there is another. */
    bool has_plain = false;
    FOR_EACH (const struct candidate, candidate, found)
        has_plain |= wanted.kind.len && !job_has_namesake_kind(candidate->named.job);
    VEC_KEEP(struct candidate, candidate, &found,
             !has_plain || !job_has_namesake_kind(candidate->named.job));
    return found.len ? found : above;
}

static candidate_list candidates_for(struct answer *answer, const struct cluster *cluster,
                                     struct job_name wanted)
{
    const struct snapshot *snapshot = cluster->common.snapshot;
    candidate_list found = {0};
    if (!wanted.kind.len || is_word_for_pods(wanted.kind))
        found = pods_named(answer->arena, snapshot, wanted);
    if (!found.len && !wanted.kind.len && wanted.namespace.len)
        found = candidates_for(answer, cluster,
                               (struct job_name){.kind = wanted.namespace, wanted.name});
    return found.len ? found : jobs_named(answer->arena, answer_jobs(answer, cluster), wanted);
}

static void prefer_namespace(candidate_list *found, struct str namespace)
{
    FOR_EACH (const struct candidate, candidate, *found) {
        if (str_equal(candidate->namespace, namespace)) {
            VEC_KEEP(struct candidate, other, found, str_equal(other->namespace, namespace));
            return;
        }
    }
}

static void refuse_ambiguous(struct answer *answer, candidate_list found, struct str name)
{
    str_list keys = {0};
    FOR_EACH (const struct candidate, candidate, found)
        VEC_PUSH(answer->arena, &keys, candidate->key);
    VEC_SORT(&keys, str_compare_items);
    err_record(&answer->failure, ERR_USAGE, "%zu %s are called \"%.*s\"", found.len,
               found.items[0].named.pod ? "pods" : "jobs", STR_ARG(name));
    err_advise(&answer->failure, "name one of %s", format_some(answer->arena, keys).ptr);
}

struct named named_look_up(struct answer *answer, const struct cluster *cluster,
                           struct job_name wanted)
{
    candidate_list found = candidates_for(answer, cluster, wanted);
    prefer_namespace(&found, answer->options->filter.namespace);
    prefer_namespace(&found, str_or(cluster->common.snapshot->home_namespace, STR("default")));
    if (found.len > 1)
        refuse_ambiguous(answer, found, wanted.name);
    return found.len == 1 ? found.items[0].named : (struct named){0};
}

/* A controller's pods have its name, and then an ending that nobody remembers. */
static str_list similar_names(struct answer *answer, struct str name)
{
    str_list similar = {0};
    FOR_EACH (const struct waiting_pod, waiting, answer->view.waiting)
        if (str_starts_with(waiting->pod->meta.name, name))
            VEC_PUSH(answer->arena, &similar, waiting->pod->meta.key);
    for (size_t i = 0; i < answer->jobs.len && similar.len == 0; i++)
        FOR_EACH (struct job *const, job, answer->jobs.items[i]->all)
            if (str_starts_with((*job)->owner.name, name))
                VEC_PUSH(answer->arena, &similar, job_key(answer->arena, *job));
    return similar;
}

void named_refuse_missing(struct answer *answer, struct job_name wanted)
{
    struct arena *arena = answer->arena;
    struct str kind =
        str_or(wanted.kind, is_word_for_a_kind(wanted.namespace) ? wanted.namespace : STR(""));
    bool is_job = kind.len && !is_word_for_pods(kind), sees_all = true;
    FOR_EACH (const struct cluster *const, cluster, answer->clusters)
        sees_all &= snapshot_list((*cluster)->common.snapshot, POD_LIST).state == LIST_READ &&
                    !(is_job && answer_jobs(answer, *cluster)->may_be_more);
    str_list parts = {(struct str[]){wanted.namespace, wanted.kind, wanted.name}, 3};
    VEC_KEEP(struct str, part, &parts, part->len);
    err_record(&answer->failure, ERR_ABSENT, "%s \"%s\" not found among those that %s%s",
               is_job ? "job" : "pod", str_join(arena, parts, "/").ptr,
               is_job ? "want GPUs and have not finished" : "wait or run on a GPU node",
               sees_all ? "" : ", though not all could be read");

    str_list similar = similar_names(answer, wanted.name);
    if (similar.len)
        err_advise(&answer->failure, "did you mean %s?", format_some(arena, similar).ptr);
    else
        err_advise(&answer->failure, "the command '%s' lists those that %s",
                   is_job ? "jobs" : "why", is_job ? "run or wait" : "wait");
}
