#include "fit/queueing.h"

#include <inttypes.h>

/* The cluster's job of the same name, or NULL. */
static const struct job *find_namesake(const struct submission *submission, const struct jobs *jobs)
{
    const struct manifest_workload *source = submission->source;
    if (submission->old.len)
        return jobs_of_pod(jobs, submission->old.items[0]);
    FOR_EACH (struct job *const, job, jobs->all)
        if (source->kind && (*job)->kind == source->kind && (*job)->pods.len == 0 &&
            str_equal((*job)->namespace, submission->namespace) &&
            str_equal((*job)->owner.name, source->meta.name))
            return *job;
    return NULL;
}

/* Takes the namesake's pods off the counts of roles that ask for the same. False if some GPU pods
 * are like no role's. */
static bool discount(const struct submission *submission, const struct job *namesake,
                     int64_t *counts)
{
    struct whatif *whatif = submission->whatif;
    pod_set_list sets = {0};
    FOR_EACH (const struct pod *const, pod, namesake->pods)
        VEC_PUSH(whatif->arena, &sets, (struct pod_set){.pod = *pod, .count = 1});
    VEC_PUSH_ALL(whatif->arena, &sets, namesake->missing);

    bool are_alike = true;
    FOR_EACH (struct pod_set, set, sets) {
        const struct pod_info *info = pod_info_like(whatif, set->pod);
        bool has_like = !info->needs_gpu;
        for (size_t i = 0; i < submission->roles.len; i++) {
            if (!asks_alike(whatif->arena, submission->roles.items[i].info, info))
                continue;
            int64_t taken = MIN(counts[i], set->count);
            counts[i] -= taken, set->count -= taken;
            has_like = true;
        }
        are_alike &= has_like;
    }
    return are_alike;
}

static bool is_template_of(const struct job *job, struct str set_name, const struct pod *template)
{
    FOR_EACH (const struct pod_set, set, job->missing)
        if (set->pod == template)
            return str_equal(set->name, set_name);
    return false;
}

/* Where the ticket knows only the flavor of the GPU pods, the others may get one for other nodes.
 */
static pair_list flavor_labels(const struct submission *submission, size_t index,
                               const struct job *job, const struct ticket *ticket)
{
    pair_list labels = {0};
    FOR_EACH (const struct flavoring, flavoring, ticket->flavorings)
        if (is_template_of(job, submission->workload.sets.items[index].name, flavoring->template))
            VEC_PUSH_ALL(submission->whatif->arena, &labels, flavoring->labels);
    return labels.len || !submission->roles.items[index].info->needs_gpu ? labels
                                                                         : ticket->node_selector;
}

static void add_flavors(struct submission *submission, const struct job *job,
                        const struct ticket *ticket)
{
    struct arena *arena = submission->whatif->arena;
    for (size_t i = 0; i < submission->roles.len; i++) {
        struct role *role = &submission->roles.items[i];
        pair_list labels = flavor_labels(submission, i, job, ticket);
        if (labels.len + ticket->tolerations.len == 0)
            continue;
        struct pod *pod = pod_variant(arena, role->template);
        VEC_PUSH_ALL(arena, &pod->constraints->node_selector, labels);
        VEC_PUSH_ALL(arena, &pod->constraints->tolerations, ticket->tolerations);
        role_admit(submission, role, pod);
    }
}

/* The job is either one of the cluster's, or the manifest's. */
static void submit(struct submission *submission, struct queues *queues, const struct job *job,
                   bool frees_quota)
{
    const struct ticket *ticket =
        job->is_manifest ? queues_submit(queues, job) : queues_ticket(queues, job);
    submission->result.queue = str_copy(submission->whatif->arena, ticket->queue_name);
    add_flavors(submission, job, ticket);
    if (ticket->standing == STANDING_NONE || ticket->standing == STANDING_ADMITTED)
        return;
    struct str summary = ticket_text(submission->whatif->arena, ticket).summary;
    str_strip_suffix(&summary, STR("."));
    if (ticket->standing == STANDING_HELD && frees_quota) {
        submission_rule(submission, OUTCOME_UNKNOWN,
                        "it %.*s, unless the quota of its old pods makes up for that",
                        STR_ARG(summary));
        return;
    }
    submission->is_barred |= ticket->standing != STANDING_UNKNOWN;
    submission_rule(submission, submission->is_barred ? OUTCOME_REFUSED : OUTCOME_UNKNOWN,
                    "it %.*s", STR_ARG(summary));
}

void queueing_submit(struct submission *submission, const struct jobs *jobs, struct queues *queues)
{
    const struct job *whole = submission_job(submission, NULL);
    const struct job *namesake = find_namesake(submission, jobs);
    submission->gangs = whole->gangs;
    if (whole->missing.len == 0)
        return;
    if (!namesake) {
        submit(submission, queues, whole, false);
        return;
    }
    int64_t *more = arena_array(submission->whatif->arena, submission->roles.len, sizeof *more);
    for (size_t i = 0; i < submission->roles.len; i++)
        more[i] = submission->roles.items[i].count + submission->needs_surge;
    bool are_alike = discount(submission, namesake, more);
    const struct job *growth = submission_job(submission, more);
    if (are_alike)
        submit(submission, queues, growth->missing.len ? growth : namesake, false);
    else
        submit(submission, queues, whole, true);
}

static bool is_same_gang(const struct gang *a, const struct gang *b)
{
    return a == b || (a->name.len && a->system == b->system && str_equal(a->name, b->name) &&
                      str_equal(a->namespace, b->namespace));
}

static bool is_member(const struct gang *gang, const struct pod *pod)
{
    struct pod_group group = pod_group_of(pod);
    return gang->name.len && group.system == gang->system && str_equal(group.name, gang->name) &&
           str_equal(pod->meta.namespace, gang->namespace);
}

/* A gang that its controller has yet to make is of all the workload's pods. */
static bool has_role(const struct gang *gang, const struct submission *submission,
                     const struct role *role)
{
    return gang->name.len ? is_member(gang, role->info->pod)
                          : submission->gangs.len && submission->gangs.items[0] == gang;
}

struct headcount {
    int64_t wanted, placed;
};

static struct headcount count_members(const struct gang *gang, submission_list submissions)
{
    struct headcount count = {gang->finished, gang->finished};
    MAP_FOR_EACH (const struct pod, pod,
                  &submissions.items[0]->whatif->snapshot->objects[KIND_POD]) {
        count.wanted += is_member(gang, pod);
        count.placed += is_member(gang, pod) && pod->node_name.len;
    }
    FOR_EACH (struct submission *const, submission, submissions) {
        FOR_EACH (const struct pod *const, old, (*submission)->old) {
            count.wanted -= is_member(gang, *old);
            count.placed -= is_member(gang, *old) && (*old)->node_name.len;
        }
        FOR_EACH (const struct role, role, (*submission)->roles) {
            count.wanted += has_role(gang, *submission, role) ? role->count : 0;
            count.placed += has_role(gang, *submission, role) ? role->kept + role->placed : 0;
        }
    }
    return count;
}

static void form_gang(struct submission *submission, const struct gang *gang,
                      submission_list submissions)
{
    int64_t members = count_members(gang, submissions).wanted;
    if (gang->is_absent)
        submission_rule(submission, OUTCOME_REFUSED, "its PodGroup %.*s does not exist",
                        STR_ARG(gang->name));
    else if (members < gang->min_members.value)
        submission_rule(submission, OUTCOME_REFUSED,
                        "its gang needs %" PRId64 " pods, and would have only %" PRId64,
                        gang->min_members.value, members);
    else if (gang->doubt.len)
        submission_rule(submission, OUTCOME_UNKNOWN, "%.*s", STR_ARG(gang->doubt));
    submission->is_barred |= submission->result.outcome == OUTCOME_REFUSED;
}

void queueing_form_gangs(submission_list submissions)
{
    FOR_EACH (struct submission *const, submission, submissions)
        FOR_EACH (struct gang *const, gang, (*submission)->gangs)
            form_gang(*submission, *gang, submissions);
}

bool queueing_is_one_gang(submission_list submissions)
{
    if (submissions.len == 0 || submissions.items[0]->gangs.len != 1)
        return false;
    const struct gang *gang = submissions.items[0]->gangs.items[0];
    FOR_EACH (struct submission *const, submission, submissions) {
        if ((*submission)->gangs.len != 1 || !is_same_gang(gang, (*submission)->gangs.items[0]))
            return false;
        FOR_EACH (const struct role, role, (*submission)->roles)
            if (role->count && !has_role(gang, *submission, role))
                return false;
    }
    return gang->min_members.value >= count_members(gang, submissions).wanted;
}

static void drop_gang(struct submission *submission, const struct gang *gang, int64_t placed)
{
    FOR_EACH (struct role, role, submission->roles)
        role->placed = has_role(gang, submission, role) ? 0 : role->placed;
    if (submission->result.outcome == OUTCOME_REFUSED && placed)
        submission->result.reason =
            str_format(submission->whatif->arena, "%.*s; its gang starts only with %" PRId64,
                       STR_ARG(submission->result.reason), gang->min_members.value);
}

void queueing_drop_short_gangs(submission_list submissions)
{
    FOR_EACH (struct submission *const, submission, submissions) {
        FOR_EACH (struct gang *const, gang, (*submission)->gangs) {
            int64_t placed = count_members(*gang, submissions).placed;
            if (placed < (*gang)->min_members.value)
                drop_gang(*submission, *gang, placed);
        }
    }
}
