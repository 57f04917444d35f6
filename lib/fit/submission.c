#include "fit/submission.h"

#include "placement/resources.h"

void role_admit(const struct submission *submission, struct role *role, const struct pod *template)
{
    struct whatif *whatif = submission->whatif;
    role->template = template;
    role->review =
        (struct review){whatif->arena, whatif->snapshot,
                        .writing = submission->source->kind ? WRITTEN_AS_TEMPLATE : WRITTEN_AS_POD};
    admission_review(&role->review, template);
    struct pod_info *info = pod_info_of_new(whatif, role->review.pod);
    info->needs_gpu |=
        pod_info_unread_claim(info).len || (info->claims && info->claims->demand.refusal.len);
    role->info = info;
}

struct submission *submission_open(struct whatif *whatif, const struct manifest_workload *source,
                                   struct str namespace)
{
    struct arena *arena = whatif->arena;
    struct submission *submission = ARENA_NEW(arena, struct submission);
    *submission =
        (struct submission){whatif, source, namespace,
                            manifest_workload_read(arena, source, whatif->snapshot, namespace),
                            .result = {whatif->snapshot->context, namespace, source->kind_name,
                                       source->meta.name, .title = source->title}};
    FOR_EACH (const struct pod_set, set, submission->workload.sets)
        role_admit(submission,
                   VEC_PUSH(arena, &submission->roles, (struct role){.count = set->count}),
                   set->pod);
    return submission;
}

bool submission_needs_gpu(const struct submission *submission)
{
    FOR_EACH (const struct role, role, submission->roles)
        if (role->info->needs_gpu)
            return true;
    return false;
}

static bool attracts(const struct submission *submission, const struct pod *pod)
{
    FOR_EACH (const struct role, role, submission->roles)
        FOR_EACH (const struct pod_term, term, pod_constraints(pod)->affinities)
            if (term_selects(&submission->whatif->namespaces, pod, term, role->info->pod))
                return true;
    return false;
}

bool submission_seeks(const struct submission *submission, const struct submission *other)
{
    FOR_EACH (const struct role, role, submission->roles)
        if (attracts(other, role->info->pod))
            return true;
    return false;
}

const struct job *submission_job(const struct submission *submission, const int64_t *counts)
{
    struct whatif *whatif = submission->whatif;
    struct workload workload = submission->workload;
    workload.sets = (pod_set_list){0};
    workload.min_members = counts ? AMOUNT_UNKNOWN : workload.min_members;
    for (size_t i = 0; i < submission->roles.len; i++) {
        const struct role *role = &submission->roles.items[i];
        VEC_PUSH(whatif->arena, &workload.sets,
                 (struct pod_set){submission->workload.sets.items[i].name, role->info->pod,
                                  counts ? counts[i] : role->count});
    }
    struct meta meta = submission->source->meta;
    meta.namespace = submission->namespace;
    return job_of_manifest(whatif->arena, whatif->snapshot, submission->source->kind, &meta,
                           &workload);
}

void submission_rule(struct submission *submission, enum outcome outcome, const char *format, ...)
{
    if (outcome <= submission->result.outcome)
        return;
    va_list args;
    va_start(args, format);
    submission->result.outcome = outcome;
    submission->result.reason = str_vformat(submission->whatif->arena, format, args);
    va_end(args);
}

/* By its resources, which a webhook leaves alone, or else as its scheme reads it. */
static struct str gpus_text(struct arena *arena, const struct pod_info *pod)
{
    str_list parts = {0};
    FOR_EACH (const struct resource_request, request, pod->resources)
        if (request->is_gpu)
            VEC_PUSH(arena, &parts, resource_text(arena, request->name, request->amount));
    return parts.len || pod->schemes.len == 0 ? str_join(arena, parts, ",")
                                              : scheme_request_text(arena, pod->schemes.items);
}

bool asks_alike(struct arena *arena, const struct pod_info *a, const struct pod_info *b)
{
    return str_equal(gpus_text(arena, a), gpus_text(arena, b));
}
